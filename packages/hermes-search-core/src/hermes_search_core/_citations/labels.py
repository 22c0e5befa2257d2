"""The words and marks with which a reply names its sources and numbers its lines."""

import re

_ONE = r"source|quelle|fuente|fonte|bron|источник|reference|ref|citation"
_SEVERAL = (
    r"sources|quellen|fuentes|fontes|fonti|bronnen|источники|refs|r[ée]f[ée]rences|referenzen"
    r"|refer[eê]ncias|citations|bibliography|出处|出典|출처|[参參]考(?:[资資]料|文[献獻]|链接|来源)?"
    r"|(?:[资資]料|数据|信息|消息|主要)?[来來]源"
)
SAYS_SOURCE = (
    rf"(?:{_SEVERAL}|{_ONE}|see|also|via|links?|reading|read|more|details|further|and|here|at|for"
    r"|url|[详参]?见|链接|原文)"
)
"""A word that only leads to a link."""
SOURCE_LABEL = rf"\b(?:{_SEVERAL}|{_ONE})[ *_]{{0,4}}+[:：]"
"""What follows it names a source: "Source: Reuters"."""

# "Key sources:" and "## Sources used", but not "Open source tools:".
_HEADING = re.compile(
    rf"[\W_]*+(?:(?:{SAYS_SOURCE}[ \t*_:：]*+){{1,3}}+"
    rf"|(?:\w++ (?:& )?){{0,2}}(?:{_SEVERAL})(?: (?:& )?\w++){{0,2}}+[ *_:：]*+)\s*+",
    re.I,
)
_LOOKS_LIKE_HEADING = re.compile(r"^\s*+[#*_]{2}|^\s*+#|[:：][*_\s]{0,9}$|^\W*+(?:\w++\W*+){1,2}$")
# "7", "[7]", "Source 7", "⁷" or "⑦".
_MARK = re.compile(rf"\W*+(?:(?:{_ONE})\W*+)?[0-9⁰¹²³⁴-⁹①-⑳]{{1,3}}+[\]】)⁾]*+", re.I)
_NAMES_SOURCE = re.compile(rf"[^\w\x01]*+_*+{SOURCE_LABEL}", re.I)

ITEM = re.compile(r"[ \t>]*+(?:[-*+•] |[0-9]{1,3}[.)] |[0-9]{1,3}、)")
_NUMBERING = (
    r"\(?[0-9]{1,3}(?:[.)]\*{0,2} |、)|[0-9]\ufe0f?\u20e3|[①-⑳]"
    r"|#?[0-9]{1,3}\.?\*{0,2} *+\|"  # a table's rank
)
_LINE_MARKS = re.compile(rf"[ \t>|]*+(?:[-*+•] |#{{1,6}} )?(?: *+\*{{0,2}}(?:{_NUMBERING}))?")


def is_sources_heading(line: str) -> bool:
    return bool(_HEADING.fullmatch(line) and _LOOKS_LIKE_HEADING.search(line))


def names_source(text: str) -> bool:
    """Whether it opens with a label such as "Source:"."""
    return _NAMES_SOURCE.match(text) is not None


def is_mark(label: str) -> bool:
    """Whether a link's label is a footnote's mark or an address, and so no part of its sentence."""
    return bool(_MARK.fullmatch(label)) or label.startswith(("^", "http", "www."))


def text_start(line: str) -> int:
    """Where a line's words begin, after its bullet, heading marks and number."""
    marks = _LINE_MARKS.match(line)
    return marks.end() if marks else 0
