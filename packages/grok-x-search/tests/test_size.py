"""A result fits in Hermes's limit, and stays true when it is cut."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from .replies import annotation, marker, post, response, spans

LIMIT = 100_000


def test_a_result_that_fits_is_whole(gateway):
    result = gateway.ask(response("a" * 99_000, [post()]))
    assert "truncated" not in result
    assert spans(result) == [marker(post())]


def test_a_long_answer_keeps_its_start_and_all_its_sources(gateway, plugin):
    result = gateway.ask(response("First.", [post()], " word" * 50_000, [post(number=1)]))
    assert LIMIT - 1000 < len(plugin.text) <= LIMIT
    assert (result["truncated"], result["answer"][-1]) == (True, "…")
    assert spans(result) == [marker(post())]
    assert [c["url"] for c in result["citations"]] == [post(), post(number=1)]


def test_many_sources_leave_a_short_answer_whole(gateway, plugin):
    bare = [annotation(post(number=n), title="t" * 5000) for n in range(500)]
    result = gateway.ask(response("Short.", annotations=bare), query="q\x01" * LIMIT)
    assert len(plugin.text) <= LIMIT
    assert (result["answer"], result["truncated"]) == ("Short.", True)
    assert len(result["citations"]) > 50


@pytest.mark.parametrize("shift", range(0, 70, 3))
def test_no_stump_of_a_marker_is_left(gateway, shift):
    late = [[post(number=n)] for n in range(600)]
    result = gateway.ask(response("潮" * (49_940 + shift), *late))
    assert re.fullmatch(r"潮+(\[\[\d+]]\(\S+\))* …", result["answer"])


def test_a_link_backed_by_a_source_that_was_cut_is_not_called_unverified(gateway):
    bare = [annotation(post("i", n)) for n in range(3000)]
    result = gateway.ask(response(f"{post(number=2999)} {post(number=3000)}", annotations=bare))
    assert result["unverified_links"] == [post(number=3000)]


@pytest.mark.parametrize(
    "reply",
    [
        response("word " * 50_000, post("noisy_demo")),
        response("Yes.", citations=[*(post(number=n) for n in range(3000)), post("noisy_demo")]),
    ],
)
def test_a_conflict_beyond_the_cut_still_fails(gateway, reply):
    assert gateway.ask(reply, excluded_x_handles=["noisy_demo"])["error_type"] == "filter_violation"


@settings(max_examples=40)
@given(
    filler=st.text('a "\\\n\x01潮🌊', min_size=1, max_size=6),
    repeats=st.sampled_from([1, 20, 300]),
    count=st.integers(150, 1500),
    cited_every=st.integers(1, 5),
)
def test_any_cut_leaves_right_offsets_and_whole_links(
    gateway, plugin, filler, repeats, count, cited_every
):
    urls = [post(number=n) for n in range(min(count, 60_000 // repeats))]
    backed = set(urls[::cited_every])
    pieces = [p for url in urls for p in (filler * repeats, [url] if url in backed else f" {url} ")]
    result = gateway.ask(response(*pieces))
    assert len(plugin.text) <= LIMIT
    assert result["citations"]
    assert spans(result) == [marker(c["url"], c["title"]) for c in result["inline_citations"]]
    shown = re.findall(r"https:[^\s)]*", result["answer"])
    assert shown == urls[: len(shown)]
    assert result["unverified_links"] == [url for url in shown if url not in backed]
    is_whole = len(shown) == len(urls) and len(result["inline_citations"]) == len(backed)
    assert is_whole or result["truncated"]
