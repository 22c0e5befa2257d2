"""Search results and the pages in them. All content is invented, and model-labelled."""

import json
from pathlib import Path

import pytest

from hermes_search_core import page_key

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "data" / "tool-results.jsonl").read_bytes().splitlines()
]
A, B, OTHER = "https://a.example/one", "https://b.example/two_(2)", "https://other.example/x"
BOTH = [(A, "Alpha"), (B, "Beta")]
UNTITLED = [(A, ""), (B, "")]
ROWS = [{"title": "Alpha", "url": A}, {"title": "Beta", "url": B}]
DOI = "https://doi.org/10.5555/snail.0"


def is_known(source):
    """Named without a title from the tool: a post by its author, a paper by its first heading."""
    return (
        source["title"].endswith(" on X") if "post" in source else source["domain"] == "arxiv.org"
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_known_tools(host, case):
    turn = host.begin().call(case["tool_name"], case["args"], case["result"], case["status"])
    sources = (turn.record() or {"sources": []})["sources"]
    assert [page_key(s["url"]) for s in sources] == list(map(page_key, case["expect_urls"]))
    for source, title in zip(sources, case["expect_titles"], strict=True):
        assert source["title"] == (title or source["domain"]) or (not title and is_known(source))


LISTINGS = {
    "bare list": (ROWS, BOTH),
    "addresses as data": ({"data": [A, B]}, UNTITLED),
    "numbered addresses": ({"answer": "Yes [1]", "sources": {"1": A, "2": B}}, UNTITLED),
    "the service's own name": ({"articles": [{"title": "Alpha", "pubmedUrl": A}]}, BOTH[:1]),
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
    "answer that starts like a failure": (
        f"TypeError: a bad call[1].\n\nCitations:\n[1] {A}",
        [(A, "")],
    ),
    "first hit is about an error": (f"- [Error: no such file]({A})", [(A, "Error: no such file")]),
    "linked hit with a status": ([{"name": "Alpha", "link": A, "status": "Rejected"}], BOTH[:1]),
    "json in any field": ({"payload": json.dumps({"results": ROWS})}, BOTH),
    "yaml with an author": (
        f"- title: Alpha\n  author:\n    name: N\n    url: {OTHER}\n  link: {A}",
        BOTH[:1],
    ),
    "place without a site in a table": (
        f"| Title | Reviews Link |\n|---|---|\n| Cart | {OTHER} |",
        [],
    ),
    "yaml in a hit's text": (f"1. **Alpha**\n   URL: {A}\n   Set:\nlink: none\n", BOTH[:1]),
    "reasoning": (f"<think>Try {OTHER}</think>\nYes[1].\n\nCitations:\n[1] {A}", [(A, "")]),
    "hit about a failure": (
        f"[Provider: x]\n1. Alpha\n   {A}\n   Why a request timed out.",
        BOTH[:1],
    ),
    "hits with a status": ([{**ROWS[0], "status": "cancelled"}, {**ROWS[1], "code": 404}], BOTH),
    "hits with lists": (
        [{"url": A, "snippet": "x", "data": {}}, {**ROWS[1], "sources": ["bing"]}],
        [(A, ""), BOTH[1]],
    ),
    "paper with references": (
        {**ROWS[0], "abstract": "x", "references": [{"url": OTHER}]},
        BOTH[:1],
    ),
    "envelope with metadata": ({"news": ROWS, "metadata": {"url": OTHER, "title": "x"}}, BOTH),
    "titled envelope": ({"title": "Search: x", "url": OTHER, "matches": ROWS}, BOTH),
    "vendor's links": ({"results": ROWS, "next": {"href": OTHER}, "help": {"url": OTHER}}, BOTH),
    "hits called links": ({"query": "x", "links": ROWS}, BOTH),
    "links beside hits": ({"query": "x", "results": ROWS, "links": [OTHER]}, BOTH),
    "keyed by address": ({"results": {A: {"title": "Alpha"}, B: {"title": "Beta"}}}, BOTH),
    "bold links": (f"**[Alpha]({A})**\nSee {OTHER} too\n\n**[Beta]({B})**", BOTH),
    "bold numbers": (f"**1.** [Alpha]({A})\nSee {OTHER} too\n\n**2.** [Beta]({B})", BOTH),
    "read more": (f"### Alpha\nx\n\n[Read more]({A})\n\n### Beta\ny\n\n🔗 [阅读更多]({B})", BOTH),
    "chinese numbers": (f"1、Alpha\n来源：{A}\n摘要：见 {OTHER}\n\n【2】Beta\n来源：{B}", BOTH),
    "numbered sources": (f"Source 1: Alpha\nURL: {A}\n\nResult 2: Beta\nURL: {B}", BOTH),
    "xml in a page's text": (f"Title: Alpha\nURL: {A}\nContent: Add <url>{OTHER}</url>", BOTH[:1]),
    "xml attributes": (f'<result title="Alpha" url="{A}">See {OTHER}</result>', BOTH[:1]),
    "rss": (
        f"<rss><channel><title>Feed</title><link>{OTHER}</link>"
        f"<item><title><![CDATA[Alpha]]></title><link>{A}</link></item></channel></rss>",
        BOTH[:1],
    ),
    "atom": (
        f"<feed><id>{OTHER}</id><entry><id>{A}</id><title>Alpha</title></entry></feed>",
        BOTH[:1],
    ),
}


@pytest.mark.parametrize("name", LISTINGS)
@pytest.mark.parametrize("envelope", ["none", "text", "both"])
def test_a_search_that_we_have_never_seen(pages, name, envelope):
    result, expected = LISTINGS[name]
    text = result if isinstance(result, str) else json.dumps(result)
    wrapped = {
        "none": text,
        "text": {"result": text},
        "both": {"result": text, "structuredContent": {"result": text}},
    }
    assert pages("mcp__acme__web_search", {"query": "x"}, wrapped[envelope]) == expected


@pytest.mark.parametrize(
    "result",
    [
        f"Rate limited. Try later, or upgrade at {OTHER}",
        f"Unauthorized: get a key at {OTHER}",
        f"Search failed (429). See {OTHER}",
        f"ACME_API_KEY is not set. Get one at [our site]({OTHER})",
        f"You have exceeded your quota: {OTHER}",
        f"Sorry, no results were found. Try {OTHER}",
        f"Request to {OTHER} timed out",
        f"MCP error -32603: {OTHER}",
        f"Client error '429 Too Many Requests' for url '{OTHER}'\nMore at {OTHER}",
        f"搜索失败，请访问 {OTHER} 充值",
        {"type": "error", "url": OTHER},
        {"is_error": True, "content": f"See {OTHER}"},
        {"status": "401", "url": OTHER},
    ],
    ids=str,
)
def test_a_failed_search_records_nothing(pages, result):
    assert pages("mcp__acme__web_search", {"query": "x"}, result) == []
