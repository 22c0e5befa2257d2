"""Tool results and the pages in them. All content is invented, and model-labelled."""

import json
from pathlib import Path

import pytest

from hermes_search_core import page_key
from search_sources.capture import pages_of_call
from search_sources.settings import Settings

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "data" / "tool-results.jsonl").read_bytes().splitlines()
]
A, B, OTHER = "https://a.example/one", "https://b.example/two_(2)", "https://other.example/x"
BOTH = [(A, "Alpha"), (B, "Beta")]
UNTITLED = [(A, ""), (B, "")]
ROWS = [{"title": "Alpha", "url": A}, {"title": "Beta", "url": B}]
DOI = "https://doi.org/10.5555/snail.0"


def pages(tool, args, result):
    text = result if isinstance(result, str) else json.dumps(result)
    merged = {}
    for page in pages_of_call(tool, args, text, Settings()) or []:
        merged[page.url] = merged.get(page.url) or page.title
    return list(merged.items())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_known_tools(host, case):
    turn = host.begin().call(case["tool_name"], case["args"], case["result"], case["status"])
    sources = (turn.record() or {"sources": []})["sources"]
    assert [page_key(s["url"]) for s in sources] == list(map(page_key, case["expect_urls"]))
    for source, title in zip(sources, case["expect_titles"], strict=True):
        assert source["title"] == (title or source["domain"])


LISTINGS = {
    "bare list": (ROWS, BOTH),
    "href": ([{"title": "Alpha", "href": A, "body": f"See {OTHER}"}], BOTH[:1]),
    "capitals": ({"Results": [{"Title": "Alpha", "URL": A}]}, BOTH[:1]),
    "bing": (
        {"webPages": {"webSearchUrl": OTHER, "value": [{"id": OTHER, "name": "Alpha", "url": A}]}},
        BOTH[:1],
    ),
    "google": (
        {
            "url": {"type": "application/json", "template": OTHER},
            "items": [{"title": "Alpha", "link": A, "pagemap": {"tags": [{"url": OTHER}]}}],
        },
        BOTH[:1],
    ),
    "serp extras": (
        {
            "search_metadata": {"id": OTHER},
            "ads": [{"title": "Buy", "link": OTHER}],
            "organic_results": [{**ROWS[0], "sitelinks": [{"title": "x", "link": OTHER}]}],
            "related_searches": [{"query": "x", "link": OTHER}],
            "related_questions": [{"question": "x", "serpapi_link": OTHER}],
            "serpapi_pagination": {"next_link": OTHER, "link": OTHER},
        },
        BOTH[:1],
    ),
    "flights": ({"best_flights": [{"airline_logo": OTHER, "price": 9}]}, []),
    "hotels": ({"properties": [{"name": "Alpha", "link": A, "images": [OTHER]}]}, BOTH[:1]),
    "only api links": ({"properties": [{"name": "Inn", "serpapi_details_link": OTHER}]}, []),
    "envelope with its own url": ({"url": OTHER, "results": ROWS}, BOTH),
    "envelope with no hits": ({"url": OTHER, "results": []}, []),
    "grounding": ({"groundingChunks": [{"web": {"uri": A, "title": "Alpha"}}]}, BOTH[:1]),
    "annotations": (
        {"content": [{"type": "output_text", "text": "Yes.", "annotations": ROWS}]},
        BOTH,
    ),
    "id is the address": ({"results": [{"id": A, "title": "Alpha"}]}, BOTH[:1]),
    "doi": ({"results": [{"id": "W1", "doi": "10.5555/snail.0", "title": "S"}]}, [(DOI, "S")]),
    "doi before id": ({"results": [{"id": OTHER, "doi": DOI, "title": "S"}]}, [(DOI, "S")]),
    "crossref": (
        {"message": {"items": [{"DOI": "10.5555/snail.0", "title": ["S"]}]}},
        [(DOI, "S")],
    ),
    "work without an address": ({"results": [{"id": "W1", "title": "S"}]}, []),
    "authors are not pages": (
        {"results": [{"title": "S", "authors": [{"name": "N", "id": OTHER}]}]},
        [],
    ),
    "hit without an address": ({"results": [{"title": "S", "content": f"See {OTHER}"}]}, []),
    "ids one level down": (
        {"articles": [{"title": "S", "identifiers": {"doi": "10.5555/snail.0"}}]},
        [(DOI, "S")],
    ),
    "listed but not scraped": ([{**ROWS[0], "metadata": {"statusCode": 403}}], BOTH[:1]),
    "place without a site": ([{"title": "Cart", "reviews_link": OTHER}], []),
    "data with its sources": ({"data": {"name": "Acme", "website": OTHER}, "sources": ROWS}, BOTH),
    "url line in a numbered hit": (
        f"1. **Alpha**\n   URL: {A}\n   Words.\nURL: {OTHER}\n\n2. **Beta**\n   URL: {B}",
        BOTH,
    ),
    "answer about failure": (f"Heart failure: see [Alpha]({A}).", BOTH[:1]),
    "long failure": (f"Search error: 502 from {OTHER} " + "x" * 3_000, []),
    "other url name": ({"papers": [{"title": "Alpha", "pdf_url": A}]}, BOTH[:1]),
    "citations as strings": ({"answer": "Yes.", "citations": [A, B]}, UNTITLED),
    "titles arrive later": ({"citations": [A, B], "search_results": ROWS}, BOTH),
    "answer with links": ({"answer": f"Yes, says [Alpha]({A}) and {B}."}, [BOTH[0], (B, "")]),
    "titled report": ({"data": {"title": "T", "report": f"As [Alpha]({A}) says."}}, BOTH[:1]),
    "unverified x links": (
        {"answer": OTHER, "citations": [], "inline_citations": [], "unverified_links": [OTHER]},
        [],
    ),
    "keyed by query": ({"tides": ROWS[:1], "moon": ROWS[1:]}, BOTH),
    "one batch entry failed": ([{"error": f"See {OTHER}"}, {"results": ROWS}], BOTH),
    "empty error": ({"error": None, "errors": [], "results": ROWS}, BOTH),
    "inner failure": ({"ok": False, "message": f"Upgrade at {OTHER}"}, []),
    "only a note": ({"results": [], "message": f"Upgrade at {OTHER}"}, []),
    "text parts": ({"content": [{"type": "text", "text": json.dumps(row)} for row in ROWS]}, BOTH),
    "resource links": (
        {"content": [{"type": "resource_link", "uri": A, "name": "Alpha"}]},
        BOTH[:1],
    ),
    "pictures": ([{"url": "https://img.example/a.JPG", "title": "Pic"}, ROWS[0]], BOTH[:1]),
    "private hosts": (
        [{"url": f"http://{h}/"} for h in ("10.0.0.1", "nas", "[::1]", "a.local")],
        [],
    ),
    "indented objects": ("\n".join(json.dumps(row, indent=2) for row in ROWS), BOTH),
    "line before json lines": ("Summarizer key: k\n" + "\n".join(map(json.dumps, ROWS)), BOTH),
    "json key before json lines": (
        'Summarizer key: {"query": "x"}\n' + "\n".join(map(json.dumps, ROWS)),
        BOTH,
    ),
    "one bad json line": (
        f'{{"url": "cut\n{json.dumps(ROWS[0])}\n{json.dumps({"url": B})}',
        [BOTH[0], (B, "")],
    ),
    "fenced json": (f"Here you are:\n```json\n{json.dumps(ROWS, indent=1)}\n```", BOTH),
    "json and a long note": (f"Results:\n{json.dumps(ROWS)}\n" + "Cite your sources. " * 30, BOTH),
    "cut json": (json.dumps({"results": [*ROWS, {"title": "x", "url": OTHER}]})[:-9], BOTH),
    "python literal": (repr(ROWS), BOTH),
    "byte order mark": ("\ufeff" + json.dumps(ROWS), BOTH),
    "wrapped for the model": (
        f'<untrusted_tool_result source="x">\nCareful.\n\n'
        f"{json.dumps(ROWS)}\n</untrusted_tool_result>",
        BOTH,
    ),
    "yaml": (f"title: Alpha\nurl: {A}\nsnippet: See {OTHER}\ntitle: 'Beta'\nurl: {B}\n", BOTH),
    "yaml list": (f"results:\n  - url: {A}\n    title: Alpha\n  - url: {B}\n    title: Beta", BOTH),
    "yaml folded": (
        f"title: >-\n  Al\n  pha\nurl: >-\n  {A}\ntitle: Be\n  ta\nurl: '{B}'\n",
        [(A, "Al pha"), (B, "Be ta")],
    ),
    "yaml without one title": (f"title: Alpha\nurl: {A}\nurl: {B}\nsnippet: x", [BOTH[0], (B, "")]),
    "blocks with crlf": (f"Title: Alpha\r\nURL: {A}\r\n\r\nTitle: Beta\r\nURL: {B}\r\n", BOTH),
    "url last": (
        f"Title: Alpha\nDescription: x\nURL: {A}\n\nTitle: Beta\nDescription: y\nURL: {B}",
        BOTH,
    ),
    "url line in a page's text": (
        f"Title: Alpha\nURL: {A}\nContent: x\nURL: {OTHER}\n\nTitle: Beta\nURL: {B}",
        BOTH,
    ),
    "references in a page's text": (
        f"Title: N/A\nURL: {A}\nText: x\nReferences\n1. {OTHER}\n\n---\n\nTitle: Beta\nURL: {B}",
        [(A, ""), BOTH[1]],
    ),
    "images heading in a page's text": (
        f"Title: Alpha\nURL: {A}\nContent: x\nImages:\nmore\n\nTitle: Beta\nURL: {B}",
        BOTH,
    ),
    "bold labels": (f"**Title:** Alpha\n**URL:** {A}\n\n**Title**: Beta\n**URL**: <{B}>", BOTH),
    "jina search": (
        f"[1] Title: Alpha\n[1] URL Source: {A}\n[2] Title: Beta\n[2] URL Source: {B}",
        BOTH,
    ),
    "chinese labels": (f"标题：Alpha\n链接：{A}\n摘要：见{OTHER}\n\n标题：Beta\n链接：{B}", BOTH),
    "duckduckgo": (
        f"Found 2:\n\n1. Alpha\n   URL: {A}\n   Summary: {OTHER}\n\n2. Beta\n   URL: {B}\n",
        BOTH,
    ),
    "title with a colon": (f"1. Tides: a guide\n   URL: {A}\n", [(A, "Tides: a guide")]),
    "title that says error": (f"1. Error: no such file\n   URL: {A}", [(A, "Error: no such file")]),
    "heading and fields": (
        f"## Alpha\n- **Author:** N\n- **Link:** {A}\n\n## Beta\n\n- **Link:** {B}",
        BOTH,
    ),
    "context7": (f"### Alpha\n\nSource: {A}\n\nSee {OTHER}\n\n### Beta\n\nSource: {B}\n", BOTH),
    "paper with a doi": ("Title: S\nDOI: 10.5555/snail.0\n", [(DOI, "S")]),
    "xml": (f"<result><url>{A}</url><title>Alpha</title><text>{OTHER}</text></result>", BOTH[:1]),
    "kagi": (
        f"-----\nResults for 'x':\n-----\n1: Alpha\n{A}\n"
        f"Published Date: N/A\n{OTHER} x\n\n2: Beta\n{B}",
        BOTH,
    ),
    "title over address": (f"Alpha\n{A}\nSee {OTHER}.\n\nBeta\n{B}\nMore.", BOTH),
    "snippet over address": (f"1. Alpha\n   Words.\n   {A}\n2. Beta\n   Words.\n   {B}", BOTH),
    "address as a snippet": (f"1. Alpha\n   {A}\n   {OTHER}\n\n2. Beta\n   {B}", BOTH),
    "provider's answer": (f"[Provider: x]\nAnswer: see {OTHER}\n\n1. Alpha\n   {A}\n", BOTH[:1]),
    "research mode": (
        f"[Provider: r]\nExtracted source summaries:\n1. {B}\n   See {OTHER}\n\n"
        f"1. Alpha\n   {A}\n   x\n\n2. Beta\n   {B}\n",
        BOTH[::-1],
    ),
    "markdown list": (f"- [Alpha]({A}) - see [x]({OTHER})\n  - {OTHER}\n- **[Beta]({B})**", BOTH),
    "linked headings": (f"### 1. [Alpha]({A})\nSee {OTHER}\n\n### 2. [Beta]({B})\n", BOTH),
    "headings with bullets": (f"## [Alpha]({A})\n- see [x]({OTHER}) too\n## [Beta]({B})", BOTH),
    "title and address": (f"1. Alpha - {A}\n2. Beta ({B})", BOTH),
    "address and title": (f"[1] {A} - Alpha\n[2] {B} Beta", BOTH),
    "only addresses": (f"{A}\n{B}\n", UNTITLED),
    "table with a link column": (
        f"| Title | Snippet | Link |\n|---|:-:|---|\n| Alpha | {OTHER} | {A} |\n"
        f"| Beta | | [go]({B}) |",
        BOTH,
    ),
    "table without pages": (f"| Price | Thumbnail |\n|---|---|\n| 9 | {OTHER} |", []),
    "front matter only": (f"---\nengine: flights\njson_endpoint: {OTHER}\n---\n\nNo flights.", []),
    "prose": (f"It rose ([Alpha]({A})).\n- It fell, per [Beta]({B}) again.", BOTH),
    "sources section": (f"Yes [1][2].\n\n## Sources\n1. [Alpha]({A})\n2. Beta: {B}", BOTH),
    "footnotes": (f"Yes[^1] and [so][2].\n\n[^1]: {A}\n[2]: {B}", UNTITLED),
    "code and pictures": (f"Run `curl {OTHER}`. ![x]({OTHER}) See {A}", [(A, "")]),
    "html": (f'<!DOCTYPE html><html><a href="{OTHER}">{OTHER}</a></html>', []),
    "html fragment": (f'<section><a href="{OTHER}">{OTHER}</a></section>', []),
    "text failure": (f"Error: 429. Upgrade at {OTHER}", []),
    "api failure": (f"Tavily API error: see {OTHER}", []),
    "nothing found": (f"No results found for {OTHER}", []),
}


@pytest.mark.parametrize("name", LISTINGS)
@pytest.mark.parametrize("envelope", ["none", "text", "both"])
def test_a_search_that_we_have_never_seen(name, envelope):
    result, expected = LISTINGS[name]
    text = result if isinstance(result, str) else json.dumps(result)
    wrapped = {
        "none": text,
        "text": {"result": text},
        "both": {"result": text, "structuredContent": {"result": text}},
    }
    assert pages("mcp__acme__web_search", {"query": "x"}, wrapped[envelope]) == expected


BODY = f"Words. See [more]({OTHER}).\n\n1. Next\n{OTHER}\n\nTitle: Other\nURL: {OTHER}\n"
ONE_PAGE = {
    "markdown": (f"# Alpha\n\n{BODY}", "Alpha"),
    "plain": (BODY, ""),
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
def test_a_fetch_records_only_the_page_asked_for(name, in_envelope):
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
        {"success": True, "id": "job-1", "url": "https://api.vendor.example/jobs/1"},
    ],
    ids=str,
)
def test_a_failed_or_unfinished_fetch_records_nothing(result):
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
def test_a_fetch_of_several_pages(result, expected):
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
def test_the_ways_to_ask_for_a_page(args):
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
def test_crawls_jobs_and_lookups(tool, args, result, expected):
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
