"""Chinese wordings of a period, in simplified and traditional characters."""

import re
from collections.abc import Callable
from datetime import datetime

from . import spans
from .spans import Closed, Rule

Match = re.Match[str]

_DIGITS = dict(zip("〇一二三四五六七八九", range(10), strict=True)) | {"零": 0, "两": 2, "兩": 2}
_UNITS = {
    "分": "minute", "小": "hour", "钟": "hour", "鐘": "hour", "天": "day", "日": "day",
    "周": "week", "週": "week", "星": "week", "礼": "week", "禮": "week",
    "月": "month", "季": "quarter", "年": "year",
}  # fmt: skip
_DAYS_BACK = {"今": 0, "昨": 1, "前": 2, "大前": 3}
_PARTS = {"早": "morning", "上": "morning", "凌": "morning", "中": "noon", "下": "afternoon"}

_NUMERALS = "0-9〇零一二两兩三四五六七八九十"
_NUMBER = rf"[{_NUMERALS}]{{1,3}}"
_COUNT = rf"(?P<count>{_NUMBER}|[几幾半])[个個]?"
_WEEK = r"(?:[周週]|星期|[礼禮]拜)"
_UNIT = rf"(?P<unit>分[钟鐘]|小[时時]|[钟鐘][头頭]|天|日|{_WEEK}|月|季度|年)"
_WHICH = r"(?P<which>上上|(?<![加以马馬晚早网網线線])上|[这這]|(?<![日版基成根脚腳文])本)一?[个個]?"
_PART = r"(?P<part>早上|早晨|上午|凌晨|中午|下午|傍晚|晚上|夜[里裡])?"
_YEAR = r"(?:(?P<year>\d{4}|[〇零一二三四五六七八九]{4}) ?年|(?P<years_back>[今去前])年)"
_WEEKDAY = r"(?P<weekday>[一二三四五六日天]|[1-7](?![\d.]))(?![次共直起些般个個志誌程气氣])"
# 五月 is a month in 五月的会议, but not in the band 五月天.
_AFTER_A_MONTH = r"(?:$|\W|[a-z的我你咱时時里裡到至和以之间間期聊讨討谈談说說做都有在提那发發])"

HINT = re.compile("[天日号號周週月年晚早午期拜时時钟鐘季夜]")
LEAD = re.compile(r"(?P<since>自从|自從)?(?P<until>截至|截止到?|直到)?[在于於从從]?$")
TRAIL = re.compile(
    r"(?:(?P<since>以[来來]|至今|到[现現]在)|(?P<after>[之以][后後])|(?P<before>[之以]前)"
    r"|(?P<until>[为為]止)|[之以]?[内內]|期[间間]|之[间間]|[里裡]|的[时時]候)?"
)
RANGE = re.compile(r" ?[到至和~～—-] ?")


def _number(text: str) -> int:
    if "十" in text:
        tens, _, ones = text.partition("十")
        return _number(tens or "一") * 10 + _number(ones or "零")
    return int("".join(str(_DIGITS.get(digit, digit)) for digit in text))


def _year(found: Match, now: datetime) -> int | None:
    if found["years_back"]:
        return now.year - "今去前".index(found["years_back"])
    return _number(found["year"]) if found["year"] else None


def _back(found: Match) -> int:
    return found["which"].count("上")


def _part_name(words: str | None) -> str | None:
    return _PARTS.get(words[0], "evening") if words else None


def _part(day: Closed, words: str | None) -> Closed:
    return spans.part_of_day(day, _part_name(words))


def _date(found: Match, now: datetime) -> Closed | None:
    is_bare = found[0] == f"{found['month']}月" and not found["month"].isdigit()
    if is_bare and not re.match(_AFTER_A_MONTH, found.string[found.end() : found.end() + 1]):
        return None
    day = _number(found["day"]) if found["day"] else None
    date = spans.date(now, _year(found, now), _number(found["month"]), day)
    if found["last"]:
        last = spans.whole("day", date.start.replace(day=_number(found["last"])))
        return Closed(date.start, max(date.end, last.end))
    return date


def _day_of_month(found: Match, now: datetime) -> Closed:
    day = _number(found["day"])
    back = _back(found) if found.groupdict().get("which") else day > now.day
    return spans.whole("day", spans.whole("month", now, back).start.replace(day=day))


def _half_year(found: Match, now: datetime) -> Closed:
    return spans.months(now, _year(found, now), 1 if found["half"] == "上" else 7, 6)


def _weekday(found: Match, now: datetime) -> Closed:
    number = 6 if found["weekday"] in "日天" else _number(found["weekday"]) - 1
    if found["which"]:
        return _part(spans.weekday(number, now, weeks_back=_back(found)), found["part"])
    return _part(spans.latest_weekday(number, now, before_today=False), found["part"])


def _amount(found: Match) -> tuple[str, int]:
    unit, count = _UNITS[found["unit"][0]], found["count"]
    if count == "半":
        halves = {"year": ("month", 6), "month": ("day", 15), "hour": ("minute", 30)}
        return halves.get(unit, (unit, 1))
    return unit, 3 if count in "几幾" else _number(count)


def _rule(
    pattern: str, read: Callable[[Match, datetime], Closed | None], *, named: bool = False
) -> Rule:
    return Rule(pattern, read, named)


# Of two rules that match the same words, the earlier one wins.
RULES = (
    _rule(
        rf"(?P<day>(?<![说說证證表聪聰])明|(?<![之以然最先])[后後])(?:天{_PART}|(?<=明)[早晚])",
        lambda found, now: spans.whole("day", now, -1 if found["day"] == "明" else -2),
    ),
    _rule(
        rf"(?<![一看查找搜以之上线線结結])下[个個]?(?:(?P<week>{_WEEK})(?:{_WEEKDAY}|末)?|月(?:{_NUMBER}[日号號])?)",
        lambda found, now: spans.whole("week" if found["week"] else "month", now, -1),
    ),
    _rule(
        rf"(?<![{_NUMERALS}年]){_YEAR}? ?(?P<month>{_NUMBER}) ?月份?"
        rf"(?: ?(?P<day>{_NUMBER}) ?(?:[日号號]?[到至~-](?P<last>{_NUMBER}))?[日号號]"
        r"|[初底末]|[上中下]旬)?",
        _date,
        named=True,
    ),
    _rule(rf"{_YEAR}?(?P<half>[上下])半年", _half_year, named=True),
    _rule(
        rf"(?<![\d之以目提此]){_YEAR}(?:年?[初底末](?![层層下]))?",
        lambda found, now: spans.months(now, _year(found, now), 1, 12),
        named=True,
    ),
    _rule(rf"{_WHICH}月(?P<day>{_NUMBER})[日号號]", _day_of_month),
    # 3号 is a day before a word of talking, and not in 3号线.
    _rule(
        rf"(?<![{_NUMERALS}月])(?P<day>{_NUMBER})[号號](?:那天|(?=(?:我[们們]|咱[们們]?)?都?聊))",
        _day_of_month,
    ),
    _rule(
        r"^(?P<unit>[月年])初(?=我|咱|聊|[说說讨討])",
        lambda found, now: spans.whole(_UNITS[found["unit"]], now),
    ),
    _rule(
        rf"(?:最近|[过過]去的?|(?<![附将將接])近|[这這]|(?<![之以目提此])前){_COUNT}{_UNIT}",
        lambda found, now: (
            # 前两天 means "the other day" as often as "the last two days".
            spans.past("day", 7, now)
            if re.fullmatch("前[两兩几幾]天", found[0])
            else spans.past(*_amount(found), now)
        ),
    ),
    _rule(
        rf"(?<![^\Wa-z我们們你在]){_COUNT}{_UNIT}(?:[之以]?[内內]|以[来來])",
        lambda found, now: spans.past(*_amount(found), now),
    ),
    _rule(
        rf"(?<![{_NUMERALS}]){_COUNT}{_UNIT}[之以]?前(?![端台])",
        lambda found, now: spans.ago(*_amount(found), now, roughly=found["count"] in "几幾"),
    ),
    _rule(
        rf"(?P<day>今|昨|大前|(?<![之以目提此])前)(?:[天日](?![头頭][条條]){_PART}|(?P<short>[早晚夜])上?)",
        lambda found, now: spans.days_back(
            _DAYS_BACK[found["day"]], _part_name(found["part"] or found["short"]), now
        ),
    ),
    _rule(
        rf"(?:{_WHICH})?(?<![每下]){_WEEK}末",
        lambda found, now: spans.weekend(now, before_this=found["which"] == "上"),
    ),
    _rule(rf"(?:{_WHICH})?(?<![每下一]){_WEEK}{_WEEKDAY}{_PART}", _weekday),
    _rule(
        rf"{_WHICH}(?P<unit>{_WEEK}(?![期年边邊围圍])|月(?:[初底末](?![层層下]))?|季度)",
        lambda found, now: spans.whole(_UNITS[found["unit"][0]], now, _back(found)),
    ),
)

BARE_RULES = ()
