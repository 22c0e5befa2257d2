"""Each day's totals, shared by all of a profile's processes, and the daily limits on them."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from typing import NamedTuple

from hermes_search_core import StoreError, data_dir, hermes_timezone

from .errors import QuotaError
from .names import PLUGIN_ID, TOOL
from .settings import Settings
from .usage import Usage

log = logging.getLogger(TOOL)

_FILE = "usage.db"
_LOCK_SECONDS = 5
_SCHEMA = """
CREATE TABLE IF NOT EXISTS days (
    day TEXT PRIMARY KEY,
    calls INTEGER NOT NULL DEFAULT 0,
    calls_with_cost INTEGER NOT NULL DEFAULT 0,
    cost_usd REAL NOT NULL DEFAULT 0,
    posts_billed INTEGER NOT NULL DEFAULT 0,
    profiles_billed INTEGER NOT NULL DEFAULT 0,
    input_tokens INTEGER NOT NULL DEFAULT 0,
    output_tokens INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID
"""


class Day(NamedTuple):
    day: str
    calls: int = 0
    calls_with_cost: int = 0
    """Those whose cost the gateway reported."""
    cost_usd: float = 0.0
    posts_billed: int = 0
    profiles_billed: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


_SELECT = f"SELECT {', '.join(Day._fields)} FROM days"
_REPLACE = (
    f"REPLACE INTO days ({', '.join(Day._fields)}) VALUES (?{', ?' * (len(Day._fields) - 1)})"
)


def today() -> str:
    return datetime.now(hermes_timezone()).date().isoformat()


def start_call(settings: Settings) -> str:
    """Count a call before it is sent, and give its day. Raises QuotaError at a limit."""
    name = today()
    try:
        with _transaction() as database:
            day = _read(database, name)
            if refusal := limit_reached(day, settings):
                raise QuotaError(refusal)
            database.execute(_REPLACE, day._replace(calls=day.calls + 1))
    except StoreError as error:
        if settings.has_daily_limit:
            raise StoreError(f"The daily limit cannot be checked. {error.message}") from None
        log.warning("%s", error.message)
    return name


def add_usage(name: str, usage: Usage) -> None:
    """Never raises: the answer is paid for."""
    if not usage.fields:
        return
    added = usage._asdict() | {"calls_with_cost": usage.cost_usd is not None}
    try:
        with _transaction() as database:
            day = _read(database, name)
            # Rounded, or ten calls of $0.10 would stay just under a limit of $1.
            sums = {key: round(getattr(day, key) + (added[key] or 0), 10) for key in added}
            database.execute(_REPLACE, day._replace(**sums))
    except StoreError as error:
        log.warning("%s", error.message)


def days_since(first: str) -> list[Day]:
    """Those with a call, oldest first. Raises StoreError."""
    if not (data_dir(PLUGIN_ID, create=False) / _FILE).exists():
        return []
    with _transaction() as database:
        rows = database.execute(f"{_SELECT} WHERE day >= ? ORDER BY day", [first])
        return [Day(*row) for row in rows]


def limit_reached(day: Day, settings: Settings) -> str | None:
    most_calls, most_usd = settings.daily_limit_calls, settings.daily_limit_usd
    if most_calls is not None and day.calls >= most_calls:
        limit = "daily_limit_calls"
    elif most_usd is not None and day.cost_usd >= most_usd:
        limit = "daily_limit_usd"
    else:
        return None
    # Without figures, since a guest may be asking.
    return (
        f"The daily limit is reached ({TOOL}.{limit}). Nothing more is sent until tomorrow, "
        "unless the owner raises it."
    )


def _read(database: sqlite3.Connection, name: str) -> Day:
    row = database.execute(f"{_SELECT} WHERE day = ?", [name]).fetchone()
    return Day(*row) if row else Day(name)


@contextmanager
def _transaction() -> Iterator[sqlite3.Connection]:
    """It holds the write lock throughout, so two processes cannot both take the last call."""
    file = data_dir(PLUGIN_ID) / _FILE
    try:
        with closing(sqlite3.connect(file, timeout=_LOCK_SECONDS)) as database, database:
            # Waiting for the disk would take longer than all the rest of our part of a call.
            database.execute("PRAGMA synchronous = OFF")
            database.execute("BEGIN IMMEDIATE")
            database.execute(_SCHEMA)
            yield database
    except (sqlite3.Error, OverflowError) as error:
        raise StoreError(
            f"plugin-data/{PLUGIN_ID}/{_FILE} cannot be used ({error}). If it is damaged, "
            "move it away, and the counts start again."
        ) from None
