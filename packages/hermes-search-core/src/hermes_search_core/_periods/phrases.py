"""Find the phrases of a sentence that name a period."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import cache
from itertools import islice
from types import ModuleType
from typing import NamedTuple

from . import chinese, english
from .period import Period
from .spans import EARLIEST_YEAR, SOON, Closed, Rule, shift, whole

_LEAD_CHARS = 48
_MENTIONS_PER_RULE = 8
_WEEK = timedelta(days=7)
_HAS_YEAR = re.compile(r"\d{4}|年|year")
_BARE_WEEKDAY = re.compile(r"[a-z]{3,6}(?<!yester)day|(?:[周週]|星期|[礼禮]拜).")
_COMING_WEEKEND = re.compile(r"this weekend|[这這本]?[个個]?[周週]末")
_FIRST_DAY = datetime(1970, 1, 3)  # Windows has no local time for earlier days
_compiled = cache(re.compile)


class PeriodPhrase(NamedTuple):
    first: int
    last: int
    """`text[first:last]` is the phrase, with its prepositions."""
    period: Period
    date_words: str
    """The name of the date, if the phrase has one: "march 3", but not "yesterday"."""
    is_due: bool
    """The same words also name a day that is coming soon."""
    is_ahead: bool
    """It names a time after today, as "next week" does."""
    translated_from: str = ""
    """The code of its language, unless that is English or Chinese."""


class _Mention(NamedTuple):
    first: int
    last: int
    span: Closed
    named: bool
    language: ModuleType


def find_periods(text: str, now: datetime, languages: Sequence[str] = ()) -> list[PeriodPhrase]:
    """The periods in lower-case `text`, in order. A naive `now` is in the machine's time zone.

    `languages` are those that it is in, besides English and Chinese.
    """
    phrases = [phrase for code in languages for phrase in _translated(text, now, code)]
    grammars = (english,) if text.isascii() or "ja" in languages else (english, chinese)
    others = [
        phrase
        for phrase in _by_grammar(text, now, grammars)
        if all(phrase.last <= taken.first or taken.last <= phrase.first for taken in phrases)
    ]
    return sorted(phrases + others)


def _translated(text: str, now: datetime, code: str) -> Iterator[PeriodPhrase]:
    from .translation import LANGUAGES, translations

    for first, last, wording in translations(text, code) if code in LANGUAGES else ():
        if phrase := _whole_in_english(wording, now):
            named = text[first:last] if phrase.date_words else ""
            yield phrase._replace(first=first, last=last, date_words=named, translated_from=code)


def _whole_in_english(wording: str, now: datetime) -> PeriodPhrase | None:
    found = _by_grammar(wording, now, (english,))
    return next((p for p in found if (p.first, p.last) == (0, len(wording))), None)


def _by_grammar(text: str, now: datetime, grammars: Sequence[ModuleType]) -> list[PeriodPhrase]:
    wall = now.replace(tzinfo=None)
    mentions: list[_Mention] = []
    for language in grammars:
        if language.HINT.search(text):
            for mention in _mentions(text, wall, language, language.RULES):
                if all(mention.last <= m.first or m.last <= mention.first for m in mentions):
                    mentions.append(mention)
    return [
        _phrase(text, mention, now)
        for mention in _join_ranges(text, sorted(mentions), wall)
        if not mention.named or mention.span.start.year >= EARLIEST_YEAR
    ]


def whole_phrase(text: str, now: datetime) -> Period | None:
    """The period that all of lower-case `text` names, as an argument does."""
    wall = now.replace(tzinfo=None)
    for language in (english, chinese):
        for mention in _mentions(text, wall, language, language.RULES + language.BARE_RULES):
            if (mention.first, mention.last) == (0, len(text)):
                return _period(mention.span.start, mention.span.end, now)
    phrases = find_periods(text, now)
    return next((p.period for p in phrases if (p.first, p.last) == (0, len(text))), None)


def _mentions(
    text: str, wall: datetime, language: ModuleType, rules: Iterable[Rule]
) -> Iterator[_Mention]:
    for rule in rules:
        for found in islice(_compiled(rule.pattern).finditer(text), _MENTIONS_PER_RULE):
            if span := _read(rule, found, wall):
                yield _Mention(found.start(), found.end(), span, rule.named, language)


def _read(rule: Rule, found: re.Match[str], wall: datetime) -> Closed | None:
    try:
        span = rule.read(found, wall)
    except (ValueError, OverflowError):  # such as February 30
        return None
    return span if span and 1000 <= span.start.year <= span.end.year < 3000 else None


def _join_ranges(text: str, mentions: list[_Mention], wall: datetime) -> Iterator[_Mention]:
    """Make "from March to May" one mention."""
    taken = 0
    for mention in mentions:
        if mention.first < taken:
            continue
        link = english.RANGE.match(text, mention.last) or chinese.RANGE.match(text, mention.last)
        if link:
            ends = [*mentions, *_mentions(text, wall, english, english.BARE_RULES)]
            if other := next((m for m in ends if m.first == link.end()), None):
                span = _between(mention, other, text, wall)
                mention = mention._replace(last=other.last, span=span)
        taken = mention.last
        yield mention


def _between(one: _Mention, other: _Mention, text: str, wall: datetime) -> Closed:
    (start, first_end), (last_start, end) = one.span, other.span
    first_words, last_words = text[one.first : one.last], text[other.first : other.last]
    # Each end was read alone, as the latest such date. Read it by the other end instead.
    if _BARE_WEEKDAY.fullmatch(last_words) and not one.named:
        while last_start - _WEEK >= start:
            last_start, end = last_start - _WEEK, end - _WEEK
    elif one.named and other.named:
        unit = "week" if first_words.endswith("day") else "year"
        if first_words.isascii() and first_words[-2:].isalpha() and first_words[:-2].isdigit():
            unit = "month"  # the 28th
        if not _HAS_YEAR.search(first_words):
            is_open = unit == "year" and start > last_start and not _HAS_YEAR.search(last_words)
            if is_open and shift(last_start, unit, 1) < wall + SOON:  # it is still going on
                return Closed(start, shift(end, unit, 1))
            while start > last_start:
                start = shift(start, unit, -1)
            return Closed(start, end)
        if not _HAS_YEAR.search(last_words):
            while shift(last_start, unit, -1) >= start:
                last_start, end = shift(last_start, unit, -1), shift(end, unit, -1)
    return Closed(min(start, last_start), max(first_end, end))


def _phrase(text: str, mention: _Mention, now: datetime) -> PeriodPhrase:
    # Digits are read by the English rules, whichever language is around them.
    reach = max(0, mention.first - _LEAD_CHARS)
    leads = [language.LEAD.search(text, reach, mention.first) for language in (english, chinese)]
    trails = [language.TRAIL.match(text, mention.last) for language in (english, chinese)]
    around = [found for found in leads + trails if found]
    said = {name for found in around for name, words in found.groupdict().items() if words}
    start, end = _narrowed(mention.span, said)
    if "window" in said:
        # What happened in "the week before May 3" was often told on May 3.
        period = _period(start - _WEEK, end, now)
    elif "since" in said:
        period = _period(start, None, now)
    elif "after" in said:
        period = _period(end, None, now)
    elif "before" in said:
        period = _period(None, start, now)
    else:
        period = _period(None if "until" in said else start, end, now)
    first = min(found.start() for found in around)
    return PeriodPhrase(
        first + (text[first] == " "),
        max(found.end() for found in around),
        period,
        text[mention.first : mention.last] if mention.named else "",
        _is_due(text[mention.first : mention.last], mention, now.replace(tzinfo=None)),
        mention.span.start >= whole("day", now.replace(tzinfo=None)).end,
    )


def _is_due(words: str, mention: _Mention, wall: datetime) -> bool:
    start, end = mention.span
    if _COMING_WEEKEND.fullmatch(words):
        return end <= wall
    is_yearless_day = mention.named and end - start <= _WEEK and not _HAS_YEAR.search(words)
    return is_yearless_day and wall < shift(start, "year", 1) < wall + SOON


def _narrowed(span: Closed, said: set[str]) -> Closed:
    """A first week or a second half is exact. "Early March" is not, and stays whole."""
    start, end = span
    half = timedelta(days=(end - start).days // 2)
    parts = {
        "first_half": Closed(start, start + half),
        "last_half": Closed(start + half, end),
        "first_week": Closed(start, start + _WEEK),
        "last_week": Closed(end - _WEEK, end),
    }
    if "its_week" in said and not half:
        return whole("week", start)
    return next((part for name, part in parts.items() if name in said and half), span)


def _period(start: datetime | None, end: datetime | None, now: datetime) -> Period:
    def seconds(side: datetime) -> float:
        return max(side, _FIRST_DAY).replace(tzinfo=now.tzinfo).timestamp()

    return Period(seconds(start) if start else -math.inf, seconds(end) if end else math.inf)
