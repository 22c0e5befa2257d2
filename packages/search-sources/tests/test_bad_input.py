import json

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from hermes_search_core import code_spans, page_key, printable
from search_sources import store
from search_sources.capture import pages_of_call
from search_sources.hooks.directive import without_directives
from search_sources.record.text import clean_snippet, clean_title
from search_sources.settings import Settings

A = "https://a.example/page"
URLS = [A, "https://b.example/Bore_(tide)", "http://c.example/潮汐?x=1", "https://d.example/"]
seeded = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)

urls = st.sampled_from(URLS)
templates = st.sampled_from(
    [
        *("{}", "URL: {}", "  url: {}", "url: >-\n  {}", "1. {}", "- [T]({}) x", "[2] {}", "## {}"),
        *("| T | {} |", "Error reading {} : x", "Contents of {} :", "<url>{}</url>", "See {} too"),
        '{{"url": "{}", "title": "T"}}',
    ]
)
noise = st.sampled_from(
    [
        *("", "Title: T", "title: '", "title:", "URL:", "Content: x", "1. T", "# T", "---", "```"),
        *("Sources:", "Images:", "| Title | Link |", "|---|---|", "Error: x", "{", '["', "{'", "-"),
    ]
)
any_text = st.text(st.characters(codec=None), max_size=12)
texts = st.lists(st.builds(str.format, templates, urls) | noise | any_text, max_size=12).map(
    "\n".join
)
names = st.sampled_from(
    [
        *("url", "link", "id", "doi", "title", "content", "text", "results", "result", "data"),
        *("citations", "metadata", "error", "status", "type", "answer", "errors", "calls", "name"),
        *("index", "response", "arguments", "query", "messages", "urls", "params", A),
    ]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | urls | texts,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(names, inner, max_size=5)
        | inner.map(json.dumps)
    ),
    max_leaves=12,
)
tools = st.sampled_from(
    ["web_search", "web_extract", "perplexity_ask", "tavily_crawl", "tool_call", "markdown_new"]
)


@seeded
@given(tools, st.dictionaries(names, values, max_size=2) | values, values | texts)
def test_nothing_raises_and_every_url_came_from_the_call(tool, args, result):
    call = json.dumps([args, result])
    given = {page_key(url) for url in URLS if url.split("/")[2] in call}
    for page in pages_of_call(tool, args, result, Settings()) or []:
        assert page_key(page.url) in given
        assert printable(page.title + page.snippet) == page.title + page.snippet


@seeded
@given(st.lists(urls, min_size=1, max_size=3), values | texts)
def test_a_fetch_records_only_what_it_asked_for(asked, result):
    pages = pages_of_call("web_extract", {"urls": asked}, result, Settings())
    assert {page.key for page in pages} <= set(map(page_key, asked))


@seeded
@given(st.lists(st.sampled_from(["word", " ", "\n", "\n\n", "好", ". ::search-sources{n='1'}"])))
def test_removing_directives_removes_only_them_and_space(parts):
    reply = "".join(["Start", *parts]).replace("\n ", "\n")
    words = reply.replace("::search-sources{n='1'}", "")
    assume(not code_spans(reply))
    assert "".join(without_directives(reply).split()) == "".join(words.split())


@seeded
@given(
    st.lists(st.sampled_from(['"', "*", " ", "茶", "a", "-", "。", "ｶ", "\0"]) | any_text).map(
        "".join
    )
)
def test_no_search_is_a_syntax_error(query):
    assert store.search(query[:1_000], 5) == []


@pytest.mark.parametrize("depth", [101, 100_000])
@pytest.mark.parametrize("tool", ["web_search", "web_extract"])
def test_a_result_that_is_too_deep_is_skipped_with_a_log_line(host, caplog, tool, depth):
    result = '{"data":' * depth + json.dumps({"url": A, "content": "x"}) + "}" * depth
    assert host.begin().call(tool, {"url": A}, result).urls() == []
    assert "levels deep" in caplog.text


@pytest.mark.parametrize("tool", ["web_search", "web_extract"])
def test_a_result_within_the_depth_limit_is_read(host, tool):
    result = '{"data":' * 98 + json.dumps({"url": A, "content": "x"}) + "}" * 98
    assert host.begin().call(tool, {"url": A}, result).urls() == [A]


def test_a_result_that_is_too_large_is_not_read(host, caplog):
    huge = json.dumps([{"url": URLS[1], "content": "x" * 10_000_000}])
    turn = host.begin().call("web_search", {}, huge).call("web_extract", {"urls": [A]}, huge)
    assert turn.urls() == [A]
    assert "over 10 MB" in caplog.text


@pytest.mark.parametrize("filler", ["\n", " \r\n", "word\n"])
def test_pages_are_found_across_millions_of_lines(host, caplog, filler):
    gap = "\n\n" + filler * (9_000_000 // len(filler)) + "\n\n"
    result = gap.join(f"Title: Page {n}\nURL: {url}\nContent: x" for n, url in enumerate(URLS[:2]))
    for tool, args in (("web_search", {}), ("web_extract", {"urls": URLS[:2]})):
        found = pages_of_call(tool, args, result, Settings())
        assert [(page.url, page.title) for page in found] == [(A, "Page 0"), (URLS[1], "Page 1")]
    assert "cut" not in caplog.text


@pytest.mark.parametrize(
    "result",
    [
        json.dumps([{"url": A}, *[0] * 200_000, {"url": URLS[1]}]),
        f"See {A} and " + "[ ] " * 500_000 + URLS[1],
        json.dumps([f"See {A}", *(f"{n}" + "\nword" * 10_000 for n in range(20))]),
    ],
    ids=["values", "markup", "lines in many texts"],
)
def test_a_result_with_too_many_parts_is_cut_with_a_log_line(host, caplog, result):
    assert host.begin().call("web_search", {}, result).urls() == [A]
    assert "and was cut" in caplog.text


def test_hooks_take_missing_odd_and_unknown_arguments(host):
    odd = dict.fromkeys(["session_id", "turn_id", "tool_name", "args", "result", "status"], 7)
    for hook in host.hooks.values():
        assert hook() is None
        assert hook(**odd, response_text=None, user_message=[1], a_future_one=True) is None
    assert host.record({"url": A, "title": "\ud800"}, session="\udc80")["total"] == 1


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("A <b>bold</b> &amp; &#x4e2d; one", "A bold & 中 one"),
        ("Vec<T> and the <table> element", "Vec<T> and the <table> element"),
        ("R&copy=2 \x1b[31mred\x07\u202e\r\nline", "R&copy=2 red line"),
        ("1984", "1984"),
        ("[12]", ""),
        ("x" * 999, "x" * 299 + "…"),
    ],
)
def test_titles_are_plain_text(written, title):
    assert clean_title(written) == title


def test_a_summary_is_prose_without_markdown():
    assert (
        clean_snippet(f"# Tides\n![x]({A}) **Twice** a [day]({URLS[1]}).") == "Tides Twice a day."
    )
