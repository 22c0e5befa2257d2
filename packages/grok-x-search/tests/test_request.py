import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import grok_x_search
from grok_x_search.arguments import schema

from .replies import GOOD, KEY, response

UNCITED = response("Nothing.")


def test_plain_request(gateway):
    gateway.ask(GOOD, query=' 潮位 "gauge"\n')
    assert gateway.sent == {
        "model": "grok-4.5",
        "input": [{"role": "user", "content": '潮位 "gauge"'}],
        "tools": [{"type": "x_search"}],
        "store": False,
        "stream": False,
    }
    assert gateway.route.calls.last.request.headers["Authorization"] == f"Bearer {KEY}"


def test_every_option_and_setting_is_sent(gateway, plugin):
    plugin.configure(model="grok-4.7", reasoning_effort=" High ", max_turns=3)
    options = {
        "excluded_x_handles": ["a", "b"],
        "from_date": "2026-03-01",
        "enable_image_understanding": True,
        "enable_video_understanding": True,
    }
    assert gateway.ask(GOOD, **options)["model"] == "grok-4.7"
    sent = gateway.sent
    assert sent["tools"] == [{"type": "x_search", **options}]
    assert (sent["model"], sent["reasoning"], sent["max_turns"]) == (
        "grok-4.7",
        {"effort": "high"},
        3,
    )
    assert (
        sent["input"][0]["content"] == "tide gauge\n\nDo not use or link posts written by: @a, @b."
    )


@pytest.mark.parametrize(
    ("asked", "sent"),
    [
        ("2024-02-28", "2024-02-29"),
        ("2025-02-28", "2025-03-01"),
        ("2025-12-31", "2026-01-01"),
        ("9999-12-31", None),
    ],
)
def test_to_date_includes_its_day(gateway, asked, sent):
    assert gateway.ask(GOOD, from_date="2024-02-28", to_date=asked)["success"]
    assert gateway.sent["tools"][0].get("to_date") == sent


@pytest.mark.parametrize(
    ("zone", "asked", "days"),
    [
        ("UTC", ("yesterday", "Yesterday"), ("2026-06-18", "2026-06-18")),
        ("UTC", ("last week", "last week"), ("2026-06-08", "2026-06-14")),
        ("UTC", ("3 days ago", None), ("2026-06-16", None)),
        ("UTC", ("since March", "2026-04"), ("2026-03-01", "2026-04-30")),
        ("UTC", (None, "before March"), (None, "2026-02-28")),
        ("UTC", ("上周", "昨天"), ("2026-06-08", "2026-06-18")),
        # It is still the evening of the 18th there.
        ("America/Los_Angeles", ("today", "today"), ("2026-06-18", "2026-06-19")),
        ("America/Los_Angeles", ("2026-06-18", "2026-06-18"), ("2026-06-18", "2026-06-18")),
    ],
)
def test_dates_take_everyday_phrases(gateway, monkeypatch, zone, asked, days):
    class Clock(datetime):
        @classmethod
        def now(cls, tz):
            return datetime(2026, 6, 19, 2, tzinfo=UTC).astimezone(tz)

    monkeypatch.setattr("grok_x_search.days.datetime", Clock)
    monkeypatch.setenv("HERMES_TIMEZONE", zone)
    result = gateway.ask(GOOD, from_date=asked[0], to_date=asked[1])
    assert (result.get("from_date"), result.get("to_date")) == days
    assert gateway.sent["tools"][0].get("from_date") == days[0]


def test_reasoning_can_be_turned_off(gateway, plugin):
    plugin.configure(reasoning_effort="none")
    gateway.ask(GOOD)
    assert gateway.sent["reasoning"] == {"effort": "none"}


def test_a_setting_allows_twenty_handles_and_tells_the_model(gateway, plugin):
    plugin.configure(max_handles=20)
    handles = [f"a{n}" for n in range(21)]
    assert gateway.ask(GOOD, excluded_x_handles=handles[:20])["success"]
    assert "at most 20" in gateway.ask(GOOD, excluded_x_handles=handles)["error"]
    assert (
        plugin.register().schema["parameters"]["properties"]["allowed_x_handles"]["maxItems"] == 20
    )


@pytest.mark.parametrize(
    "typed",
    [
        "Tide_Lab",
        " @Tide_Lab ",
        "＠Tide_Lab",
        "https://x.com/Tide_Lab",
        "x.com/Tide_Lab/",
        "https://x.com/@Tide_Lab",
        "http://www.twitter.com/Tide_Lab?s=21&t=abc",
        "https://mobile.twitter.com/Tide_Lab/with_replies",
    ],
)
def test_handles_as_people_type_them(gateway, typed):
    gateway.ask(UNCITED, allowed_x_handles=[typed, "tide_lab"])
    assert gateway.sent["tools"][0]["allowed_x_handles"] == ["Tide_Lab"]
    assert gateway.sent["input"][0]["content"].endswith("only posts written by: @Tide_Lab.")


def test_empty_options_are_no_filter(gateway):
    result = gateway.ask(UNCITED, allowed_x_handles=[], excluded_x_handles=None, to_date="")
    assert gateway.sent["tools"] == [{"type": "x_search"}]
    assert result["degraded"] is False


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("query", value) for value in (None, "", " \n", 7, ["a"])),
        *(
            ("allowed_x_handles", [value])
            for value in (
                *("", "@", "a b", "a,b", "a" * 16, "潮", "a\nb", 7, None),
                *("https://x.com/home", "https://x.com/a/status/20", "https://site.example/a"),
            )
        ),
        ("allowed_x_handles", "a"),
        ("excluded_x_handles", [f"a{n}" for n in range(11)]),
        *(
            ("to_date", value)
            for value in (
                "2026-3-1",
                "20260301",
                "03/01/2026",
                "soon",
                "since March",
                "2026-02-30",
                "2026-03-01T00:00",
                "２０２６-03-01",
                0,
            )
        ),
        ("from_date", str(datetime.now(UTC).date() + timedelta(days=2))),
        ("enable_image_understanding", "false"),
        ("enable_video_understanding", 1),
        ("allowed_handles", ["a"]),
    ],
)
def test_a_bad_argument_is_refused_by_name(gateway, name, value):
    result = gateway.ask(GOOD, **{name: value})
    assert (result["error_type"], gateway.count) == ("validation", 0)
    assert name in result["error"]
    assert (result["provider"], result["tool"]) == ("grok-responses", "grok_x_search")


@pytest.mark.parametrize(
    "pair",
    [
        {"allowed_x_handles": ["a"], "excluded_x_handles": ["b"]},
        {"from_date": "2026-03-02", "to_date": "2026-03-01"},
    ],
)
def test_arguments_that_conflict_are_both_named(gateway, pair):
    error = gateway.ask(GOOD, **pair)["error"]
    assert all(name in error for name in pair)
    assert gateway.count == 0


def test_half_an_emoji_in_the_query_is_still_searched(gateway):
    assert gateway.ask(GOOD, query="tide \ud83c")["query"] == "tide \ufffd"


def test_the_schema_file_is_fresh():
    saved = Path(grok_x_search.__file__).with_name("tool_schema.json").read_text(encoding="utf-8")
    assert saved == json.dumps(schema(), indent=2, ensure_ascii=False) + "\n"


def test_the_description_says_when_an_answer_is_backed(plugin):
    assert "citation-backed only when `degraded` is false" in plugin.tool.schema["description"]


def test_a_handle_copied_with_its_direction_marks(gateway):
    gateway.ask(GOOD, allowed_x_handles=["\u202a@tidelab_demo\u202c \u200e"])
    assert gateway.sent["tools"][0]["allowed_x_handles"] == ["tidelab_demo"]
