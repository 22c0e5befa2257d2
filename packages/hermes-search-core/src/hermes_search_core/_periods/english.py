"""English wordings of a period, and dates in digits. The patterns see lower-case text."""

import re
from collections.abc import Callable
from datetime import datetime

from . import spans
from .spans import Closed, Rule

Match = re.Match[str]

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_WEEKDAYS = "mon tue wed thu fri sat sun".split()  # noqa: SIM905
_NUMBER_WORDS = (  # noqa: SIM905
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
).split()
_NUMBERS = {word: n for n, word in enumerate(_NUMBER_WORDS, 1)} | {
    "twenty-four": 24, "twenty four": 24, "forty-eight": 48, "forty eight": 48,
    "twenty": 20, "thirty": 30, "sixty": 60, "ninety": 90, "a": 1, "an": 1,
}  # fmt: skip
_VAGUE = {"couple": 2, "few": 3, "several": 4}
_SHORT_UNITS = {"h": "hour", "d": "day", "w": "week"}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_WEEKDAY = r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_SHORT_WEEKDAY = (
    r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu|thurs|fri)"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_ORDINAL = r"(?P<day>\d\d?)(?:st|nd|rd|th)"
_YEAR = r"(?P<year>(?:19|20)\d\d|(?:last|this) year)"
_COUNT = (
    r"(?:a |\d\d?(?:-| or )|(?:one|two|three) or )?"
    rf"(?P<count>\d{{1,4}}|{'|'.join([*_NUMBERS, *_VAGUE])})(?: of)?"
)
_UNIT = r"(?P<unit>minute|hour|day|week|fortnight|month|quarter|year)s?"
_NEXT = "(?:next|(?:this|the) coming)"
_PART = r"(?: (?P<part>morning|afternoon|evening|night))?"
_AFTER_PREPOSITION = "(?:{})".format(
    "|".join(
        rf"(?<=\b{word} )"
        for word in ("in", "during", "since", "from", "until", "till", "before", "after",
                     "between", "through", "throughout", "early", "late", "mid")
    )
)  # fmt: skip

HINT = re.compile(
    r"\d|day|night|tomorrow|week|month|quarter|year|hour|minute|morning|afternoon|evening"
    r"|\b(?:last|this|on|next|coming) |spring|summer|autumn|fall|winter|christmas"
    rf"|\b(?:{'|'.join(_MONTHS)})"
)
"""Text without this has no period, which spares most queries the rules."""

# People seldom know the hour, so it is taken out and the day stays whole.
_HOUR = r"(?:at|around|about) (?:\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d|noon|midnight|lunch ?time)"

LEAD = re.compile(
    rf"(?:\b{_HOUR} )?"
    r"(?:\b(?P<window>(?:the |last |a )?(?:few )?(?:week(?:end)?|days?|night|\w+day) before)"
    r"|\b(?P<since>since|starting(?: from)?)|\b(?P<after>after)|\b(?P<before>before|prior to)"
    r"|\b(?P<until>until|till|as of|(?<!\bi )(?<!\bwe )(?<!you )(?<!been )(?<!g[eo]t )up to)"
    r"|\b(?:back |earlier |sometime )?(?:in|on|during|over|from|for|within|between|throughout|of"
    r"|around|at|earlier|so far))?"
    r" ?(?:\bthe )?(?:\b(?:beginning|start|middle|end|(?P<first_half>first half)"
    r"|(?P<last_half>(?:second|last) half)|(?P<first_week>first week)|(?P<last_week>last week)"
    r"|(?P<its_week>week)) of "
    r"|\b(?:early|late|mid)[ -])?$"
)
TRAIL = re.compile(rf"(?:'s\b| {_HOUR}\b| or (?:two|so)\b)?(?P<since> onwards?\b| on$)?")
RANGE = re.compile(r" ?(?:to|and|or|until|till|through|thru|[-–~]|\.\.) ?(?:the )?")


def _year(found: Match, now: datetime) -> int | None:
    year = found.groupdict().get("year")
    if year is None:
        return None
    return int(year) if year.isdigit() else now.year - year.startswith("last")


def _month(name: str) -> int:
    return int(name) if name.isdigit() else _MONTHS.index(name[:3]) + 1


def _count(word: str | None) -> int:
    return int(word) if word and word.isdigit() else (_NUMBERS | _VAGUE).get(word or "", 1)


def _part(found: Match, day: Closed) -> Closed:
    return spans.part_of_day(day, found["part"])


def _date(found: Match, now: datetime) -> Closed:
    day = found.groupdict().get("day")
    return spans.date(now, _year(found, now), _month(found["month"]), int(day) if day else None)


def _days(found: Match, now: datetime) -> Closed | None:
    first = _date(found, now).start
    end = spans.whole("day", first.replace(day=int(found["last"]))).end
    return Closed(first, end) if first < end else None


def _holiday(found: Match, now: datetime) -> Closed:
    eve, day = ((12, 24), (12, 25)) if found["christmas"] else ((12, 31), (1, 1))
    return spans.date(now, None, *(eve if found["eve"] else day))


def _quarter(found: Match, now: datetime) -> Closed:
    return spans.months(now, _year(found, now), int(found["quarter"]) * 3 - 2, 3)


def _slashed(found: Match, now: datetime) -> Closed | None:
    one, other = int(found[1]), int(found[2])
    if one != other and max(one, other) <= 12:
        return None  # 01/02/2026 is one date in London and another in New York
    return spans.date(now, _year(found, now), min(one, other), max(one, other))


def _day_of_month(found: Match, now: datetime) -> Closed:
    day = int(found["day"])
    return spans.whole("day", spans.whole("month", now, day > now.day).start.replace(day=day))


def _last_month_named(found: Match, now: datetime) -> Closed:
    month = _month(found["month"])
    if found["which"] == "this":
        return spans.date(now, now.year, month)
    return spans.date(now, now.year - (month >= now.month), month)


def _season(found: Match, now: datetime) -> Closed:
    season = spans.months(now, _year(found, now), _SEASONS[found["season"]], 3)
    if found[0].startswith("last") and season.end > now:
        return spans.months(now, season.start.year - 1, season.start.month, 3)
    return season


def _weekday_of_week(found: Match, now: datetime) -> Closed:
    number = _WEEKDAYS.index(found["weekday"][:3])
    return _part(found, spans.weekday(number, now, weeks_back=found["which"] == "last"))


def _weekday(found: Match, now: datetime) -> Closed:
    number = _WEEKDAYS.index(found["weekday"][:3])
    before_today = found[0].startswith(("last", "this past", "past", "previous"))
    return _part(found, spans.latest_weekday(number, now, before_today=before_today))


def _coming(found: Match, now: datetime) -> Closed:
    named = found.groupdict()
    if name := named.get("weekday"):
        number = _WEEKDAYS.index(name[:3])
        if "week" in found[0]:
            return spans.weekday(number, now, weeks_back=-1)
        return spans.whole("day", now, -((number - now.weekday()) % 7 or 7))
    if name := named.get("month"):
        return spans.date(now, now.year + (_month(name) <= now.month), _month(name))
    if named["count"]:
        tomorrow = spans.whole("day", now).end
        return Closed(tomorrow, spans.shift(tomorrow, named["unit"], _count(named["count"])))
    if named["unit"] is None:
        return spans.weekend(spans.shift(now, "week", 1 + (now.weekday() < 5)), before_this=False)
    return spans.whole(named["unit"], now, -1)


def _days_back(back: int) -> Callable[[Match, datetime], Closed]:
    return lambda found, now: spans.days_back(back, found["part"], now)


def _rule(
    pattern: str, read: Callable[[Match, datetime], Closed | None], *, named: bool = False
) -> Rule:
    # A date inside a path, a file name or a version is part of that name.
    alone = rf"(?<![a-z0-9_/\\@#=-])(?<![a-z0-9]\.)(?:{pattern})(?![a-z0-9_/\\@(]|[.-][a-z0-9])"
    return Rule(alone, read, named)


# Of two rules that match the same words, the earlier one wins.
RULES = (
    _rule(
        rf"(?:the )?(?P<after>day after )?tomorrow{_PART}",
        lambda found, now: _part(found, spans.whole("day", now, -2 if found["after"] else -1)),
    ),
    _rule(rf"{_WEEKDAY},? (?:of )?next week", _coming),
    _rule(rf"(?:next week(?:'s|,| on)?|{_NEXT}) {_WEEKDAY}", _coming),
    _rule(rf"{_NEXT} {_MONTH}(?<!may)", _coming),
    _rule(rf"{_NEXT} (?:weekend|(?:{_COUNT} )?(?!day\b){_UNIT})(?! of\b)", _coming),
    _rule(
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:[t ]\d\d:\d\d(?::\d\d)?z?)?",
        _date,
        named=True,
    ),
    _rule(r"(?P<year>20\d\d)-(?P<month>\d\d)", _date, named=True),
    _rule(r"(\d\d?)[/.](\d\d?)[/.](?P<year>20\d\d)", _slashed, named=True),
    _rule(r"(?:(?<=\bon )|(?<=since )|(?<=we do ))(\d\d?)/(\d\d?)", _slashed, named=True),
    _rule(
        rf"{_DAY} ?(?:[-–]|to) ?(?P<last>\d\d?)(?:st|nd|rd|th)? (?:of )?{_MONTH}(?:,? {_YEAR})?",
        _days,
        named=True,
    ),
    _rule(
        rf"{_MONTH} {_DAY} ?(?:[-–]|to|and) ?(?P<last>\d\d?)(?:st|nd|rd|th)?(?:,? {_YEAR})?",
        _days,
        named=True,
    ),
    _rule(
        rf"(?:{_WEEKDAY},? )?{_MONTH}\.? (?:the )?{_DAY}(?:(?:, ?| ){_YEAR})?", _date, named=True
    ),
    _rule(
        rf"{_DAY} (?:of )?{_MONTH}(?! (?:be|have|not)\b)(?:(?:, ?| ){_YEAR})?", _date, named=True
    ),
    _rule(
        rf"(?:(?<=\bon the )|(?<=since the )|(?<=between the )|(?<=from the )){_ORDINAL}"
        r"(?! (?!(?:and|to) the \d)\w)",
        _day_of_month,
        named=True,
    ),
    _rule(
        r"(?:(?<=\b(?:on|at) )|(?<=\b(?:since|after) )|(?<=\bbefore ))"
        r"(?:(?P<christmas>christmas)|new year(?:'?s)?)(?: (?P<eve>eve)| day|(?! \w))",
        _holiday,
        named=True,
    ),
    _rule(rf"{_MONTH},? (?:of )?{_YEAR}", _date, named=True),
    _rule(rf"(?P<which>last|this past|this) {_MONTH}(?<!this may)", _last_month_named, named=True),
    _rule(rf"{_AFTER_PREPOSITION}{_MONTH}(?!')", _date, named=True),
    _rule(rf"(?:early|mid|late)-{_MONTH}(?:,? {_YEAR})?", _date, named=True),
    _rule(
        rf"(?:(?<=start of )|(?<=end of )|(?<=beginning of )|(?<=middle of )"
        rf"|(?<=half of )|(?<=week of )){_MONTH}",
        _date,
        named=True,
    ),
    _rule(rf"q(?P<quarter>[1-4]),? (?:of )?{_YEAR}", _quarter, named=True),
    _rule(rf"{_AFTER_PREPOSITION}q(?P<quarter>[1-4])(?! \w)", _quarter, named=True),
    _rule(rf"(?P<season>{'|'.join(_SEASONS)}) (?:of )?{_YEAR}", _season, named=True),
    _rule(
        rf"(?:last|this|(?<=over )the|(?<=during )the) (?P<season>{'|'.join(_SEASONS)})(?! boot)",
        _season,
        named=True,
    ),
    _rule(
        rf"{_AFTER_PREPOSITION}(?P<year>20\d\d)(?! ?(?:ms|bytes|[kmg]b|px|tokens|rows|lines)\b)",
        lambda found, now: (
            spans.months(now, int(found["year"]), 1, 12) if int(found["year"]) <= now.year else None
        ),
        named=True,
    ),
    _rule(rf"(?:the )?day before yesterday{_PART}", _days_back(2)),
    _rule(r"the (?P<part>night) before last", _days_back(2)),
    _rule(r"a week ago today", lambda _, now: spans.whole("day", now, 7)),
    _rule(r"half an hour ago", lambda _, now: spans.ago("minute", 30, now)),
    _rule(rf"(?:yesterday|last(?= night)){_PART}", _days_back(1)),
    _rule(r"today|(?:this |to(?=night))(?P<part>morning|afternoon|evening|night)", _days_back(0)),
    _rule(rf"{_WEEKDAY}{_PART},? (?:of )?(?P<which>last|this) week", _weekday_of_week),
    _rule(rf"(?P<which>last|this) week(?:'s|,| on)? {_WEEKDAY}{_PART}", _weekday_of_week),
    _rule(rf"(?:last|this past|this|past|previous) {_SHORT_WEEKDAY}{_PART}", _weekday),
    _rule(rf"(?:(?<=\bon )|{_AFTER_PREPOSITION}){_WEEKDAY}{_PART}", _weekday, named=True),
    _rule(
        rf"(?<!black )(?<!good )(?<!cyber )(?<!next ){_WEEKDAY}{_PART}(?='s\b)",
        _weekday,
        named=True,
    ),
    _rule(
        r"(?:(?<=about )|(?<=discuss )|(?<=\bdo )|(?<=\bsay )|(?<=said )|(?<=ed )|(?<=up to ))"
        rf"{_WEEKDAY}{_PART}(?=\W*$| (?:and|or|to) \w+day\b)",
        _weekday,
        named=True,
    ),
    _rule(
        r"(?:last|this past|this|(?<=over )the|(?<=at )the|(?<=on )the|(?<=during )the) weekend",
        lambda found, now: spans.weekend(now, before_this="ast" in found[0]),
    ),
    _rule(
        r"the (?P<unit>week|month|year) before last",
        lambda found, now: spans.whole(found["unit"], now, 2),
    ),
    _rule(
        rf"(?:(?:the |this |these )?(?:past|last|previous|recent) {_COUNT} ?"
        rf"|(?:the |this |these )?past |(?<=[nr] )the last |recent ){_UNIT}(?! of\b)",
        lambda found, now: spans.past(
            found["unit"], _count(found["count"] or ("few" if found[0][-1] == "s" else "")), now
        ),
    ),
    _rule(
        r"(?:the )?(?:past|last) (\d{1,4}) ?([hdw])",
        lambda found, now: spans.past(_SHORT_UNITS[found[2]], int(found[1]), now),
    ),
    _rule(
        rf"{_COUNT} {_UNIT} (?:ago|back)",
        lambda found, now: spans.ago(
            found["unit"], _count(found["count"]), now, roughly=found["count"] in _VAGUE
        ),
    ),
    _rule(
        r"(?:the )?(?P<which>this|current|last|previous) (?P<unit>week|month|quarter|year)"
        r"(?! of\b)",
        lambda found, now: spans.whole(found["unit"], now, found["which"] in ("last", "previous")),
    ),
    _rule(
        r"(?:(?<=recap )|(?<=summari[sz]e )|(?<=sum up )|(?<=how was )|(?<=summary of )"
        r"|(?<=recap of )|(?<=start of )|(?<=beginning of ))"
        r"(?:my|our|the) (?P<unit>day|week|month|year)(?=\W*$)",
        lambda found, now: spans.whole(found["unit"], now),
    ),
    _rule(r"the other day", lambda _, now: spans.ago("day", 4, now, roughly=True)),
)

# These give a month or weekday with nothing around it, as an argument or a range's end may.
BARE_RULES = (
    _rule(_MONTH, _date, named=True),
    _rule(_ORDINAL, _day_of_month, named=True),
    _rule(rf"{_SHORT_WEEKDAY}{_PART}", _weekday, named=True),
    _rule(r"(20\d\d)", lambda found, now: spans.months(now, int(found[1]), 1, 12), named=True),
    _rule(
        r"-?(\d{1,4}) ?([hdw])",
        lambda found, now: spans.past(_SHORT_UNITS[found[2]], int(found[1]), now),
    ),
    _rule(r"now", lambda _, now: Closed(now, now)),
)
