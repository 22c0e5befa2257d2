"""The facts of the holographic memory provider, read from its database and never written."""

import contextlib
import os
import sqlite3
import threading
from pathlib import Path
from typing import Any

from hermes_search_core import StoreError, read_only_address

from ..background import IdleTimer
from ..types import Document, Hit, Profile, Request
from .files import Watch
from .small import SmallStore, section

_BUSY_SECONDS = 0.5
_DEFAULT_TRUST = 0.5
_DEFAULT_MIN_TRUST = 0.3
_DISTRUSTED_WEIGHT = 0.2

_NEWEST = """
    SELECT fact_id, CAST(content AS TEXT), CAST(category AS TEXT), CAST(tags AS TEXT), trust_score
    FROM facts WHERE content IS NOT NULL ORDER BY updated_at DESC, fact_id DESC LIMIT ?
"""


class Facts(SmallStore):
    name = "facts"
    called = ("fact", "facts")
    offered_for = ("profile",)

    def __init__(self) -> None:
        super().__init__()
        self._connection: sqlite3.Connection | None = None
        self._lock, self._idle = threading.RLock(), IdleTimer(self._close)

    def is_asked_for(self, request: Request, hit: Hit) -> bool:
        return False  # memory entries come first

    def options(self, profile: Profile) -> tuple[object, object]:
        block = section(profile.config, "plugins", "hermes-memory-store")
        return block.get("db_path"), block.get("min_trust_threshold")

    def close(self, *, lets_work_go_on: bool = False) -> None:
        super().close()
        self._close()

    def documents(self, profile: Profile, watch: Watch) -> list[Document]:
        self._close()
        configured, threshold = self.options(profile)
        path, most = _database_path(profile.home, configured), profile.settings.fact_max
        if watch.add(str(path)) is None:
            return []
        try:
            with self._lock:
                version, rows = self._fetch(path, min(most + 1, 2**62))
        except sqlite3.Error as error:
            self._close()
            raise StoreError(f"The facts in {path.name} cannot be read: {error}.") from error
        watch.checks.append(lambda: self._is_at(version))
        if len(rows) > most:
            watch.warnings.append(f"Only the newest {most} facts are searched (setting fact_max).")
        least_trust = _number(threshold, _DEFAULT_MIN_TRUST)
        return [_document(row, least_trust) for row in rows[:most]]

    def _fetch(self, path: Path, count: int) -> tuple[object, list[Any]]:
        self._idle.touch()
        # The connection is kept: a commit to a WAL database shows only in its data_version.
        connection = self._connection = sqlite3.connect(
            read_only_address(path), uri=True, timeout=_BUSY_SECONDS, check_same_thread=False
        )
        connection.text_factory = lambda data: data.decode(errors="replace")
        version = connection.execute("PRAGMA data_version").fetchall()
        has_facts = connection.execute("PRAGMA table_info(facts)").fetchall()
        rows = connection.execute(_NEWEST, (count,)).fetchall() if has_facts else []
        connection.execute("PRAGMA busy_timeout = 0")
        return version, rows

    def _is_at(self, version: object) -> bool:
        self._idle.touch()
        with self._lock, contextlib.suppress(sqlite3.Error):
            if self._connection is not None:
                return self._connection.execute("PRAGMA data_version").fetchall() == version
        return False

    def _close(self) -> None:
        with self._lock:
            if self._connection is not None:
                self._connection.close()
                self._connection = None


def _database_path(home: str, configured: object) -> Path:
    if not isinstance(configured, str) or not configured.strip():
        return Path(home, "memory_store.db").absolute()
    named = configured.replace("${HERMES_HOME}", home).replace("$HERMES_HOME", home)
    return Path(os.path.expanduser(named)).absolute()  # noqa: PTH111  (Path's raises on ~nobody)


def _number(value: object, default: float) -> float:
    try:
        return float(str(value))
    except ValueError:
        return default


def _document(row: Any, least_trust: float) -> Document:
    number, content, category, tags, stored_trust = row
    trust = _number(stored_trust, _DEFAULT_TRUST)
    return Document(
        f"fact:{number}",
        content,
        fields={"trust_score": trust, "category": category or "general"},
        keywords=tags or "",
        weight=1.0 if trust >= least_trust and trust > 0 else _DISTRUSTED_WEIGHT,
    )
