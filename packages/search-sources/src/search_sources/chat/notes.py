"""The note that closes a reply whose links need a second look, where no capsule can."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from hermes_search_core import Caller, inert_text

from ..record.shapes import Link, Record

_TERMINALS = ("cli", "tui", "oneshot")
# Hermes's own housekeeping, whose replies nobody reads.
_UNREAD = ("curator", "gateway")
_MOST_NAMED = 3
_MOST_FIGURES = 3
_LONGEST_ADDRESS = 70
_LONGEST_FIGURE = 50
_HAN, _KANA, _LATIN_WORD = map(re.compile, ("[\u4e00-\u9fff]", "[\u3040-\u30ff]", "[a-zA-Z]+"))
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")


class _Wording(NamedTuple):
    opening: str
    failed: str
    unretrieved: str
    missing: str
    more: str
    comma: str
    between: str
    end: str


_ENGLISH = _Wording(
    opening="⚠️ Link check: ",
    failed="{page} could not be fetched",
    unretrieved="{page} was never retrieved",
    missing="{figures} not found on {page}",
    more="and {count} more (see /sources)",
    comma=", ",
    between="; ",
    end=".",
)
_CHINESE = _Wording(
    opening="⚠️ 链接核对：",
    failed="{page} 抓取失败",
    unretrieved="{page} 未曾检索到",
    missing="{page} 中未找到 {figures}",
    more="另有 {count} 个（见 /sources）",
    comma="、",
    between="；",
    end="。",
)
_COPY = re.compile(rf"\n\n(?:{_ENGLISH.opening}|{_CHINESE.opening}).*\s*\Z")


def gets_notes(platform: str, setting: str) -> bool:
    caller = Caller(platform)
    if setting == "off" or caller.is_program or platform in _UNREAD:
        return False
    return not caller.is_local or (setting == "always" and platform in _TERMINALS)


def note_on(record: Record, reply: str) -> str:
    """One line, in Chinese under a Chinese reply. Empty if no link needs attention."""
    links = [link for link in record["links"] if link["attention"]]
    if not links:
        return ""
    wording = _CHINESE if _is_chinese(reply) else _ENGLISH
    parts = [_remark(link, wording) for link in links[:_MOST_NAMED]]
    if len(links) > _MOST_NAMED:
        parts.append(wording.more.format(count=len(links) - _MOST_NAMED))
    return wording.opening + wording.between.join(parts) + wording.end


def without_note(reply: str) -> str:
    """Where Hermes shows the model its earlier replies with our note, the model may copy it."""
    return _COPY.sub("", reply)


def _is_chinese(reply: str) -> bool:
    prose = _ADDRESS.sub("", reply[:4_000])
    return len(_HAN.findall(prose)) > len(_LATIN_WORD.findall(prose)) and not _KANA.search(prose)


def _remark(link: Link, wording: _Wording) -> str:
    # As code, so that the note does not offer the link again.
    address = unquote(link["url"].partition("://")[2]).removesuffix("/")
    page = inert_text(_cut(address, _LONGEST_ADDRESS), as_code=True)
    if link["state"] != "read":
        return (wording.failed if link["state"] == "failed" else wording.unretrieved).format(
            page=page
        )
    return wording.missing.format(page=page, figures=wording.comma.join(_figures(link)))


def _figures(link: Link) -> Iterator[str]:
    missing = list(dict.fromkeys(item for claim in link["claims"] for item in claim["missing"]))
    yield from (inert_text(_cut(item, _LONGEST_FIGURE)) for item in missing[:_MOST_FIGURES])
    if len(missing) > _MOST_FIGURES:
        yield "…"


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
