"""What a window needs beyond one search: other readings, other zones, and the whole span."""

import json
import time
from datetime import timedelta, timezone

import pytest

DAY = 86_400


@pytest.mark.parametrize(
    ("question", "reading", "read"),
    [
        ("what did I say about otters?", "role", lambda a: a.question.role),
        ("when did we first mention otters?", "order", lambda a: a.question.order),
        ("otters yesterday", "period", lambda a: a.period),
        ("which command fed the otters?", "kind", lambda a: a.request.wants.kind),
        ("where did we leave off?", "intent", lambda a: not a.question.has_topic),
    ],
)
def test_one_reading_can_be_turned_down(plain, question, reading, read):
    plain.talk("zoo", "We mention otters.", "Otters were fed.")
    assert read(plain.search(question))
    assert not read(plain.search(question, ignore=[reading]))


def test_the_other_readings_stay(plain):
    plain.talk("zoo", "Otters hold hands.", "Otters do.")
    answer = plain.search("what did I say about otters yesterday?", ignore=["period"])
    assert (answer.question.role, answer.total) == ("user", 1)


def test_yesterday_is_that_of_the_zone(plain):
    zones = [timezone(timedelta(hours=hours)) for hours in (0, 5.75)]
    starts = [plain.recall.in_zone(zone).search("otters yesterday").period.start for zone in zones]
    assert [start % DAY for start in starts] == [0, DAY - 5.75 * 3600]


def test_times_ever_reach_beyond_the_period(chats):
    then = [time.time() - days * DAY for days in (90, 40)]
    for at in then:
        chats.say(f"chat-{at}", "Otters again.", at=at)
    chats.say("other", "Herons.", at=then[0] + DAY)
    answer = chats.search("otters yesterday")
    assert chats.recall.times(answer) == []
    assert chats.recall.times_ever(answer) == pytest.approx(then)
    assert len(chats.recall.times_ever(chats.search(""))) == 3


def test_platforms_are_listed_and_named_in_hits(plain):
    plain.begin("phone", "telegram")
    plain.begin("silent", "discord")
    plain.say("phone", "Otters.")
    plain.say("desk", "Herons.")
    assert plain.recall.platforms() == ["cli", "telegram"]
    assert plain.search("otters").hits[0].document.platform == "telegram"


def test_a_reading_by_call_parts_the_words_from_each_call(plain):
    calls = [
        {"id": "a", "function": {"name": "terminal", "arguments": '{"command": "make"}'}},
        {"id": "b", "function": {"name": "read_file", "arguments": '{"path": "Makefile"}'}},
    ]
    first = plain.say("build", "Let me look.", "assistant", tool_calls=json.dumps(calls))
    documents = [hit.document for hit in plain.recall.read(first, by_call=True).hits]
    assert [(each.ref, each.kind, each.text) for each in documents] == [
        (first, "", "Let me look."),
        (first, "command", "make"),
        (first, "file", "Makefile"),
    ]
