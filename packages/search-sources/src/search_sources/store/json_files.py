"""Records in JSON files: those of version 0.2.0, and ours while the database is locked."""

import json
import logging
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import cast

from pydantic import BaseModel, Field, ValidationError

from hermes_search_core import data_dir, parse_url, strip_credentials, to_json

from ..capture import fetches
from ..files import remove_abandoned_drafts, write_whole
from ..names import PLUGIN_ID
from ..record.building import label_of
from ..record.links import attention_of, link_of
from ..record.masking import holds_secret, masked
from ..record.shapes import (
    MAX_LABEL,
    MAX_QUESTION,
    MAX_SOURCES,
    RECORD_ID,
    LinkState,
    Match,
    Record,
    Source,
)
from ..record.text import MAX_QUERY, MAX_SNIPPET, MAX_TITLE, plain, secrets_in, strings_in

log = logging.getLogger("search_sources")

OLD = "records"
WAITING = "waiting"

_MAX_BYTES = 10_000_000
_YEAR_3000 = 32_503_680_000


class _Post(BaseModel):
    author: str
    posted_at: str
    flags: list[str]


class _Details(BaseModel):
    doi: str | None = None
    authors: list[str] | None = None
    year: int | None = None
    post: _Post | None = None


class _Claim(BaseModel):
    text: str
    passage: str
    match: Match
    missing: list[str]


class _Link(BaseModel):
    url: str
    state: LinkState
    earlier: bool
    title: str
    claims: list[_Claim]


class _Source(_Details):
    url: str
    title: str | None = None
    snippet: str | None = None
    tools: list[str] = []
    queries: list[str] = []
    cited: bool = False
    read: bool | None = None


class _File(BaseModel):
    session_id: str | None = None
    turn_id: str | None = None
    created: float = Field(ge=0, le=_YEAR_3000)
    label: str | None = None
    total: int = Field(default=0, ge=0, le=2**31)
    cited: int = Field(default=0, ge=0, le=2**31)
    sources: list[object]
    unretrieved: list[str] = []
    question: str = ""
    failed: list[str] = []
    links: list[_Link] = []
    chat: str = ""


def path_of(folder: str, record_id: str) -> Path:
    return data_dir(PLUGIN_ID, create=False) / folder / f"{record_id}.json"


def ids_in(folder: str) -> set[str]:
    try:
        with os.scandir(data_dir(PLUGIN_ID, create=False) / folder) as entries:
            names = [entry.name[:-5] for entry in entries if entry.name.endswith(".json")]
    except OSError:
        return set()
    return set(filter(RECORD_ID.fullmatch, names))


def save_waiting(record: Record, chat: str) -> None:
    folder = data_dir(PLUGIN_ID) / WAITING
    folder.mkdir(mode=0o700, exist_ok=True)
    _write(WAITING, record, chat)


def read(folder: str, record_id: str) -> tuple[Record, str] | None:
    """A record and its chat. None if the file is missing or damaged."""
    parsed = _parse(path_of(folder, record_id))
    if parsed is None:
        return None
    sources = [source for item in parsed.sources[:MAX_SOURCES] if (source := _source(item))]
    links = [link_of(**link.model_dump()) for link in parsed.links if parse_url(link.url)]
    record = Record(
        v=1,
        id=record_id,
        session_id=parsed.session_id or "",
        turn_id=parsed.turn_id or "",
        created=int(parsed.created),
        label=plain(parsed.label or label_of(sources), MAX_LABEL),
        question=plain(parsed.question, MAX_QUESTION),
        attention=attention_of(links),
        total=max(parsed.total, len(sources)),
        cited=max(parsed.cited, sum(source["cited"] for source in sources)),
        sources=sources,
        unretrieved=[url for url in map(strip_credentials, parsed.unretrieved) if url],
        failed=[url for url in map(strip_credentials, parsed.failed) if url],
        links=links,
    )
    if not _holds_secret(parsed):
        return record, parsed.chat
    return masked(record, secrets_in(_texts(parsed) + _addresses(parsed))), parsed.chat


def read_all(folder: str, ids: Iterable[str]) -> list[tuple[Record, str]]:
    """In the order in which they were written."""

    def written(found: tuple[Record, str]) -> tuple[float, float]:
        record, _ = found
        saved = now
        with suppress(OSError):
            saved = path_of(folder, record["id"]).stat().st_mtime
        return (record["created"] if record["created"] <= now else saved), saved

    now = time.time()
    return sorted(filter(None, (read(folder, record_id) for record_id in ids)), key=written)


def with_secrets(folder: str) -> list[str]:
    """The ids of the files that hold a secret. `read` leaves it out, but it is on the disk."""
    files = {record_id: _parse(path_of(folder, record_id)) for record_id in ids_in(folder)}
    return [record_id for record_id, parsed in files.items() if parsed and _holds_secret(parsed)]


def damaged() -> list[Path]:
    paths = (path_of(folder, one) for folder in (OLD, WAITING) for one in sorted(ids_in(folder)))
    return [path for path in paths if _parse(path) is None]


def rewrite(folder: str, record_id: str) -> None:
    """Replace a file with what `read` makes of it."""
    if found := read(folder, record_id):
        record, chat = found
        _write(folder, record, chat)


def remove_drafts(folder: str) -> None:
    remove_abandoned_drafts(data_dir(PLUGIN_ID, create=False) / folder)


def _write(folder: str, record: Record, chat: str) -> None:
    write_whole(path_of(folder, record["id"]), to_json({**record, "chat": chat}).encode())


def _parse(path: Path) -> _File | None:
    try:
        if not path.is_file():  # opening a pipe would never return
            return None
        with path.open("rb") as file:
            # Through to_json, which mends the lone surrogates that a cut title can end in.
            return _File.model_validate_json(to_json(json.loads(file.read(_MAX_BYTES))))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, RecursionError):
        _warn_once(path)
        return None


def _holds_secret(parsed: _File) -> bool:
    return holds_secret(_texts(parsed), _addresses(parsed))


def _texts(parsed: _File) -> list[str]:
    claims = [claim.model_dump() for link in parsed.links for claim in link.claims]
    return [*strings_in([parsed.label, parsed.question, parsed.sources, claims])]


def _addresses(parsed: _File) -> list[str]:
    urls = [item.get("url") for item in parsed.sources if isinstance(item, dict)]
    return [
        *strings_in(urls),
        *parsed.unretrieved,
        *parsed.failed,
        *(one.url for one in parsed.links),
    ]


@lru_cache(maxsize=1024)
def _warn_once(path: Path) -> None:
    log.warning("The record %s is damaged, and was skipped.", path.name)


def _source(item: object) -> Source | None:
    try:
        parsed = _Source.model_validate(item)
    except ValidationError:
        return None
    url = parse_url(strip_credentials(parsed.url))
    if url is None:
        return None
    source = Source(
        url=str(url),
        title=plain(parsed.title or url.domain, MAX_TITLE),
        snippet=plain(parsed.snippet or "", MAX_SNIPPET),
        domain=url.domain,
        tools=[plain(tool, MAX_TITLE) for tool in parsed.tools],
        queries=[plain(query, MAX_QUERY) for query in parsed.queries],
        cited=parsed.cited,
        read=any(map(fetches, parsed.tools)) if parsed.read is None else parsed.read,
    )
    details = parsed.model_dump(include=set(_Details.model_fields), exclude_none=True)
    return cast(Source, source | details)
