"""Move records in and out of their tables, keeping the search index in step."""

import json
from collections.abc import Container, Iterator, Sequence
from functools import cache
from typing import Any, cast

from sqlite_utils import Database

from hermes_search_core import to_json

from ..record.links import link_of, stored_claims
from ..record.shapes import EarlierPage, EarlierTurns, Link, Record, Source, Summary, details_of
from . import fulltext

SUMMARY = "id, label, question, total, cited, attention, created, session_id"
SOURCE = "url, title, snippet, domain, tools, queries, sources.cited, read, details"


def insert(db: Database, record: Record, chat: str, imported: bool = False) -> None:
    delete(db, "WHERE id = ?", [record["id"]])
    number = db.execute(
        _insertion("records", f"{SUMMARY}, turn_id, unretrieved, failed, chat, imported"),
        {**_record_row(record), "chat": chat, "imported": imported},
    ).lastrowid
    assert number is not None  # a row was inserted
    db.conn.executemany(
        _insertion("sources", "record, " + SOURCE.replace("sources.", "")),
        _source_rows(number, record["sources"]),
    )
    _insert_links(db, number, record["links"])
    fulltext.add(db, number)


def delete(db: Database, clause: str, values: Sequence[object]) -> None:
    for (number,) in db.execute(f"SELECT number FROM records {clause}", values).fetchall():
        fulltext.remove(db, number)
        db.execute("DELETE FROM sources WHERE record = ?", [number])
        db.execute("DELETE FROM links WHERE record = ?", [number])
        db.execute("DELETE FROM records WHERE number = ?", [number])


def update_texts(db: Database, record: Record) -> None:
    """The record keeps its place and its pages theirs. Empty the search index afterwards."""
    (number,) = db.execute("SELECT number FROM records WHERE id = ?", [record["id"]]).fetchone()
    db.execute(
        "UPDATE records SET label = :label, question = :question, unretrieved = :unretrieved, "
        "failed = :failed WHERE id = :id",
        _record_row(record),
    )
    numbers = db.execute("SELECT number FROM sources WHERE record = ? ORDER BY number", [number])
    changed = zip(numbers.fetchall(), _source_rows(number, record["sources"]), strict=True)
    for (source,), row in changed:
        db.execute(
            "UPDATE sources SET url = :url, title = :title, snippet = :snippet, "
            "queries = :queries, details = :details WHERE number = :number",
            {**row, "number": source},
        )
    db.execute("DELETE FROM links WHERE record = ?", [number])
    _insert_links(db, number, record["links"])


def copy(source: Database, target: Database, ids: Container[str]) -> None:
    query = "SELECT id, chat, imported FROM records ORDER BY number"
    for record_id, chat, imported in source.execute(query).fetchall():
        if record_id in ids:
            (record,) = records(source, "WHERE id = ?", [record_id])
            insert(target, record, chat, bool(imported))


def summaries(db: Database, clause: str, values: Sequence[object]) -> list[Summary]:
    return cast(list[Summary], list(db.query(f"SELECT {SUMMARY} FROM records {clause}", values)))


def records(db: Database, clause: str, values: Sequence[object]) -> list[Record]:
    sources = f"SELECT {SOURCE} FROM sources WHERE record = ? ORDER BY number"
    links = "SELECT url, state, earlier, title, claims FROM links WHERE record = ? ORDER BY number"
    with db.atomic():  # one snapshot, while others write
        columns = f"1 AS v, {SUMMARY}, turn_id, unretrieved, failed, number"
        found = list(db.query(f"SELECT {columns} FROM records {clause}", values))
        for row in found:
            number = row.pop("number")
            row["sources"] = [as_source(one) for one in db.query(sources, [number])]
            row["links"] = [_link(one) for one in db.query(links, [number])]
            row.update({name: json.loads(row[name]) for name in ("unretrieved", "failed")})
    return cast(list[Record], found)


def earlier_turns(db: Database, session_id: str) -> EarlierTurns:
    in_session = "JOIN records ON records.number = record WHERE session_id = ?"
    sources = (
        "SELECT url, CASE WHEN read THEN 'read' ELSE 'listed' END, title, snippet, "
        f"coalesce(json_extract(nullif(details, ''), '$.doi'), '') FROM sources {in_session}"
    )
    links = f"SELECT DISTINCT url, state FROM links {in_session}"
    turns = db.execute("SELECT failed FROM records WHERE session_id = ?", [session_id]).fetchall()
    failed = [EarlierPage(url, "failed") for (urls,) in turns for url in json.loads(urls)]
    return EarlierTurns(
        recorded=len(turns),
        pages=[*map(EarlierPage._make, db.execute(sources, [session_id])), *failed],
        links=db.execute(links, [session_id]).fetchall(),
    )


def as_source(row: dict[str, Any]) -> Source:
    row.update(tools=json.loads(row["tools"]), queries=json.loads(row["queries"]))
    row.update(cited=bool(row["cited"]), read=bool(row["read"]))
    if details := row.pop("details"):
        row.update(json.loads(details))
    return cast(Source, row)


def _insertion(table: str, columns: str) -> str:
    return f"INSERT INTO {table} ({columns}) VALUES (:{columns.replace(', ', ', :')})"


def _record_row(record: Record) -> dict[str, object]:
    lists = {"unretrieved": to_json(record["unretrieved"]), "failed": to_json(record["failed"])}
    return {**record, **lists}


def _source_rows(record: int, sources: list[Source]) -> Iterator[dict[str, object]]:
    encode = cache(to_json)  # the pages of one call share their tools and queries
    for one in sources:
        lists = {"tools": encode(tuple(one["tools"])), "queries": encode(tuple(one["queries"]))}
        details = details_of(one)
        yield {**one, **lists, "details": to_json(details) if details else "", "record": record}


def _insert_links(db: Database, record: int, links: list[Link]) -> None:
    db.conn.executemany(
        _insertion("links", "record, url, state, earlier, title, claims"),
        ({**link, "record": record, "claims": to_json(stored_claims(link))} for link in links),
    )


def _link(row: dict[str, Any]) -> Link:
    return link_of(**row | {"claims": json.loads(row["claims"])})
