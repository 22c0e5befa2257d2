"""The rules for the text that we keep of a page: one line, of bounded length, without secrets."""

import html
import re
from collections.abc import Collection, Iterable, Iterator

from hermes_search_core import find_secrets, mask_secrets, printable

MAX_TITLE = 300
MAX_SNIPPET = 500
MAX_QUERY = 300
_MAX_DEPTH = 8

_TAG = re.compile(r"</?(?:strong|em|b|i|u|mark|span|font|sup|sub|br|p|div|a)(?: [^<>]*)?/?>", re.I)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,30});", re.I)
_MARKDOWN_LINK = re.compile(r"(!?)\[([^\[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*\)")
_MARKDOWN_MARK = re.compile(r"^#{1,6} |\*\*", re.M)
_NO_TITLE = re.compile(
    r"\(?(?:no title(?: available| found)?|untitled|undefined|null|none|n/a|无标题)\)?"
    r"|\[?\^?[0-9]{1,3}\]?|https?://\S+|link|here|source|read more|阅读更多",
    re.I,
)


def strings_in(value: object, depth: int = _MAX_DEPTH) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif depth and isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item, depth - 1)


def secrets_in(texts: Iterable[str]) -> set[str]:
    return {secret.value for text in texts for secret in find_secrets(text)}


def clean_title(text: str, known: Collection[str] = ()) -> str:
    """Empty for a placeholder, a citation marker or an address."""
    title = plain(_without_html(text[: MAX_TITLE * 4]), MAX_TITLE, known)
    return "" if _NO_TITLE.fullmatch(title) else title


def clean_snippet(text: str, known: Collection[str] = ()) -> str:
    text = _without_html(text[: MAX_SNIPPET * 4])
    if "](" in text:
        text = _MARKDOWN_LINK.sub(lambda link: "" if link[1] else link[2], text)
    if "# " in text or "**" in text:
        text = _MARKDOWN_MARK.sub("", text)
    snippet = plain(text, MAX_SNIPPET, known)
    return "" if snippet in ("undefined", "N/A", "null", "None") else snippet


def plain(text: str, limit: int, known: Collection[str] = ()) -> str:
    """One printable line of at most `limit` characters, without secrets or the `known` ones."""
    if not text.isprintable():
        # Masked with its lines too, which show where a setting or a header ends.
        lines = printable(text.replace("\r\n", "\n").replace("\r", " "))
        text = " ".join(mask_secrets(lines, known).split())
    text = mask_secrets(" ".join(text.split()) if "  " in text else text.strip(), known)
    if len(text) <= limit:
        return text
    text = text[: limit - 1].rstrip() + "…"
    # What a cut leaves, such as "password: [reda…", can look like a secret to `doctor`.
    found = find_secrets(text)
    return text[: found[0].start].rstrip() + "…" if found else text


def _without_html(text: str) -> str:
    # Only the tags that engines highlight with: "Vec<T>" and "The <table> element" are titles.
    if "</" in text or "<br" in text:
        text = _TAG.sub(lambda tag: " " if tag[0][1:3] in ("br", "/p", "/d") else "", text)
    # html.unescape alone would also take the "&copy" out of "?a=1&copy=2".
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
