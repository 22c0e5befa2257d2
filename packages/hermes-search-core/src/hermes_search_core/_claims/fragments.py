"""An address that opens a page at a passage."""

import html
import re
from urllib.parse import quote

from .._text import REDACTED
from .page import UNSPACED_LETTER, without_link_targets

# A browser matches text as it shows it, and only within one block.
_BLOCK_EDGE = re.compile(rf"\n|\||…|\.\.\.|{re.escape(REDACTED)}|!\[[^\]]*\]|\S*\]\(\S*|\S*://\S*")
_LINE_MARKS = re.compile(r"^[ \t>]*+(?:#{1,6} |[-*+•] |[0-9]{1,3}[.)] )?", re.MULTILINE)
_MARKUP = re.compile(r"\[\^?[0-9]+\]|[\[\]*`]|(?<!\w)_++|_++(?!\w)|\\(?=[^\w\s])|</?\w+>")
_CLAUSE_END = re.compile("[，。；！？、]")
_WORDS = 5
_WHOLE_WORDS = 14
_SHORTEST_BYTES = 8


def plain_passage(passage: str) -> str:
    """As a reader of the page sees it: without Markdown's marks and the targets of its links."""
    text = _LINE_MARKS.sub("", without_link_targets(passage))
    return html.unescape(_MARKUP.sub("", text))


def passage_url(url: str, passage: str) -> str:
    """`url` with a text fragment. A browser that does not find the text opens the page's top."""
    kept = _LINE_MARKS.sub("", without_link_targets(passage))
    # The mark of a footnote is text on the page, in a spelling that we cannot know.
    pieces = (
        plain_passage(piece) for piece in _BLOCK_EDGE.split(re.sub(r"\[+\^?[0-9]+\]+", "\n", kept))
    )
    blocks = [" ".join(p.split()) for p in pieces if len(p.strip().encode()) >= _SHORTEST_BYTES]
    if not blocks:
        return url
    first, last = blocks[0], blocks[-1]
    is_short = len(first.split()) <= _WHOLE_WORDS and len(first.encode()) <= _WHOLE_WORDS * 8
    ends = [_edge(first, from_end=False), _edge(last, from_end=True)]
    if len(blocks) == 1 and (is_short or len("".join(ends)) >= len(first)):
        ends = [first]
    text = ",".join(quote(end, safe="", errors="replace").replace("-", "%2D") for end in ends)
    page, _, fragment = url.partition("#")
    return f"{page}#{fragment.partition(':~:')[0]}:~:text={text}"


def _edge(block: str, from_end: bool) -> str:
    """A few whole words, since a browser does not match part of one."""
    if UNSPACED_LETTER.search(block):
        clauses = [clause for clause in _CLAUSE_END.split(block) if clause.strip()] or [block]
        return clauses[-1 if from_end else 0].strip()
    words = block.split()
    return " ".join(words[-_WORDS:] if from_end else words[:_WORDS])
