"""Read `sessions/*.jsonl`, where Hermes kept its chats before it had `state.db`."""

import json
import math
import sqlite3
from datetime import datetime
from pathlib import Path
from typing import Any

from . import sql
from .content import STRUCTURED


def load(connection: sqlite3.Connection, files: list[Path]) -> list[str]:
    """Copy the transcripts into an empty database. Returns a warning for what it could not read."""
    sessions, messages, unread = [], [], []
    for path in files:
        try:
            entries, is_whole = _entries(path)
            at = path.stat().st_mtime
        except OSError:
            unread.append(path.name)
            continue
        if not is_whole:
            unread.append(path.name)
        name = _clean(path.stem)
        at = started = next(filter(None, map(_timestamp, entries)), at)
        for entry in entries:
            at = _timestamp(entry) or at
            content, tool = entry.get("content"), entry.get("tool_name") or entry.get("name")
            text = content if isinstance(content, str) else STRUCTURED + json.dumps(content)
            messages.append(
                (name, _clean(entry.get("role")), _clean(text), _clean(tool) or None, at)
            )
        source = next((entry["platform"] for entry in entries if entry.get("platform")), "")
        sessions.append((name, _clean(source), started, len(entries)))
    sql.fill(connection, sessions, messages)
    if not unread:
        return []
    return [f"Not all of these could be read in sessions/: {_clean(', '.join(unread[:5]))}."]


def _entries(path: Path) -> tuple[list[dict[str, Any]], bool]:
    entries, is_whole = [], True
    for line in filter(bytes.strip, path.read_bytes().splitlines()):
        try:
            entry = json.loads(line.decode("utf-8-sig", "replace"))
        except (ValueError, RecursionError):
            entry = None
        if isinstance(entry, dict):
            entries.append(entry)
        else:
            is_whole = False
    return entries, is_whole


def _timestamp(entry: dict[str, Any]) -> float | None:
    value = entry.get("timestamp")
    try:
        if isinstance(value, str):
            return datetime.fromisoformat(value).timestamp()
        return float(value) if isinstance(value, int | float) and math.isfinite(value) else None
    except (ValueError, OverflowError, OSError):
        return None


def _clean(value: object) -> str:
    return str(value or "").encode(errors="replace").decode()
