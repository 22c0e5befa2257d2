import pytest

from .replies import annotation, marker, message, part, post, response, spans

LAB, PIER, ANONYMOUS = post(), post("pierwatch_demo", 1), post("i")
PIER_ID = PIER.rpartition("/")[2]


def cited(gateway, *urls, **arguments):
    return gateway.ask(response("Yes.", citations=list(urls)), **arguments)["citations"]


@pytest.mark.parametrize(
    "url",
    [
        "https://www.x.com/a/status/20",
        "https://www.twitter.com/a/status/20/photo/1",
        "https://x.com/a/status/20/video/1?s=20",
        "https://x.com/i/web/status/20",
    ],
)
def test_kept_forms(gateway, url):
    assert [(c["url"], c["post_id"]) for c in cited(gateway, url)] == [(url, "20")]


@pytest.mark.parametrize(
    "url",
    [
        "https://mobile.twitter.com/a/status/20",
        "https://notx.com/a/status/20",
        "https://x.com@site.example/a/status/20",
        "https://site.example\\@x.com/a/status/20",
        "https://site.example/https://x.com/a/status/20",
        "https://х.com/a/status/20",
        "https://me@x.com/a/status/20",
        "javascript:alert('https://x.com')",
        "//x.com/a/status/20",
        "https://x.com/a/status/2\n0",
        "https://x.com/a/status/20 and more words",
        "https://x.com/" + "a" * 3000,
        *("", None, 7, {"url": None}),
    ],
    ids=lambda url: str(url)[:50],
)
def test_dropped_forms(gateway, url):
    result = gateway.ask(response("Yes.", citations=[url], annotations=[annotation(url), url]))
    assert (result["citations"], result["inline_citations"]) == ([], [])


def test_a_citation_is_shown_as_it_was_judged(gateway):
    assert (
        cited(gateway, " HTTPS://X.com:443\\a/status/20")[0]["url"] == "https://x.com/a/status/20"
    )


def test_a_post_appears_once_with_all_that_is_known(gateway):
    titled = annotation(f"{LAB}/photo/1", title="1", source_title="Gauge repaired")
    listed = [{"url": ANONYMOUS, "title": ANONYMOUS}, LAB.replace("x.com", "twitter.com")]
    result = gateway.ask(
        response("A", [LAB], [PIER], [LAB], annotations=[titled], citations=listed)
    )
    assert [(c["url"], c["author"], c["title"]) for c in result["citations"]] == [
        (ANONYMOUS, "tidelab_demo", "Gauge repaired"),
        (PIER, "pierwatch_demo", ""),
    ]
    assert len(result["inline_citations"]) == 4


@pytest.mark.parametrize(
    ("path", "facts"),
    [
        (
            "i/status/1212092628029698048",
            {"post_id": "1212092628029698048", "posted_at": "2019-12-31T19:26:16Z"},
        ),
        ("a/status/29700859247", {"post_id": "29700859247", "author": "a"}),
        ("i/user/1212092628029698048", {}),
        ("a", {}),
    ],
)
def test_only_what_the_url_shows_is_claimed(gateway, path, facts):
    url = f"https://x.com/{path}"
    assert cited(gateway, url) == [{"url": url, "title": "", **facts}]


@pytest.mark.parametrize(
    ("url", "is_outside"),
    [
        (post(at="2026-02-28T23:59:59.999"), True),
        (post(at="2026-03-01T00:00:00"), None),
        (post(at="2026-03-08T23:59:59.999"), None),
        (post(at="2026-03-09T00:00:00"), True),
        ("https://x.com/a/status/20", True),
    ],
)
def test_a_post_outside_the_dates_is_flagged(gateway, url, is_outside):
    (entry,) = cited(gateway, url, from_date="2026-03-01", to_date="2026-03-08")
    assert entry.get("outside_date_range") is is_outside


@pytest.mark.parametrize("url", [post(at="2070-01-01"), "https://x.com/a/status/" + "9" * 20])
def test_an_id_from_the_future_is_flagged(gateway, url):
    (entry,) = cited(gateway, url)
    assert (entry["future_id"], "outside_date_range" in entry) == (True, False)


def test_traces_and_other_annotations_are_not_citations(gateway):
    reply = response("Yes.", annotations=[{"type": "file_citation", "url": LAB}])
    reply["output"] += [
        {"type": "x_search_call", "action": {"sources": [{"type": "url", "url": PIER}]}},
        {"type": "custom_tool_call", "name": "x_thread_fetch", "input": f'{{"url": "{PIER}"}}'},
    ]
    result = gateway.ask(
        reply, to_date="2026-03-08", from_date="2026-03-01", allowed_x_handles=["a"]
    )
    assert (result["citations"], result["degraded"]) == ([], True)
    assert result["degraded_reason"] == (
        "no citations returned despite filters: allowed_x_handles, from_date, to_date"
    )


def test_offsets_follow_trimmed_and_joined_parts(gateway):
    output = [
        message(part("\n  First!", [LAB], "  "), part(" ")),
        message(part("\t第二。", [PIER], " Again.", [LAB])),
    ]
    result = gateway.ask({"output": output})
    assert spans(result) == [marker(LAB), marker(PIER), marker(LAB, 2)]
    assert result["unverified_links"] == []


@pytest.mark.parametrize(("encoding", "width"), [("utf-16-le", 2), ("utf-8", 1)])
def test_offsets_in_other_units_are_repaired(gateway, encoding, width):
    text = part("🌊🌊 One.", [LAB], " 🌊 Two.", [LAB])
    right = [(a["start_index"], a["end_index"]) for a in text["annotations"]]
    for entry in text["annotations"]:
        for name in ("start_index", "end_index"):
            entry[name] = len(text["text"][: entry[name]].encode(encoding)) // width
    inline = gateway.ask({"output": [message(text)]})["inline_citations"]
    assert [(c["start_index"], c["end_index"]) for c in inline] == right


def test_the_annotated_one_of_two_markers_is_chosen(gateway):
    result = gateway.ask(response(marker(LAB, 9), " and ", [LAB]))
    assert spans(result) == [marker(LAB)]


@pytest.mark.parametrize(("start", "end"), [(0, 0), (0, 4), (-9, 2), (50, 90), ("0", "4"), (4, 0)])
def test_a_span_without_its_link_is_dropped(gateway, start, end):
    entry = annotation(LAB, start_index=start, end_index=end)
    assert gateway.ask(response("Yes, it is.", annotations=[entry]))["inline_citations"] == [
        {"url": LAB, "title": "", "start_index": None, "end_index": None}
    ]


def test_links_that_no_citation_backs(gateway):
    text = (
        f"Backed: {LAB}. Not: {PIER}, [again]({PIER}/photo/1), https://x.com/someone and "
        "https://news.example/a (https://news.example/a#top), https://x.com.example/a/status/20"
    )
    result = gateway.ask(response(text, annotations=[annotation(ANONYMOUS)]))
    assert result["unverified_links"] == [PIER, "https://x.com/someone"]
    assert result["external_link_count"] == 2
    assert [(c["url"], c.get("author")) for c in result["citations"]] == [(ANONYMOUS, None)]


WAYS_TO_NAME_A_POST = [
    f"See {PIER}.",
    f"见{PIER}。",
    f"Wow!{marker(PIER)}",
    f"Wow![post]({PIER})",
    f"`{PIER}`",
    f"see{PIER}",
    PIER.replace("status", "article"),
    f"{PIER}'s thread",
    f"Done...x.com/pierwatch_demo/status/{PIER_ID}",
    f"x.com/pierwatch\\_demo/status/{PIER_ID}",
    f"```\n{PIER}\n```",
    f"[{PIER}](https://news.example/)",
    f"[post][1]\n\n[1]: {PIER}",
    f"x.com/pierwatch_demo/status/{PIER_ID}",
    f"a.example/status/1 and then x.com/pierwatch_demo/status/{PIER_ID}",
    f"http://mobile.twitter.com/PierWatch_Demo/statuses/{PIER_ID}",
    f"https://x.com/pierwatch%5Fdemo/status/{PIER_ID}",
]


@pytest.mark.parametrize("text", WAYS_TO_NAME_A_POST)
def test_any_link_to_a_post_is_checked(gateway, text):
    reply = response(text, annotations=[annotation(LAB)])
    (unverified,) = gateway.ask(reply, allowed_x_handles=["PIERWATCH_demo", "tidelab_demo"])[
        "unverified_links"
    ]
    assert unverified.endswith(PIER_ID)
    for name, handle in [
        ("allowed_x_handles", "tidelab_demo"),
        ("excluded_x_handles", "@Pierwatch_demo"),
    ]:
        result = gateway.ask(reply, **{name: [handle]})
        assert result["error_type"] == "filter_violation"
        assert name in result["error"]
        assert "answer" not in result


@pytest.mark.parametrize(
    "url", [PIER, PIER.replace("https", "http"), "https://x.com/pierwatch_demo"]
)
def test_a_conflicting_citation_fails_even_behind_a_duplicate(gateway, url):
    reply = response("Yes.", citations=[post("i", 1), url])
    assert gateway.ask(reply, allowed_x_handles=["a"])["error_type"] == "filter_violation"


@pytest.mark.parametrize(
    "text",
    [
        "The lab thanked @pierwatch_demo (https://x.com/pierwatch_demo).",
        f"https://x.com/i/web/status/{PIER_ID} https://x.com/search?q=gauge",
        f"https://netflix.com/pierwatch_demo/status/{PIER_ID}",
        f"https://site.example/x.com/pierwatch_demo/status/{PIER_ID}",
    ],
)
def test_what_names_no_author_is_no_conflict(gateway, text):
    assert gateway.ask(response(text, [LAB]), allowed_x_handles=["tidelab_demo"])["success"]
