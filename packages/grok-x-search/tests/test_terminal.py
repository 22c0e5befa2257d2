import json

import httpx
import pytest

from grok_x_search.cli import main

from .replies import BILLED, GOOD, annotation, post, response


@pytest.fixture
def command(capsys, gateway):
    def run(*words, reply=BILLED):
        gateway.serve(reply)
        return main(list(words)), *capsys.readouterr()

    return run


def test_a_search_is_shown_with_numbered_sources_and_its_cost(command, gateway):
    first, second, invented = post(), post("i", at="2025-01-01T09:00:00"), post(number=7)
    reply = BILLED | response(
        *("[red]Back\x1b[2J.", [second], " Steady.", [first], f" See {invented}"),
        citations=[first],
        annotations=[annotation("https://site.example/")],
    )
    words = ["Is it", "--from", "2026-03", "--handle", "@tidelab_demo, nasa", "back?", "--images"]
    status, out, err = command(*words, reply=reply)
    assert (status, err) == (0, "Searching X from 2026-03-01...\n")
    assert out.splitlines()[:-1] == [
        f"[red]Back.[2] Steady.[1] See {invented}",
        "",
        "Sources",
        f"[1] {first}  @tidelab_demo  2026-03-04",
        f"[2] {second}  2025-01-01  outside the dates asked for",
        "",
        "No citation backs these links, so they may be invented:",
        invented,
        "",
    ]
    assert out.endswith(" s, cost $0.0503, 12 posts billed, 1 profile billed\n")
    assert gateway.sent["input"][0]["content"].startswith("Is it back?")
    assert gateway.sent["tools"][0] == {
        "type": "x_search",
        "allowed_x_handles": ["tidelab_demo", "nasa"],
        "from_date": "2026-03-01",
        "enable_image_understanding": True,
    }


def test_json_is_what_the_model_gets(command, gateway):
    assert json.loads(command("tide gauge", "--json")[1]) == gateway.ask(BILLED)


def test_an_answer_without_citations_says_so(command):
    assert "unsourced" in command("tides", reply=response("From memory."))[1]


def test_a_failure_exits_with_one_and_says_if_it_was_billed(command):
    status, out, err = command("tides", "--exclude", "tidelab_demo")
    assert (status, out) == (1, "")
    assert "--exclude rules out" in err
    assert "$0.0503" in err
    status, out, _ = command("tides", "--json", reply=httpx.Response(402))
    assert (status, json.loads(out)["error_type"]) == (1, "quota")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "Ask something"),
        (["search"], "Ask something"),
        ([" "], "the question: must not be blank"),
        (["tides", "--from", "soon"], "--from: "),
        (["tides", "--from", "today", "--to", "last year"], "must not be after --to"),
        (["tides", "--handle", ""], "--handle: "),
        (["tides", "--handle", "a", "--exclude", "b"], "--handle and --exclude"),
        (["tides", "--live"], "goes with doctor"),
        (["tides", "--days", "3"], "use --from"),
        (["usage", "--days", "0"], "--days must"),
        (["usage", "7"], "takes --days"),
        (["doctor", "live"], "search doctor live"),
        (["usage", "--from", "today"], "search usage"),
        (["docter"], "search docter"),
        (["help"], "search help"),
    ],
)
def test_bad_input_spends_nothing(command, gateway, words, cause):
    status, _, err = command(*words)
    assert (status, gateway.count) == (2, 0)
    assert cause in err


@pytest.mark.parametrize(
    ("words", "asked"),
    [
        (["search", "doctor"], "doctor"),
        (["usage", "of", "AI"], "usage of AI"),
        (["--", "--force"], "--force"),
    ],
)
def test_words_that_look_like_a_command_can_be_searched_for(command, gateway, words, asked):
    assert command(*words, reply=GOOD)[0] == 0
    assert gateway.sent["input"][0]["content"] == asked


def test_usage_tells_of_a_mistyped_limit(command, plugin):
    plugin.configure(daily_limit_usd="$2")
    assert "until the daily limit is mended" in command("usage")[1]
