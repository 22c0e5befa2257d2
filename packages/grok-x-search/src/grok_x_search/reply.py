"""Read the answer and its claimed sources out of a response object, or say why there is none."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from hermes_search_core import to_json

from .diagnosis import recognise
from .errors import MalformedResponseError
from .framing import Json

_PART_SEPARATOR = "\n\n"

# Grok's own note to put a citation here, which leads nowhere. It comes in several spellings.
_PLACEHOLDER_NAME = "render_inline_citation"
_PLACEHOLDER = re.compile(
    r"""[ \t]?(?:
        <(grok[\w:-]{0,20})\s[^<>]{0,200}?NAME[^<>]{0,200}>(?:[\s\d]{0,9}
            (?:<argument\s[^<>]{0,40}>[^<>]{0,20}</argument>\s{0,9}){0,3}</\1>)?
        | [{\[<]{1,2}\s?NAME[^{}\[\]<>\n]{0,80}[}\]>]{1,2}
        | (?:show\s)?NAME(?:\([^()\n]{0,80}\)|\s(?:with\s)?citation_id\s?(?:is|=|:)\s?"?\d+"?)
    )""".replace("NAME", _PLACEHOLDER_NAME),
    re.VERBOSE,
)


class _Wire(BaseModel):
    model_config = ConfigDict(strict=True)


class _Part(_Wire):
    text: str | None = None
    annotations: list[Any] | None = None


class _Message(_Wire):
    status: str | None = None
    content: list[Json] | None = None


class _Response(_Wire):
    output_text: str | None = None
    output: list[Json] | None = None
    citations: list[Any] | None = None


class Claim(NamedTuple):
    """A source as the gateway gave it. Nothing about it has been checked."""

    url: str
    title: str = ""
    start: int | None = None
    """Where its marker is said to begin in the answer."""


class Annotations:
    """The claims in an answer's annotations, made as they are read: most may never be shown."""

    def __init__(self) -> None:
        self.urls: list[str] = []
        self._parts: list[tuple[list[Json], int]] = []

    def add(self, annotations: list[Any], shift: int) -> None:
        """`shift` turns a position in their part into one in the answer."""
        entries = [
            entry
            for entry in annotations
            if isinstance(entry, dict)
            and entry.get("type") == "url_citation"
            and isinstance(entry.get("url"), str)
        ]
        self.urls += [entry["url"] for entry in entries]
        self._parts.append((entries, shift))

    def __iter__(self) -> Iterator[Claim]:
        for entries, shift in self._parts:
            for entry in entries:
                start, end = entry.get("start_index"), entry.get("end_index")
                if isinstance(start, int) and isinstance(end, int) and start < end:
                    yield Claim(entry["url"], _title(entry), start + shift)
                else:
                    yield Claim(entry["url"], _title(entry))


class Reply(NamedTuple):
    answer: str
    listed: list[Claim]
    annotated: Annotations

    @property
    def urls(self) -> list[str]:
        return [claim.url for claim in self.listed] + self.annotated.urls


def read_reply(response: Json) -> Reply:
    _refuse_failure(response)
    try:
        wire = _Response.model_validate(response)
        # Traces and reasoning are the model's own writing, so URLs in them are not sources.
        messages = [
            _Message.model_validate(item)
            for item in wire.output or ()
            if item.get("type") == "message" and item.get("role") in (None, "assistant")
        ]
        parts = [
            _Part.model_validate(part)
            for message in messages
            for part in message.content or ()
            if part.get("type") in ("output_text", "text")
        ]
    except ValidationError:
        raise MalformedResponseError(
            "The reply is not in the Responses format. Check that the gateway supports it."
        ) from None
    if response.get("status") is None and messages:
        _refuse_unfinished(messages[-1].status)
    joined, annotated = _join(parts)
    answer = (wire.output_text or "").strip() or joined
    if _PLACEHOLDER_NAME in answer:
        answer = _PLACEHOLDER.sub("", answer).strip()
    if not answer:
        raise MalformedResponseError(
            "The reply holds no answer. Try again or reword the query; if it goes on, "
            "check that the gateway supports xAI's Responses API."
        )
    if answer[:20].lower().startswith("internal error"):
        raise MalformedResponseError("The gateway sent an error as its answer. Try again later.")
    return Reply(answer, list(_listed(wire.citations or [])), annotated)


def _refuse_failure(response: Json) -> None:
    if error := response.get("error"):
        known = recognise(to_json([response.get("code"), error]))
        advice = known.advice if known else "Try again later, or see the gateway's log."
        raise MalformedResponseError(f"The gateway sent an error in place of an answer. {advice}")
    status = response.get("status")
    _refuse_unfinished(
        "incomplete" if status is None and response.get("incomplete_details") else status
    )


def _refuse_unfinished(status: object) -> None:
    if status not in (None, "completed"):
        raise MalformedResponseError(
            "The search was not completed, so its answer is withheld. "
            "Try again, or narrow the query."
        )


def _join(parts: list[_Part]) -> tuple[str, Annotations]:
    """The parts as one text, and their annotations with positions moved to match."""
    texts: list[str] = []
    claims = Annotations()
    position = 0
    for part in parts:
        raw = part.text or ""
        trimmed = len(raw) - len(raw.lstrip())
        claims.add(part.annotations or [], shift=position - trimmed)
        if text := raw.strip():
            texts.append(text)
            position += len(text) + len(_PART_SEPARATOR)
    return _PART_SEPARATOR.join(texts), claims


def _listed(citations: list[Any]) -> Iterator[Claim]:
    for entry in citations:
        if isinstance(entry, str):
            yield Claim(entry)
        elif isinstance(entry, dict) and isinstance(entry.get("url"), str):
            yield Claim(entry["url"], _title(entry))


def _title(entry: Json) -> str:
    title = entry.get("source_title") or entry.get("title")
    return title if isinstance(title, str) else ""
