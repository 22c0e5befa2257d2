"""Find the dates in a sentence, and tell whether a text has one of them in any spelling."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .numbers import Number
from .page import PageText

_MONTHS = "january february march april may june july august september october november december"
_NAMES = _MONTHS.split()
_NUMBER_OF = {name[:3]: number for number, name in enumerate(_NAMES, 1)}
_MONTH = rf"(?<![a-z])(?P<month>{'|'.join([*_NAMES, 'sept', *_NUMBER_OF])})(?![a-z])\.?"
_DAY = r"(?<![0-9.,])(?P<day>3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?(?![.,]?[0-9%])"
_YEAR = r"(?P<year>[12][0-9]{3})(?![0-9])"
_FIRST = r"(?<![0-9./-])(?P<day>3[01]|[12][0-9]|0?[1-9])"
_SECOND = r"(?P<month>3[01]|[12][0-9]|0?[1-9])"
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?<![0-9]){_YEAR}[-/.](?P<month>1[0-2]|0?[1-9])[-/.](?P<day>[0-3]?[0-9])(?![0-9])",
        rf"{_FIRST}(?P<mark>[-/.]){_SECOND}(?P=mark){_YEAR}",
        # 3/15/25 and 15.03.25, but not the version 2.3.10.
        rf"{_FIRST}(?P<mark>/|(?<=[0-9]{{2}})\.(?=[0-9]{{2}})){_SECOND}(?P=mark)[0-9]{{2}}(?![0-9])",
        rf"(?:{_YEAR} ?年 ?|(?<![0-9]))(?P<month>1[0-2]|0?[1-9]) ?月"
        r"(?: ?(?P<day>[0-3]?[0-9]) ?[日号])?",
        rf"{_DAY} (?:of )?{_MONTH}(?:,? {_YEAR})?",
        rf"{_MONTH} {_DAY}(?:,? {_YEAR})?",
        rf"{_MONTH},? (?:of )?{_YEAR}",
    )
]
# German, French, Spanish, Portuguese, Italian and Dutch, folded.
_OTHER_NAMES = (
    "januar janner janvier janv enero janeiro gennaio januari",
    "februar fevrier fevr febrero fevereiro febbraio februari",
    "marz mars marzo marco maart",
    "avril avr abril aprile",
    "mai mayo maio maggio mei",
    "juni juin junio junho giugno",
    "juli juillet juil julio julho luglio",
    "aout agosto augustus",
    "sept septembre septiembre setembro settembre",
    "oktober okt octobre octubre outubro ottobre",
    "novembre noviembre novembro",
    "dezember dez decembre diciembre dezembro dicembre",
)
_CHINESE_MONTHS = ("一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二")
_NEARBY = 16
_DIGITS = re.compile("[0-9]+")
_BEFORE_YEAR = re.compile(r"[0-9][-/.][0-9]{1,2}[-/.]\Z")
_JOINED_BEFORE = re.compile(r"([0-9]+)[-/.]\Z")
_JOINED_AFTER = re.compile(r"(?: ?月 ?|[-/.](?=[0-9]))([0-9]{0,5})")


class Date(NamedTuple):
    start: int
    end: int
    year: int | None
    month: int
    day: int | None
    is_ambiguous: bool = False
    """Day and month may be the other way round: 3/4/2025."""

    def readings(self) -> list["Date"]:
        swapped = [self._replace(month=self.day, day=self.month)] if self.day else []
        return [one for one in [self, *(swapped if self.is_ambiguous else [])] if one.month <= 12]


def dates_in(sentence: PageText) -> Iterator[Date]:
    rest = sentence.folded
    for form in _FORMS:
        for found in form.finditer(rest):
            parts, month = found.groupdict(), found["month"]
            if month == "may" and sentence.text[found.start("month")] == "m":
                continue
            rest = rest[: found.start()] + "|" * len(found[0]) + rest[found.end() :]
            yield Date(
                start=found.start(),
                end=found.start() + len(found[0].rstrip(".")),
                year=int(parts["year"]) if parts.get("year") else None,
                month=int(month) if month.isdigit() else _NUMBER_OF[month[:3]],
                day=int(parts["day"]) if parts.get("day") else None,
                is_ambiguous="mark" in parts,
            )


def has_year(page: PageText, year: int) -> bool:
    if str(year) in page.folded:
        return True
    places = page.numbers.places(f"{year % 100:02}")
    is_short = any(_BEFORE_YEAR.search(page.folded, max(0, at - _NEARBY), at) for at in places)
    return is_short or (page.has_unspaced and Number(year) in page.spelled)


def has_month_and_day(page: PageText, date: Date) -> bool:
    """The year is sought apart, since a page gives it once."""
    return any(_has_named(page, one) or _has_numbered(page, one) for one in date.readings())


def _has_named(page: PageText, date: Date) -> bool:
    name = _NAMES[date.month - 1]
    names = {name, name[:3], *_OTHER_NAMES[date.month - 1].split()}
    for at, word in _places(page.words, [f" {word} " for word in names]):
        near = page.words[max(0, at - _NEARBY) : at + len(word) + _NEARBY]
        if not date.day or date.day in map(int, _DIGITS.findall(near)):
            return True
    return page.has_unspaced and f"{_CHINESE_MONTHS[date.month - 1]}月" in page.folded


def _has_numbered(page: PageText, date: Date) -> bool:
    """2024-03-05, 5.3.2024, 3/5 or 3月5日."""
    for digits in {f"{date.month}", f"{date.month:02}"}:
        for at in page.numbers.places(digits):
            before = _JOINED_BEFORE.search(page.folded, max(0, at - 5), at)
            after = _JOINED_AFTER.match(page.folded, at + len(digits))
            beside = [int(found[1]) for found in (before, after) if found and found[1]]
            if date.day in beside or (
                not date.day and (date.year in beside or (after and after[0].lstrip()[0] in "月/"))
            ):
                return True
    return False


def _places(text: str, needles: list[str]) -> Iterator[tuple[int, str]]:
    for needle in needles:
        at = -1
        while (at := text.find(needle, at + 1)) >= 0:
            yield at, needle
