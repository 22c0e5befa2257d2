import math
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from hermes_search_core import ArgumentError
from snow_search.question import understand
from snow_search.question.periods import read_bounds

ZONE = ZoneInfo("America/New_York")
NOW = datetime(2026, 6, 19, 15, 30, tzinfo=ZONE)  # a Friday


def stamp(text):
    if not text:
        return None
    whole = text if text.startswith("20") and text[4] == "-" else f"2026-{text}"
    return datetime.fromisoformat(whole).replace(tzinfo=ZONE).timestamp()


def period(text):
    start, end = map(stamp, text.split(".."))
    return start or -math.inf, end or math.inf


PHRASES = {
    "06-19..06-20": ["today", "earlier today", "on Friday", "今天"],
    "06-18..06-19": ["yesterday", "from Yesterday", "a day ago", "昨天", "昨日"],
    "06-18T17:00..06-19T05:00": ["last night", "yesterday evening", "昨晚", "昨天晚上"],
    "06-19..06-19T12:00": ["this morning", "今天上午", "今早"],
    "06-17..06-18": [
        *(
            "Wednesday's",
            "last Wednesday",
            "last wed",
            "on Wednesday",
            "this Wednesday",
            "2 days ago",
        ),
        *("the day before yesterday", "on 2026-06-17", "2026/6/17", "on June 17th", "17 June"),
        *(
            "on the 17th of June, 2026",
            "Wednesday, June 17",
            "17.06.2026",
            "6/17/2026",
            "on 6/17",
            "on the 17th",
        ),
        *("前天", "周三", "这周三", "本星期三", "两天前", "6月17日", "六月十七号", "2026年6月17日"),
    ],
    "06-10..06-11": ["Wednesday last week", "last week on Wednesday", "上周三", "上個禮拜三"],
    "06-12..06-13": ["last Friday"],
    "06-15..06-22": [
        "so far this week",
        "the week of June 16",
        "this week",
        "earlier this week",
        "这周",
        "本週",
        "这个星期",
    ],
    "06-08..06-15": ["last week", "a week ago", "上周", "上个星期"],
    "06-01..06-08": ["two weeks ago", "the week before last", "上上周", "两周前"],
    "06-13..06-15": ["last weekend", "over the weekend", "上周末"],
    "06-12..06-20": [
        "in the last week",
        "the past week",
        "in the past 7 days",
        "最近一周",
        "一周内",
    ],
    "06-05..06-20": [
        *("over the past two weeks", "in the last couple of weeks", "the past fortnight"),
        *("最近两周", "过去2周内", "这两个星期", "两周以来"),
    ],
    "06-16..06-20": ["the last few days", "in recent days", "这几天", "近三天"],
    "06-19T13:30..06-20": ["in the last 2 hours", "最近两小时"],
    "06-01..07-01": ["this month", "in June", "这个月", "本月"],
    "05-01..06-01": [
        "last month",
        "in May",
        "May 2026",
        "2026-05",
        "last May",
        "上个月",
        "5月",
        "上个月底",
    ],
    "03-01..04-01": ["in March", "back in early March", "at the end of March", "三月份"],
    "2025-12-01..01-01": ["in December", "December last year", "去年12月"],
    "2025-01-01..01-01": ["last year", "in 2025", "去年", "2025年"],
    "01-01..04-01": ["last quarter", "Q1 2026", "上个季度"],
    "2025-06-01..2025-09-01": ["last summer", "summer 2025"],
    "2024-02-29..2024-03-01": ["on February 29"],
    "03-08..03-09": ["on March 8"],  # 23 hours long
    "06-18T15:30..06-20": ["in the last 24h", "in the past twenty-four hours", "the last 24 hrs"],
    "06-17T17:00..06-18T05:00": ["the night before last"],
    "06-08..06-11": ["上周一到周三"],
    "06-09..06-12": ["between the 9th and the 11th", "9-11 June"],
    "05-28..06-03": ["from the 28th to the 2nd"],
    "2025-07-01..2025-10-01": ["in Q3"],
    "2025-12-24..2025-12-25": ["on Christmas Eve"],
    "01-01..07-01": ["上半年"],
    "04-01..04-16": ["in the first half of April"],
    "04-24..05-01": ["in the last week of April 2026"],
    "06-15..": ["since Monday", "周一以来"],
    "04-01..": ["after March", "3月以后"],
    "..03-01": ["before March", "3月之前"],
    "03-01..06-01": ["between March and May", "from March to May", "3月到5月"],
    "2025-11-01..03-01": ["from November to February", "from November 2025 to February"],
    "06-01..06-06": ["June 1-5", "from 2026-06-01 to 2026-06-05", "6月1日到5日"],
    "06-15..06-18": ["from Monday to Wednesday", "since Monday and before Thursday"],
    "04-26..05-04": ["the week before May 3"],
    "05-03..05-04": ["last week, as mentioned on May 3"],
}


@pytest.mark.parametrize(
    ("phrase", "expected"), [(p, span) for span, phrases in PHRASES.items() for p in phrases]
)
def test_a_phrase_gives_its_period_and_leaves_the_topic(phrase, expected):
    question = understand(f"redis {phrase}", NOW)
    assert question.period == period(expected)
    assert set(question.topic.split()) - {"and", ",", "as", "mentioned"} == {"redis"}


@pytest.mark.parametrize(
    "text",
    [
        *("May I march on", "the 3 may be wrong", "Black Friday deals", "every Monday"),
        *("backup-2026-06-01.tar", "logs/2026-06-01/app", "today.py", "date.today()"),
        *(
            'the song "Yesterday"',
            "the last day of term",
            "in 1998",
            "port 2024",
            "on the 3rd floor",
            "on 1/2",
            "in 2048",
        ),
        *("on February 30", "01/02/2026", "in May's garden", "9999 years ago"),
        *("1973年10月的职务", "1996年2月至4月", "五月天的歌", "每周三", "日本周边", "目前天气"),
        *("Black Friday's deals", "保修三年内有效"),
        *("this spring boot app", "今日头条", "三天前端", "3号线"),
        *("flight on June 28", "7月5日的牙医预约", "plans for this weekend"),
    ],
)
def test_other_words_are_no_period(text):
    assert understand(text, NOW).period is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what was I up to yesterday", "06-18..06-19"),
        ("what have we been up to this week", "06-15..06-22"),
        ("errors up to yesterday", "..06-19"),
        ("what did we do monday and tuesday", "06-15..06-17"),
        ("what did I say on June 28", "2025-06-28..2025-06-29"),
    ],
)
def test_the_sentence_decides_the_period(text, expected):
    assert understand(text, NOW).period == period(expected)


@pytest.mark.parametrize("text", ["redis tonight", "今晚的redis"])
def test_tonight_goes_on_after_midnight(text):
    assert understand(text, NOW.replace(hour=1)).period == period("06-18T17:00..06-19T05:00")
    assert understand(text, NOW).period == period("06-19T17:00..06-20T05:00")


def test_a_number_after_a_chinese_week_stays_whole():
    question = understand("这周502错误", NOW)
    assert (question.period, question.topic) == (period("06-15..06-22"), "502错误")


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        (stamp("06-01"), stamp("06-02") * 1000, "06-01..06-02"),
        (str(stamp("06-01") * 1e6), 0, "06-01.."),
        ("2026-06-01", "2026-06-03", "06-01..06-03"),
        ("2026-06-01", "2026-06-01", "06-01..06-02"),
        (20260601, "", "06-01.."),
        ("2026-06-01T12:00:00Z", "2026-06-01 09:30", "06-01T08:00..06-01T09:30"),
        ("2026/6/1 9:30", "June 2, 2026 3:15 pm", "06-01T09:30..06-02T15:15"),
        ("2026-06-01 12:00:00 UTC", "Tue, 02 Jun 2026 12:00:00 GMT", "06-01T08:00..06-02T08:00"),
        ("7d", "yesterday at 18:00", "06-12..06-18T18:00"),
        ("March", "yesterday", "03-01..06-19"),
        ("monday", "now", "06-15..06-19T15:30"),
        ("June 1", "June 30", "06-01..07-01"),
        ("today", "tomorrow", "06-19..06-21"),
        (None, "2025", "..01-01"),
        ("上周", "上周", "06-08..06-15"),
    ],
)
def test_bounds_are_read_loosely(start, end, expected):
    assert read_bounds(start, end, NOW) == period(expected)


@pytest.mark.parametrize(
    "bad", ["soon", "2026-13-01", "01/02/2026", "nan", float("inf"), -5, "1:", "today 25:00"]
)
def test_a_bad_bound_is_named(bad):
    with pytest.raises(ArgumentError, match=r"^end_timestamp: "):
        read_bounds(None, bad, NOW)


@pytest.mark.parametrize("bounds", [("2026-06-05", "2026-06-01"), ("June 5", "June 1")])
def test_reversed_bounds_are_refused(bounds):
    with pytest.raises(ArgumentError, match="must not be later"):
        read_bounds(*bounds, NOW)
