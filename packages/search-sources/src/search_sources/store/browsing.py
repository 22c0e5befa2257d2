"""Page back through the turns, newest first."""

import math
import re
from typing import NamedTuple, cast

from sqlite_utils import Database

from hermes_search_core import ArgumentError

from ..record.shapes import Summary
from . import rows
from .order import place

_CURSOR = re.compile(r"([0-9]{1,15})-([0-9]{1,15})")


class Turns(NamedTuple):
    records: list[Summary]
    next: str | None
    """The cursor of the older ones. It is a place, so it outlives the record that it came from."""


def turns(db: Database, limit: int, cursor: str, before: float) -> Turns:
    if cursor and not _CURSOR.fullmatch(cursor):
        raise ArgumentError("cursor: give the `next` of an earlier answer.")
    time, _, number = cursor.partition("-")
    last = min((int(time), int(number)) if cursor else (math.inf, 0), (before, 0))
    placed = place(db)
    query = (
        f"SELECT {rows.SUMMARY}, {placed} || '-' || number AS cursor FROM records "
        f"WHERE ({placed}, number) < (?, ?) ORDER BY {placed} DESC, number DESC LIMIT ?"
    )
    found = list(db.query(query, [*last, limit + 1]))
    cursors = [row.pop("cursor") for row in found]
    records = cast(list[Summary], found[:limit])
    return Turns(records, cursors[limit - 1] if len(found) > limit else None)
