"""Fetch results and the pages in them. All content is invented, and model-labelled."""

import json

import pytest

from search_sources.capture import pages_of_call
from search_sources.settings import Settings

A, B, OTHER = "https://a.example/one", "https://b.example/two_(2)", "https://other.example/x"
BOTH = [(A, "Alpha"), (B, "Beta")]
UNTITLED = [(A, ""), (B, "")]
ROWS = [{"title": "Alpha", "url": A}, {"title": "Beta", "url": B}]
DOI = "https://doi.org/10.5555/snail.0"


BODY = f"Words. See [more]({OTHER}).\n\n1. Next\n{OTHER}\n\nTitle: Other\nURL: {OTHER}\n"
ONE_PAGE = {
    "markdown": (f"# Alpha\n\n{BODY}", "Alpha"),
    "plain": (BODY, ""),
    "underlined title": (f"Alpha\n=====\n\n{BODY}", "Alpha"),
    "about errors": ("Error handling in Go is explicit.", ""),
    "about timeouts": ("# Alpha\nWhy a request timed out.", "Alpha"),
    "raw json": (f"Not HTML.\nContents of {A}:\n" + json.dumps({"error": "x" * 99}), ""),
    "jina reader": (f"Title: Alpha\n\nURL Source: {A}\n\nMarkdown Content:\n{BODY}", "Alpha"),
    "html": (f'<html><head><title>Alpha</title></head><a href="{OTHER}">x</a></html>', "Alpha"),
    "html in json": ({"html": "<html><title>Alpha</title></html>", "status": 200}, "Alpha"),
    "redirect": ({"results": [{"url": OTHER, "title": "Alpha", "content": "x"}]}, "Alpha"),
    "extracted rows": ({"data": {"listings": [{"name": "Tent", "url": OTHER}]}}, ""),
    "extracted list": ({"data": [{"title": "Tent", "url": OTHER}, {"title": "x", "url": B}]}, ""),
    "a json document": ([{"title": "x", "url": u, "body": "y"} for u in (B, OTHER)], ""),
    "a list of links": ([{"url": OTHER}, {"url": B}], ""),
    "post with comments": (
        {"url": A, "title": "Alpha", "content": "x", "comments": [{"url": OTHER, "text": "y"}]},
        "Alpha",
    ),
    "not html": (f"Content type text/plain cannot be simplified.\nContents of {A}:\n{BODY}", ""),
    "page about errors": (
        {"url": A, "title": "Alpha", "content": "Error: x is a message"},
        "Alpha",
    ),
    "heading about errors": ("# Error: ENOENT explained\n\nWords.", "Error: ENOENT explained"),
    "long page about an error": ("Standard error: a measure of spread. " * 99, ""),
    "log file": (f"Contents of {A}:\nError: disk full\nmore", ""),
    "links only": ({"links": [OTHER], "metadata": {"sourceURL": A, "title": "Alpha"}}, "Alpha"),
    "preview": ({"data": {"preview": '{"title": "Alpha", "content": "cu'}, "truncated": True}, ""),
    "transcript": ({"transcript": [{"text": "Hello", "start": 0}]}, ""),
    "text parts": ({"content": [{"type": "text", "text": f"# Alpha\n{BODY}"}]}, "Alpha"),
}


@pytest.mark.parametrize("name", ONE_PAGE)
@pytest.mark.parametrize("in_envelope", [False, True])
def test_a_fetch_records_only_the_page_asked_for(pages, name, in_envelope):
    result, title = ONE_PAGE[name]
    if in_envelope:
        result = {"result": result if isinstance(result, str) else json.dumps(result)}
    assert pages("mcp__acme__fetch", {"url": A}, result) == [(A, title)]


@pytest.mark.parametrize(
    "result",
    [
        "",
        {},
        {"result": ""},
        {"results": []},
        {"result": "Detailed Results:"},
        "Extract error: no provider",
        f"[Provider: x]\n\n1. No title\n{A}\nError: timed out",
        {"result": f"Error fetching {A}: CRAWL_NOT_FOUND"},
        {"result": f"Failed to fetch {A} - status code 404"},
        {"result": "<error>No more content available.</error>"},
        {"result": "Error: Could not access the webpage (403)"},
        {"result": f"Contents of {A}:\n<error>Page failed to be simplified from HTML</error>"},
        {"result": "404 Not Found"},
        {"result": "抓取失败：超时"},
        {"result": f"Title: Gone\n\nURL Source: {A}\n\nWarning: Target URL returned error 404: x"},
        {"result": "Error: timed out", "structuredContent": {"result": "Error: timed out"}},
        {"success": False, "url": A},
        {"data": {"error": "blocked"}, "took": 3},
        {"markdown": "Gone", "metadata": {"sourceURL": A, "statusCode": 404}},
        {"results": [], "failed_results": [{"url": A, "error": "x"}]},
        {"url": A, "status": "Pending"},
        "Timeout after 30s",
        "getaddrinfo ENOTFOUND a.example",
        "Request failed with status code 403",
        "Blocked by robots.txt",
        "[ERROR] no route",
        "Page not found",
        "无法访问该网页",
        f"No content could be extracted from {A}",
        f"Title: Error\nURL: {A}\nContent:\n\n<error>Failed to retrieve the page</error>",
        {"url": A, "httpStatus": 500, "body": "x"},
        {"url": A, "errorMessage": "x"},
        {"url": A, "errors": ["x"]},
        {"url": A, "blocked": True, "content": ""},
        {"detail": "Not Found"},
        {"success": True, "id": "job-1", "url": "https://api.vendor.example/jobs/1"},
    ],
    ids=str,
)
def test_a_failed_or_unfinished_fetch_records_nothing(pages, result):
    assert pages("mcp__acme__fetch", {"url": A}, result) == []


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ({"results": [{**row, "content": "x"} for row in ROWS[::-1]]}, BOTH[::-1]),
        ({"results": [{**ROWS[0], "content": "x"}], "errors": [{"url": B}]}, BOTH[:1]),
        (
            {
                "results": [
                    {"url": OTHER, "title": "Alpha", "content": "x"},
                    {**ROWS[1], "text": "x"},
                ]
            },
            BOTH,
        ),
        ([{"value": {"url": A, "content": "x"}}, {"status": "rejected"}], UNTITLED[:1]),
        ({A: "Words.", B: "Error: timed out"}, UNTITLED[:1]),
        (f"# Alpha\nURL: {A}\n\n{BODY}\n# Beta\nURL: {B}\n\nWords.", BOTH),
        (f"# Alpha\nURL: {A}\n\nSee\n{B}\nfor more.", BOTH[:1]),
        (f"# (no title)\nURL: {A}\n\nTitle: x\n\n# Beta\nURL: {B}\n\nx", [(A, ""), BOTH[1]]),
        (f"url: {A}\ncontent: x\nurl: {B}\ntitle: Beta\ncontent: y", [(A, ""), BOTH[1]]),
        (f"Error reading {A}: HTTP 403\nurl: {B}\ntitle: Beta\ncontent: y", BOTH[1:]),
        (f"Error reading {A}: HTTP 403\nError reading {B}: HTTP 404", []),
        (f"## {A}\nWords.\n\n## {B}\nWords.", UNTITLED),
        ("One page.\n\n---\n\nAnother page.", UNTITLED),
    ],
    ids=str,
)
def test_a_fetch_of_several_pages(pages, result, expected):
    assert pages("mcp__acme__fetch", {"urls": [A, B]}, result) == expected


@pytest.mark.parametrize(
    "args",
    [
        {"url": "a.example/one"},
        {"urls": A},
        {"urls": json.dumps([A])},
        {"urls": [{"url": A}]},
        {"requests": [{"url": A}]},
        {"params": {"url": A}},
        {"website_url": A},
        {"input": A},
        json.dumps({"url": A}),
    ],
    ids=str,
)
def test_the_ways_to_ask_for_a_page(pages, args):
    assert pages("mcp__acme__fetch", args, BODY) == [(A, "")]


@pytest.mark.parametrize(
    ("tool", "args", "result", "expected"),
    [
        ("mcp__f__firecrawl_crawl", {"url": A}, {"success": True, "id": "c", "url": OTHER}, []),
        ("mcp__f__firecrawl_crawl", {"url": A}, f"Started crawl for {A} with job ID: c.", []),
        ("mcp__f__firecrawl_crawl", {"url": A}, {"status": "scraping", "data": []}, []),
        ("mcp__f__firecrawl_batch_scrape", {"urls": [A]}, "Batch operation queued with ID: b", []),
        ("mcp__f__firecrawl_check_crawl_status", {"id": "c"}, {"data": [], "next": OTHER}, []),
        (
            "mcp__t__tavily_crawl",
            {"url": A},
            f"Crawl Results:\nBase URL: {A}\n\nCrawled Pages:",
            [],
        ),
        ("search1api_crawl", {"url": A}, {"results": {"link": OTHER, "content": "x"}}, [(A, "")]),
        ("mcp__acme__crawl", {"url": A}, "- [Next](https://a.example/n) words\n", [(A, "")]),
        ("linkup_research", {"query": "x"}, {"id": "j", "next_step": f"Poll {OTHER}"}, []),
        ("markdown_new", {"operation": "file_convert", "source": "a.pdf"}, {"data": BODY}, []),
        ("markdown_new", {"operation": "file_convert", "source": A}, {"data": BODY}, [(A, "")]),
        ("markdown_new", {"operation": "search_extract"}, {"data": {"results": ROWS}}, BOTH),
        ("markdown_new", {"operation": "crawl_status"}, {"data": {"records": ROWS}}, []),
        ("markdown_new", {"operation": "crawl_download"}, {"data": {"pages": ROWS}}, BOTH),
        ("mcp__t__tavily_research", {"input": f"{OTHER} is it true?"}, f"No: {A}", [(A, "")]),
        ("mcp__exa__find_similar", {"url": OTHER}, {"results": ROWS}, BOTH),
        ("mcp__p__perplexity_ask", {}, f"- [Alpha]({A}) agrees with [Beta]({B}).", BOTH),
        ("openalex_get", {"id": "W1"}, {"record": {"title": "Alpha", "oa_url": A}}, BOTH[:1]),
        ("openalex_get", {"ids": [DOI]}, {"records": [{"title": "S", "doi": DOI}]}, [(DOI, "S")]),
        ("mcp__wikipedia__get_article", {"title": "Alpha"}, {**ROWS[0], "text": BODY}, BOTH[:1]),
        ("mcp__wikipedia__get_article", {"title": "Alpha"}, f"See [more]({OTHER}).", []),
        ("mcp__arxiv__read_paper", {"paper_id": "1"}, {"content": f"Code: {OTHER}"}, []),
    ],
)
def test_crawls_jobs_and_lookups(pages, tool, args, result, expected):
    assert pages(tool, args, result) == expected


@pytest.mark.parametrize(
    ("tool", "rows", "read"),
    [
        ("mcp__hn__fetch_top_stories", ROWS, False),
        ("mcp__wikipedia__read_article", ROWS[:1], True),
        ("mcp__f__firecrawl_check_crawl_status", ROWS, True),
        ("mcp__kagi__kagi_search_fetch", ROWS[:1], False),
    ],
)
def test_without_an_address_only_one_page_or_a_crawl_counts_as_read(tool, rows, read):
    assert {page.read for page in pages_of_call(tool, {}, rows, Settings())} == {read}
