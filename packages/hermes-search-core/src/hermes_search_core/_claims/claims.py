"""Hold one sentence against the text of the pages that it cites."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from .._secrets import find_secrets, mask_secrets
from .._secrets.patterns import replace_spans
from .._text import REDACTED, printable
from .details import details_of
from .page import MAX_PASSAGE, PageText
from .passages import Wording, compare_wording, content_terms

Match = Literal["close", "loose", "none", "unknown"]

MAX_SENTENCE = 400

_MAX_READ_CHARS = 2_000
_MAX_MISSING = 10
_MAX_MISSING_CHARS = 120
# Chosen on the development claims of WiCE and CiteCheck. Pairs of characters match more easily.
_CLOSE_SHARE, _CLOSE_SHARE_OF_PAIRS = 0.55, 0.6
_LOOSE_SHARE = 0.3
_LITTLE_TEXT_BYTES = 200
_SECRET_REACH = 200


class Claim(NamedTuple):
    """A sentence that cites a page, beside that page. It describes wording, and never truth."""

    text: str
    passage: str = ""
    match: Match = "unknown"
    missing: tuple[str, ...] = ()
    """Figures, dates and quotations, as the sentence writes them: a quotation has its marks."""


class Sentence:
    def __init__(self, text: str, known: Collection[str]) -> None:
        """The `known` secrets are masked, beside those that are recognised."""
        text = printable(text[:_MAX_READ_CHARS])
        self._known = {*known, *(secret.value for secret in find_secrets(text))}
        self._sentence = PageText(mask_secrets(text, self._known) if self._known else text)
        self._terms = content_terms(self._sentence)
        self.text = _cut(self._sentence.text, MAX_SENTENCE)

    def missing_from(self, pages: Sequence[PageText]) -> tuple[str, ...]:
        """What none of the pages has."""
        written = (
            _cut(self._sentence.text[detail.start : detail.end], _MAX_MISSING_CHARS)
            for detail in details_of(self._sentence)
            if not any(detail.is_in(page, self._sentence) for page in pages)
        )
        return tuple(dict.fromkeys(written))[:_MAX_MISSING]

    def claim(self, page: PageText, is_whole: bool, missing: tuple[str, ...]) -> Claim:
        wording = compare_wording(self._terms, self._sentence, page)
        match = self._match(wording, page, is_whole)
        passage = "" if match == "none" else self._passage(page.text, wording)
        return Claim(text=self.text, passage=passage, match=match, missing=missing)

    def _match(self, wording: Wording, page: PageText, is_whole: bool) -> Match:
        share = (wording.share_in_passage + wording.share_in_page) / 2
        pairs = sum(term.kind == "run" for term in self._terms)
        if share >= (_CLOSE_SHARE_OF_PAIRS if pairs * 2 > len(self._terms) else _CLOSE_SHARE):
            return "close"
        is_little = (
            len(page.text[:_LITTLE_TEXT_BYTES].encode(errors="replace")) < _LITTLE_TEXT_BYTES
        )
        if is_little or not self._terms or self._is_translated(page):
            return "unknown"
        return "loose" if share >= _LOOSE_SHARE else "none" if is_whole else "unknown"

    def _is_translated(self, page: PageText) -> bool:
        return self._sentence.languages.isdisjoint(page.languages)

    def _passage(self, text: str, wording: Wording) -> str:
        """Secrets are sought in its surroundings too, which may hold the words that name one."""
        start = max(0, wording.start - _SECRET_REACH)
        first, last = wording.start - start, wording.end - start
        around = text[start : wording.end + _SECRET_REACH]
        # A page breaks its lines anywhere.
        spellings = {around, around.replace("\n", " ")}
        inside = [
            (max(secret.start, first) - first, min(secret.end, last) - first)
            for spelling in spellings
            for secret in find_secrets(spelling)
            if secret.start < last and secret.end > first
        ]
        passage = printable(replace_spans(around[first:last], inside, REDACTED)).strip()
        return _cut(mask_secrets(passage, self._known), MAX_PASSAGE)


def _cut(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    text = text[: limit - 1].rstrip()
    # What a cut leaves, such as "password: [reda", can look like a secret.
    found = find_secrets(text + "…")
    return (text[: found[0].start].rstrip() if found else text) + "…"
