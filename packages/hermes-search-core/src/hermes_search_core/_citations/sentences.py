"""Which sentence of a reply cites which links."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from .._code import code_spans
from .._links import Link, find_links, mask_code
from .._sentences import QUOTATION, SENTENCE_END
from .labels import (
    ITEM,
    SAYS_SOURCE,
    SOURCE_LABEL,
    is_mark,
    is_sources_heading,
    names_source,
    text_start,
)
from .references import read_references

# The reply is first made an outline, in which a citation is its words between two marks.
_OPEN, _CLOSE = "\x01", "\x02"
_CITATION = "\x01[^\x01\x02]*+\x02"
_WORDLESS = _OPEN + _CLOSE
# The full stops in a link's words, or in code, stand aside until the sentences are found.
_STOPS, _STAND_INS = ".!?。！？", "\x03\x04\x05\x06\x07\x08"
_HIDDEN = str.maketrans(_STOPS + "\n", _STAND_INS + " ")
_SHOWN = str.maketrans(_STAND_INS, _STOPS, _WORDLESS)
_OUR_MARKS = re.compile("[\0-\x08]")

_ASIDE = re.compile(
    rf"[(（\[](?:{SAYS_SOURCE}[:： ]*+){{0,3}}+(?:{_CITATION}(?:[ ,;，；、]|and)*+)++[)）\]]"
    rf"|[(（]{SOURCE_LABEL}(?:{_CITATION}|[^()（）\n\x01])*+[)）]",
    re.I,
)
_AFTER_STOP = re.compile(rf"([{_STOPS}][\"'”’」)*]{{0,3}}+)((?:[ ,]*+{_WORDLESS})++)(?! [a-z])")
_NO_CLAIM = re.compile(rf"(?:{_CITATION}|{SAYS_SOURCE}|[\W_])*+", re.I)
# "See also" offers more to read, and no support for what was just said.
_POINTS_ON = re.compile(r"\b(?:also|more|further)\b", re.I)
_EMPHASIS = re.compile(r"\*{1,3}(?=\S)|(?<=\S)\*{1,3}|`|\\(?=[^\w\s])")
_LOOSE_MARKS = re.compile(r" (?=[.,;!?。，；！？](?:[ \"”]|$))|[ ,;:：，—–|-]++(?=[.。]?$)")


class CitedSentence(NamedTuple):
    text: str
    """Plain, and without its citations. Empty where links stand alone, as in a list of sources."""
    links: tuple[Link, ...]


class _Citation(NamedTuple):
    start: int
    end: int
    links: tuple[Link, ...]
    words: str = ""
    is_entry: bool = False


def cited_sentences(reply: str) -> list[CitedSentence]:
    """Every link of the reply, with each sentence that cites it, in the reply's order."""
    reply = _OUR_MARKS.sub(" ", reply)
    citations = _citations(reply)
    remaining = iter(citations)
    cited = []
    for sentence, claim in _claims(_outline(reply, citations)) if citations else ():
        own = list(islice(remaining, sentence.count(_CLOSE)))
        if links := tuple(link for citation in own for link in citation.links):
            is_entry = any(citation.is_entry for citation in own)
            cited.append(CitedSentence("" if is_entry else _plain(claim), links))
    return cited


def _citations(reply: str) -> list[_Citation]:
    links = find_links(reply, www=True)
    if not links:
        return []
    references = read_references(mask_code(reply))
    edges = [edge for entry in references.entries for edge in (entry.start, entry.end)]
    found = [
        _Citation(
            start=link.start,
            end=link.end,
            links=(link,),
            words=_words_of(link),
            is_entry=bisect_right(edges, link.start) % 2 == 1,
        )
        for link in links
    ]
    starts = {link.start for link in links}
    found += [
        _Citation(marker.start, marker.end, marker.links)
        for marker in references.markers
        if marker.start not in starts
    ]
    apart: list[_Citation] = []
    for citation in sorted(found, key=lambda citation: citation.start):
        if not apart or citation.start >= apart[-1].end:
            apart.append(citation)
    return apart


def _words_of(link: Link) -> str:
    label = link.label
    return "" if is_mark(label) or _claims_nothing(label) else label


def _claims_nothing(text: str) -> bool:
    return names_source(text) or _NO_CLAIM.fullmatch(text) is not None


def _outline(reply: str, citations: list[_Citation]) -> str:
    replaced = [(one.start, one.end, _OPEN + one.words + _CLOSE) for one in citations]
    for start, end in code_spans(reply):
        code = reply[start:end]
        replaced.append((start, end - code.endswith("\n"), "" if "\n" in code else code))
    pieces, position = [], 0
    for start, end, text in sorted(replaced):
        if start >= position:  # else it is code in a link's words
            pieces += [reply[position:start], text.translate(_HIDDEN)]
            position = end
    outline = "".join(pieces) + reply[position:]
    outline = _ASIDE.sub(lambda aside: _WORDLESS * aside[0].count(_CLOSE), outline)
    # A citation just after a full stop belongs to the sentence before it.
    return _AFTER_STOP.sub(r"\2\1", outline)


def _claims(outline: str) -> Iterator[tuple[str, str]]:
    """Each sentence, and what its citations stand for: itself, the sentence before, or nothing."""
    before, in_sources = "", False
    for line in filter(str.strip, outline.split("\n")):
        is_item = ITEM.match(line) is not None
        in_sources = (_CLOSE not in line and is_sources_heading(line)) or (
            in_sources and (is_item or _CLOSE in line or line[0] == " ")
        )
        if is_item or in_sources:
            before = ""
        for sentence in _sentences(line):
            if not (in_sources or _claims_nothing(sentence)):
                before = sentence
            yield sentence, "" if before != sentence and _POINTS_ON.search(sentence) else before


def _sentences(line: str) -> list[str]:
    start = text_start(line)
    if line.lstrip().startswith("|"):  # a table's row, whose links may stand in any cell
        return [line[start:]]
    quoted = [edge for one in QUOTATION.finditer(line) for edge in (one.start() + 1, one.end())]
    ends = (end.end() for end in SENTENCE_END.finditer(line, start))
    outside = (end for end in ends if bisect_right(quoted, end) % 2 == 0)
    return [line[first:last] for first, last in pairwise([start, *outside, len(line)])]


def _plain(sentence: str) -> str:
    text = " ".join(_EMPHASIS.sub("", sentence.translate(_SHOWN)).split())
    return _LOOSE_MARKS.sub("", text)
