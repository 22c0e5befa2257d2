"""What the index holds: a document for each message, and marks of how far each chat was read.

No text is stored. Marks are documents too, so that one commit covers them and their messages.
"""

from hashlib import blake2b

import tantivy

from ..history.transcripts import Mark
from ..history.values import Message

KEYS, TAGS, SESSION, PLACE, TIME = "keys", "tags", "session", "place", "time"
_FINGERPRINT, _MARK = "fingerprint", "mark"
CRON = "cron"

# A place is a message's id, its turn and its length in one number, to be fetched in one go.
ID_SHIFT, TURN_SHIFT = 28, 12
TURNS, LENGTHS, LENGTH_STEP = 0xFFFF, 0xFFF, 4


def _build() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field(KEYS, tokenizer_name="whitespace")
    builder.add_text_field(TAGS, tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field(SESSION, indexed=True, fast=True)
    builder.add_unsigned_field(PLACE, fast=True)
    builder.add_float_field(TIME, fast=True)
    builder.add_unsigned_field(_FINGERPRINT, fast=True)
    return builder.build()


SCHEMA = _build()


def session_number(session: str) -> int:
    """Short enough to survive JSON as a float."""
    return int.from_bytes(blake2b(session.encode(), digest_size=6).digest())


def _document(session: int, number: int, turn: int, length: int, at: float) -> tantivy.Document:
    document = tantivy.Document()
    document.add_unsigned(SESSION, session)
    place = number << ID_SHIFT | (turn & TURNS) << TURN_SHIFT | min(length // LENGTH_STEP, LENGTHS)
    document.add_unsigned(PLACE, place)
    document.add_float(TIME, at)
    return document


def message_document(
    session: int, message: Message, turn: int, line: str, is_cron: bool
) -> tantivy.Document:
    document = _document(session, message.id, turn, len(message.text), message.timestamp)
    document.add_text(KEYS, line)
    document.add_text(TAGS, message.role)
    if is_cron:
        document.add_text(TAGS, CRON)
    return document


def mark_document(session: int, mark: Mark) -> tantivy.Document:
    document = _document(session, mark.last_id, mark.turns, 0, 0.0)
    document.add_text(TAGS, _MARK)
    document.add_unsigned(_FINGERPRINT, mark.fingerprint)
    return document


def tagged(tag: str) -> tantivy.Query:
    return tantivy.Query.term_query(SCHEMA, TAGS, tag, "basic")


def integers(searcher: tantivy.Searcher, field: str, found: list[tantivy.DocAddress]) -> list[int]:
    return searcher.fast_field_values(field, found)  # type: ignore[return-value]


def read_marks(searcher: tantivy.Searcher) -> tuple[dict[int, Mark], int]:
    """Each conversation's latest mark, and the number of messages. ValueError if they disagree."""
    hits = searcher.search(tagged(_MARK), searcher.doc_freq(TAGS, _MARK) + 1, count=False).hits
    found = [address for _, address in hits]
    columns = (integers(searcher, field, found) for field in (PLACE, SESSION, _FINGERPRINT))
    marks = {
        session: Mark(place >> ID_SHIFT, fingerprint, place >> TURN_SHIFT & TURNS)
        for place, session, fingerprint in sorted(zip(*columns, strict=True))
    }
    messages = searcher.num_docs - len(found)
    if (messages - sum(mark.turns for mark in marks.values())) & TURNS:
        raise ValueError("some of its messages are missing")
    return marks, messages
