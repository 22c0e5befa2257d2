"""Decide where a URL that stands bare in prose ends."""

import re
from collections.abc import Iterator

from ._text import UNSPACED

# With the marks that stand inside Japanese names.
_UNSPACED = f"{UNSPACED}\u309b\u309c\u30a0\u30fb"
_STOP = (
    r'\s\x00-\x1f<>"`|{}'
    "«»¹²³\u060c\u061b\u061f\u0964\u200b\u200e\u200f\u2014\u2018-\u202e\u2060-\u207f\u2122\ufeff"
    "\u2190-\u21ff\u2300-\u2bff\U0001f000-\U0001faff"
    "\u3000-\u3004\u3008-\u303f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65"
)
_NEXT_DECISION = re.compile(
    rf"(?P<stop>[{_STOP}]|\*\*|~~|\\(?![_.=&#-])|[,;·](?=https?://)|\^\[|\^[0-9]++\^"
    rf"|\[\^?[0-9]+\](?![=\[])|\[\[|\[\^?[0-9]+\]\[[0-9]|\Z)"
    rf"|(?P<open>[(\[])|(?P<close>[)\]])|(?P<unspaced>[{_UNSPACED}]+)"
)
_RUN = re.compile(rf"[^{_STOP}]{{0,40}}")
_BOUNDARY = re.compile(rf"[{_UNSPACED}]|[^\w/]|_")
_OPEN_UNDERSCORE = re.compile(r"(?<![\w/=])_++[^_\n]*$")
_TITLE_PATH = re.compile(r"/(?:wiki|item|zh(?:-[a-z]+)?)/[^/]*$")
_FILE_TYPE = r"\.(?:s?html?|php|aspx?|jsp|md|txt|pdf|docx?|xlsx?|pptx?|csv|ipynb|zip|png|jpe?g)"
_MORE_URL = re.compile(rf"{_FILE_TYPE}(?![A-Za-z])|/[A-Za-z0-9]|&\w++=", re.ASCII)
_FINISHED = re.compile(rf"(?:{_FILE_TYPE}|/[0-9]{{5,}}|=[0-9]+)$")
_NEXT_URL = re.compile(r"https?://")
_CONJUNCTION = re.compile(r"(?:以及|或者|还有|還有|[和与與及或と])$")
# No host holds these marks, but a password may.
_HOST_THEN_PROSE = re.compile(r"[\w.:-]++(?=[',;!](?![\w',;!.:%-]{0,200}+@))", re.ASCII)
_WHOLE_POST = re.compile(
    r"(?:www\.|mobile\.)?(?:x|twitter)\.com/(?:i/web|\w{1,15})/status/[0-9]++(?![/?#A-Za-z])",
    re.ASCII,
)
_TRAILING = ".,;:!?'*~\\"
# These bounds keep the scan linear.
_MAX_DEPTH = 8
_LOOK_BACK = 200
_LONGEST_ID = 24


def bare_url_end(text: str, start: int) -> int:
    """The end of the URL whose scheme, or `www.`, begins at `start`."""
    position = host = start if text[start] in "wW" else text.index("//", start) + 2
    if whole := _HOST_THEN_PROSE.match(text, host) or _WHOLE_POST.match(text, host):
        return _trim(text, start, whole.end())
    opened: list[int] = []
    has_unspaced = False
    while True:
        found = _NEXT_DECISION.search(text, position)
        assert found is not None  # the end of the text matches
        end, position = found.span()
        if found.lastgroup == "open":
            in_host = end > host and not opened and text.find("/", host, end) < 0
            if in_host or len(opened) == _MAX_DEPTH:
                break
            opened.append(end)
        elif found.lastgroup == "close":
            # "](" begins the target of a Markdown link.
            if not opened or text[opened[-1]] + found[0] not in ("()", "[]"):
                break
            if text.startswith("](", end):
                break
            opened.pop()
        elif found.lastgroup != "unspaced":
            break
        elif _NEXT_URL.match(text, position):
            # A title may come before the word that joins two URLs.
            conjunction = _CONJUNCTION.search(found[0])
            if conjunction and _continues(text, start, found, has_unspaced):
                end += conjunction.start()
            break
        elif _continues(text, start, found, has_unspaced):
            has_unspaced = True
        else:
            break
    return _trim(text, start, opened[0] if opened else end)


def other_ends(text: str, start: int, end: int) -> Iterator[int]:
    """Where else the URL could end, longest first: `…/wiki/Yahoo!`, `…/北京的介绍`."""
    run = _RUN.match(text, end)
    assert run is not None  # the empty run matches
    longest = run.end()
    if longest > end:
        yield longest
    for position in range(longest - 1, max(start, end - 40), -1):
        # Only prose may be cut from the URL as found; never its own ASCII parts.
        is_prose = not text[position].isascii() or text.startswith(("'s ", "--"), position)
        may_end = position > end or is_prose
        if position != end and may_end and _BOUNDARY.match(text, position):
            yield position


def _continues(text: str, start: int, run: re.Match[str], has_unspaced: bool) -> bool:
    """Whether a run of Chinese (or like) text is part of the URL, and not prose."""
    before = text[max(start, run.start() - _LOOK_BACK) : run.start()]
    if before.endswith(("/", "=", "#", "_", "-", "+", "//www.")):
        return True
    if "/" in before.rpartition("//")[2] and _MORE_URL.match(text, run.end()):
        return True
    if has_unspaced:
        return _FINISHED.search(before[-_LONGEST_ID:]) is None
    return _TITLE_PATH.search(before) is not None and before[-1] not in _TRAILING + ")"


def _trim(text: str, start: int, end: int) -> int:
    trimmed = text[start:end].rstrip(_TRAILING)
    # Ids end in an underscore too, so it goes only if it closes emphasis.
    if trimmed.endswith("_") and _OPEN_UNDERSCORE.search(text, max(0, start - _LOOK_BACK), start):
        trimmed = trimmed.rstrip(_TRAILING + "_")
    return start + len(trimmed)
