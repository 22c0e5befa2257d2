"""Turn matching sources into hits: each page once, with every turn that saw it."""

from collections.abc import Iterable
from typing import Any, cast

from sqlite_utils import Database

from ..record.shapes import Hit, Sighting
from .rows import SOURCE, as_source
from .scope import Scope

_MAX_TURNS = 50
# A turn that cites a page of an earlier one has a link to it, and no source.
_SIGHTINGS = """
    SELECT id AS record_id, session_id, created, label, question,
        max(seen.cited) AS cited, max(read) AS read
    FROM (
        SELECT record, cited, read FROM sources WHERE url = ?
        UNION ALL
        SELECT record, 1, 0 FROM links WHERE url = ? AND state IN ('read', 'listed')
    ) AS seen JOIN records ON records.number = record
    WHERE {condition} GROUP BY record
    ORDER BY max(seen.cited) + max(read) DESC, created DESC, record DESC LIMIT ?
"""
_COUNT = """
    SELECT count(*) FROM records WHERE {condition} AND number IN (
        SELECT record FROM sources WHERE url = ?
        UNION SELECT record FROM links WHERE url = ? AND state IN ('read', 'listed')
    )
"""


def hits(db: Database, numbers: Iterable[int], limit: int, scope: Scope) -> list[Hit]:
    """The first `limit` different pages among the sources `numbers`."""
    best: dict[str, int] = {}
    with db.atomic():  # one snapshot, while others write
        for number in numbers:
            for (url,) in db.execute("SELECT url FROM sources WHERE number = ?", [number]):
                best.setdefault(url, number)
            if len(best) == limit:
                break
        return [_hit(db, url, number, scope) for url, number in best.items()]


def _hit(db: Database, url: str, matched: int, scope: Scope) -> Hit:
    condition, values = scope.condition()
    rows = db.query(_SIGHTINGS.format(condition=condition), [url, url, *values, _MAX_TURNS])
    turns = [_sighting(row) for row in rows]
    count = len(turns)
    if count == _MAX_TURNS:
        (count,) = db.execute(_COUNT.format(condition=condition), [*values, url, url]).fetchone()
    (row,) = db.query(f"SELECT {SOURCE} FROM sources WHERE number = ?", [matched])
    return cast(Hit, {**as_source(row), **turns[0], "turns": turns, "turn_count": count})


def _sighting(row: dict[str, Any]) -> Sighting:
    return cast(Sighting, row | {"cited": bool(row["cited"]), "read": bool(row["read"])})
