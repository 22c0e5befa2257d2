"""Move records in and out of their tables, keeping the search index in step."""

import json
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, cast

from sqlite_utils import Database

from hermes_search_core import to_json

from ..record.shapes import Hit, Record, Source, Summary
from . import fulltext

_SUMMARY = "id, label, total, cited, created, session_id"
_SOURCE = "url, title, snippet, domain, tools, queries, sources.cited, read"


def insert(db: Database, record: Record, chat: str, imported: bool = False) -> None:
    delete(db, "WHERE id = ?", [record["id"]])
    values = {"chat": chat, "imported": imported, "unretrieved": to_json(record["unretrieved"])}
    number = db.execute(
        f"INSERT INTO records ({_SUMMARY}, turn_id, unretrieved, chat, imported) VALUES (:id, "
        ":label, :total, :cited, :created, :session_id, :turn_id, :unretrieved, :chat, :imported)",
        {**record, **values},
    ).lastrowid
    assert number is not None  # a row was inserted
    db.conn.executemany(
        "INSERT INTO sources (record, url, title, snippet, domain, tools, queries, cited, read) "
        "VALUES (:record, :url, :title, :snippet, :domain, :tools, :queries, :cited, :read)",
        _source_rows(number, record["sources"]),
    )
    fulltext.add(db, number)


def delete(db: Database, clause: str, values: Sequence[object]) -> None:
    for (number,) in db.execute(f"SELECT number FROM records {clause}", values).fetchall():
        fulltext.remove(db, number)
        db.execute("DELETE FROM sources WHERE record = ?", [number])
        db.execute("DELETE FROM records WHERE number = ?", [number])


def update_texts(db: Database, record: Record) -> None:
    """The record keeps its place and its pages theirs. Empty the search index afterwards."""
    (number,) = db.execute("SELECT number FROM records WHERE id = ?", [record["id"]]).fetchone()
    db.execute(
        "UPDATE records SET label = ?, unretrieved = ? WHERE number = ?",
        [record["label"], to_json(record["unretrieved"]), number],
    )
    numbers = db.execute("SELECT number FROM sources WHERE record = ? ORDER BY number", [number])
    for (source,), one in zip(numbers.fetchall(), record["sources"], strict=True):
        db.execute(
            "UPDATE sources SET url = :url, title = :title, snippet = :snippet, queries = :queries "
            "WHERE number = :number",
            {**one, "queries": to_json(one["queries"]), "number": source},
        )


def copy(source: Database, target: Database, ids: Container[str]) -> None:
    query = "SELECT id, chat, imported FROM records ORDER BY number"
    for record_id, chat, imported in source.execute(query).fetchall():
        if record_id in ids:
            (record,) = records(source, "WHERE id = ?", [record_id])
            insert(target, record, chat, bool(imported))


def summaries(db: Database, clause: str, values: Sequence[object]) -> list[Summary]:
    return cast(list[Summary], list(db.query(f"SELECT {_SUMMARY} FROM records {clause}", values)))


def records(db: Database, clause: str, values: Sequence[object]) -> list[Record]:
    with db.atomic():  # one snapshot, while others write
        columns = f"1 AS v, {_SUMMARY}, turn_id, unretrieved, number"
        found = list(db.query(f"SELECT {columns} FROM records {clause}", values))
        for row in found:
            query = f"SELECT {_SOURCE} FROM sources WHERE record = ? ORDER BY number"
            row["sources"] = [_source(one) for one in db.query(query, [row.pop("number")])]
            row["unretrieved"] = json.loads(row["unretrieved"])
    return cast(list[Record], found)


def hits(db: Database, numbers: Iterable[int], limit: int) -> list[Hit]:
    """The first `limit` different pages among the sources `numbers`."""
    best: dict[str, int] = {}
    for number in numbers:
        for (url,) in db.execute("SELECT url FROM sources WHERE number = ?", [number]):
            best.setdefault(url, number)
        if len(best) == limit:
            break
    query = (
        f"SELECT {_SOURCE}, id AS record_id, session_id, created, label FROM sources "
        "JOIN records ON records.number = record WHERE sources.number = ?"
    )
    return [cast(Hit, _source(row)) for n in best.values() for row in db.query(query, [n])]


def _source_rows(record: int, sources: list[Source]) -> Iterator[dict[str, object]]:
    encode = cache(to_json)  # the pages of one call share their tools and queries
    for one in sources:
        lists = {"tools": encode(tuple(one["tools"])), "queries": encode(tuple(one["queries"]))}
        yield {**one, **lists, "record": record}


def _source(row: dict[str, Any]) -> Source:
    row.update(tools=json.loads(row["tools"]), queries=json.loads(row["queries"]))
    row.update(cited=bool(row["cited"]), read=bool(row["read"]))
    return cast(Source, row)
