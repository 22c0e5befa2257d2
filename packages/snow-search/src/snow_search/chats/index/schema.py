"""What the index holds: a document for each message, and marks of how far each chat was read.

No text is stored. Marks are documents too, so that one commit covers them and their messages.
"""

import json
from typing import Any

import tantivy

KEYS, TAGS, SESSION, ID, TURN, LENGTH, TIME = (
    "keys",
    "tags",
    "session",
    "id",
    "turn",
    "length",
    "time",
)
FINGERPRINT, DIGEST, SECRET_PLACES = "fingerprint", "digest", "secret_places"
LIKENESS = "likeness"
MARK, WITH_SECRETS = "mark", "with-secrets"


def _build() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field(KEYS, tokenizer_name="whitespace")
    builder.add_text_field(TAGS, tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field(SESSION, indexed=True, fast=True)
    for name in (ID, TURN, LENGTH, LIKENESS, FINGERPRINT, DIGEST):
        builder.add_unsigned_field(name, fast=True)
    builder.add_float_field(TIME, fast=True)
    builder.add_bytes_field(SECRET_PLACES, stored=True)
    return builder.build()


SCHEMA = _build()


def tagged(tag: str) -> tantivy.Query:
    return tantivy.Query.term_query(SCHEMA, TAGS, tag, "basic")


def open_index(folder: str) -> tantivy.Index:
    index = tantivy.Index.open(folder)
    index.config_reader("manual")
    return index


def read_marks(searcher: tantivy.Searcher) -> tuple[dict[int, tuple[Any, ...]], int]:
    """Each conversation's latest mark, and the number of messages. ValueError if they disagree.

    A mark is its last id, digest, the places of its secrets, fingerprint, turns and size.
    """
    limit = searcher.doc_freq(TAGS, MARK) + 1
    marks: dict[int, tuple[Any, ...]] = {}
    found = [address for _, address in searcher.search(tagged(MARK), limit, count=False).hits]
    places = {
        (address.segment_ord, address.doc): _places_in(searcher.doc(address))
        for _, address in searcher.search(tagged(WITH_SECRETS), limit, count=False).hits
    }
    rows = [places.get((address.segment_ord, address.doc), ()) for address in found]
    fields = (SESSION, ID, DIGEST, FINGERPRINT, TURN, LENGTH)
    columns: list[list[Any]] = [searcher.fast_field_values(field, found) for field in fields]
    for session, last_id, digest, *rest, secret in zip(*columns, rows, strict=True):
        if session not in marks or marks[session][0] < last_id:
            marks[session] = (last_id, digest, secret, *rest)
    messages = searcher.num_docs - len(found)
    if messages != sum(mark[-1] for mark in marks.values()):
        raise ValueError("some of its messages are missing")
    return marks, messages


def _places_in(mark: tantivy.Document) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, json.loads(bytes(mark.get_all(SECRET_PLACES)[0]))))
