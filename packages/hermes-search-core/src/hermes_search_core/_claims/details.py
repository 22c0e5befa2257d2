"""The figures, dates and quotations of a sentence, and whether a retrieved text has each."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from .._sentences import QUOTATION
from .dates import Date, dates_in, has_month_and_day, has_year
from .numbers import DIGITS, NUMBER, SUFFIX, Number, readings
from .page import UNSPACED_LETTER, PageText, letters_of
from .times import times_in

_LEFT_OUT = re.compile(r"\.\.\.|…|\[[^\[\]]*+\]")
_QUOTED_WORDS = 4
_QUOTED_CHARACTERS = 8

# The digits of H100, utf8 and 9to5Mac are part of a name.
_FIGURE = re.compile(rf"(?:(?<![a-z0-9_])|(?<=\bv)){NUMBER}")
_REST_OF_NAME = re.compile(r"[a-z]{2}[a-z0-9]{3}")
_PRODUCT_BEFORE = re.compile(r"\b[a-z]*[A-Z][A-Za-z]* \Z")
_ITEM_NUMBER = re.compile(r"(?:^|(?<=[(:;|])|(?<=[:;,.] ))[0-9]\)")
_REST_OF_RANGE = re.compile(rf" ?(?:-|~|to|and|到|至) ?\$?{DIGITS}({SUFFIX})")
_YEAR_BEFORE = re.compile(r"([12][0-9])[0-9]{2}[-/]$")
_HEDGE = re.compile(
    r"(?:about|around|roughly|approximately|some|estimated|nearly|almost|over|above|under|below"
    r"|than|least|up to|close to|~|约|近|超过?|逾|不到|不足|大概)[ |$]{0,3}$"
)
_HEDGE_AFTER = re.compile(r"\+|[多余]|.{0,3}(?:左右|以上)")
_WITH_KNOWN_MONTHS = frozenset({"english", "chinese", "japanese"})


class Detail(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...

    def is_in(self, page: PageText, sentence: PageText) -> bool: ...


class _Quotation(NamedTuple):
    start: int
    end: int
    parts: tuple[str, ...]

    def is_in(self, page: PageText, sentence: PageText) -> bool:
        is_there = all(part in page.letters for part in self.parts)
        return is_there or sentence.languages.isdisjoint(page.languages)  # it was translated


class _Figure(NamedTuple):
    start: int
    end: int
    written: str
    numbers: tuple[Number, ...]
    is_hedged: bool = False
    """It stands with a word such as "about" or "over"."""
    product: str = ""
    """The name before it, if it may be a version: "iOS 17" stands for iOS 17.6 too."""

    def is_in(self, page: PageText, sentence: PageText) -> bool:
        if page.numbers.has(self.written):
            return True
        near = {one for digit in self._first_digits() for one in page.numbers.starting_with(digit)}
        if self._is_among(near) or self._is_in_table(near, page):
            return True
        if self.product and f"{self.product}{self.written}." in page.folded:
            return True
        return any(_may_be_spelled(said) for said in self.numbers) and self._is_among(page.spelled)

    def _is_in_table(self, near: set[Number], page: PageText) -> bool:
        """Under "(in millions)", 35,082 is 35.1 billion."""
        scales = page.numbers.table_scales if any(one.scale > 1 for one in self.numbers) else ()
        bare = (one for one in near if one.scale == 1)
        return self._is_among({one._replace(scale=scale) for one in bare for scale in scales})

    def _first_digits(self) -> set[str]:
        """Those of the numbers that could be this one. No scale changes them."""
        near = (
            said.digits + side * _tolerance(said, self.is_hedged)
            for said in self.numbers
            for side in (-1, 0, 1)
        )
        return {"0", *(f"{abs(value):e}"[0] for value in near)}

    def _is_among(self, numbers: set[Number]) -> bool:
        tolerances = {said: _tolerance(said, self.is_hedged) for said in self.numbers}
        return any(
            abs(said.digits - found.value / said.scale) <= tolerance or _lacks_scale(said, found)
            for said, tolerance in tolerances.items()
            for found in numbers
        )


class _DateDetail(NamedTuple):
    start: int
    end: int
    date: Date

    def is_in(self, page: PageText, sentence: PageText) -> bool:
        date = self.date
        if date.year and not has_year(page, date.year):
            return False
        if has_month_and_day(page, date):
            return True
        has_day = not date.day or f" {date.day} " in page.words
        return has_day and page.languages.isdisjoint(_WITH_KNOWN_MONTHS)


class _TimeDetail(NamedTuple):
    start: int
    end: int
    on_dial: tuple[int, int]

    def is_in(self, page: PageText, sentence: PageText) -> bool:
        return self.on_dial in page.times


class _OrFigures(NamedTuple):
    """What reads as a time or a date may be mere figures: a score of 21:15, or 8/16/32 GB."""

    start: int
    end: int
    whole: Detail
    figures: tuple[_Figure, ...]

    def is_in(self, page: PageText, sentence: PageText) -> bool:
        has_figures = all(figure.is_in(page, sentence) for figure in self.figures)
        return has_figures or self.whole.is_in(page, sentence)


def details_of(sentence: PageText) -> list[Detail]:
    """In the order of the sentence."""
    figures = list(_figures(sentence))

    def or_figures(whole: Detail) -> Detail:
        # The page may give 9:00 as "9".
        parts = (one for one in figures if _starts_in(one, whole) and one.written != "00")
        return _OrFigures(whole.start, whole.end, whole, tuple(parts))

    wholes: list[Detail] = []
    for date in dates_in(sentence):
        detail = _DateDetail(date.start, date.end, date)
        wholes.append(or_figures(detail) if date.is_ambiguous and not date.year else detail)
    wholes += (or_figures(_TimeDetail(*time)) for time in times_in(sentence.folded))
    alone = (one for one in figures if not any(_starts_in(one, whole) for whole in wholes))
    found: list[Detail] = [*wholes, *alone, *_quotations(sentence)]
    return sorted(found, key=lambda detail: detail.start)


def _starts_in(part: Detail, whole: Detail) -> bool:
    return whole.start <= part.start < whole.end


def _quotations(sentence: PageText) -> Iterator[_Quotation]:
    for found in QUOTATION.finditer(sentence.text):
        inside = found[found.lastindex or 0]
        if _is_speech(inside) or len(UNSPACED_LETTER.findall(inside)) >= _QUOTED_CHARACTERS:
            parts = (letters_of(PageText(part).folded) for part in _LEFT_OUT.split(inside))
            yield _Quotation(found.start(), found.end(), tuple(parts))


def _is_speech(quoted: str) -> bool:
    """Not a term, nor the Title of a Work, which is seldom given in full."""
    words = quoted.split()
    capitals = sum(word[0].isupper() for word in words)
    return len(words) >= _QUOTED_WORDS and capitals * 2 <= len(words)


def _figures(sentence: PageText) -> Iterator[_Figure]:
    folded = sentence.folded
    for found in _FIGURE.finditer(folded):
        digits, suffix = found[1], found[2] or ""
        start, end = found.span()
        if _ITEM_NUMBER.match(folded, start) or (not suffix and _REST_OF_NAME.match(folded, end)):
            continue
        numbers = list(readings(digits, suffix))
        if not suffix and (rest := _REST_OF_RANGE.match(folded, end)):  # 3 to 5 million
            numbers += readings(digits, rest[1])
        if len(suffix) == 1 and suffix.isalpha() and suffix.isascii():  # 100m may be metres
            numbers += readings(digits)
        if len(digits) == 2 and (century := _YEAR_BEFORE.search(folded[:start])):  # 2015-16
            numbers += readings(century[1] + digits)
        is_hedged = _HEDGE.search(folded[max(0, start - 20) : start]) or _HEDGE_AFTER.match(
            folded, found.end(1)
        )
        name = _PRODUCT_BEFORE.search(sentence.text, max(0, start - 20), start)
        product = name[0].lower() if name else ""
        yield _Figure(start, end, found[0], tuple(numbers), bool(is_hedged), product)


def _may_be_spelled(said: Number) -> bool:
    return said.step * max(said.scale, 1) >= 1


def _lacks_scale(said: Number, found: Number) -> bool:
    """Whether one has the other's digits alone. A table has "%" or "millions" in its heading."""
    is_telling = said.scale < 1 or said.step < 1 or said.digits >= 10
    return said.digits == found.digits and (said.scale == 1 or (found.scale == 1 and is_telling))


def _tolerance(said: Number, is_hedged: bool) -> float:
    """How far from `said` a number may be that was rounded to it."""
    step = said.step
    is_year = said.scale == 1 and 1500 <= said.digits < 2200 and not is_hedged
    # Final zeros may be rounding: 1,200 for 1,187.
    while step >= 1 and not is_year and said.digits and said.digits % (step * 10) == 0:
        step *= 10
    allowed = step * 0.999 if is_hedged else step * 0.5001
    if step == said.step:
        return allowed
    return max(said.step * 0.5001, min(allowed, said.digits * (0.2 if is_hedged else 0.02)))
