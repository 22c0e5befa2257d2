"""What scholarly tools and X searches say beyond an address. All content is invented."""

import pytest

from search_sources import store

A, B = "https://a.example/one", "https://b.example/two"
ARXIV = "https://arxiv.org/abs/2403.00011"
PAPER = {"doi": "10.5555/hive.7", "authors": ["A. Writer", "B. Reader"], "year": 2024}


@pytest.mark.parametrize(
    "result",
    [
        [{"url": A, "title": "Hives", **PAPER}],
        [
            {
                "url": A,
                "externalIds": {"DOI": "10.5555/hive.7"},
                "authors": [{"name": "A. Writer"}, {"name": "B. Reader"}],
                "publicationDate": "2024-03-03",
            }
        ],
        [
            {
                "doi": "https://doi.org/10.5555/hive.7",
                "authorships": [{"author": {"display_name": name}} for name in PAPER["authors"]],
                "publication_year": 2024,
            }
        ],
        f"Title: Hives\nAuthors: A. Writer, B. Reader\n"
        f"Published: 2024-03-03\nDOI: 10.5555/hive.7\nURL: {A}",
        "## Hives\n\nPublished on 3 Mar, 2024\n**Authors:** A. Writer and B. Reader\n\n"
        f"### Abstract\n\nBees hum.\n\n**DOI:** 10.5555/hive.7\n**Link to paper:** [{A}]({A})",
    ],
    ids=lambda result: str(result)[:30],
)
def test_a_paper_keeps_its_doi_authors_and_year_and_is_cited_by_its_doi(host, result):
    turn = host.begin().call("mcp__scholar__search", {"query": "hives"}, result)
    (source,) = turn.record("See https://doi.org/10.5555/HIVE.7")["sources"]
    assert ({name: source[name] for name in PAPER}, source["cited"]) == (PAPER, True)


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Writer, A., Reader, B. C.", ["Writer, A.", "Reader, B. C."]),
        ("Writer, Ann; Reader, Bo", ["Writer, Ann", "Reader, Bo"]),
        ("Writer, Ann", ["Writer, Ann"]),
        ([{"given": "Ann", "family": "Writer"}], ["Writer, Ann"]),
        ("N/A", None),
    ],
    ids=str,
)
def test_names_are_told_apart(host, written, names):
    assert host.record({"url": A, "authors": written})["sources"][0].get("authors") == names


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (
            f"Title: One\nURL: {A}\n\nTitle: Two\nURL: N/A\nDOI: 10.5555/two\n\n"
            "Title: Three\nPMID: 1234567",
            [
                (A, "One"),
                ("https://doi.org/10.5555/two", "Two"),
                ("https://pubmed.ncbi.nlm.nih.gov/1234567/", "Three"),
            ],
        ),
        ([{"title": "One", "id": "2403.00011", "abstract": "Words."}], [(ARXIV, "One")]),
        (
            f"## Search at Scale\n\nOur code:\nURL: {B}\n\n**Link to paper:** [{A}]({A})",
            [(A, "Search at Scale")],
        ),
        ([{"title": "One", "arxiv_id": "2403.00011"}], [(ARXIV, "One")]),
        (
            f"# Search results\n\n## One\n\nWords.\n\n### Summary\nMore.\nLink: {A}\n\n"
            f"## Two\n\n### Card\n\nWords.\n\nLink: {B}",
            [(A, "One"), (B, "Two")],
        ),
        (
            {
                "entities": [{"id": "https://api.example/v7/#Entities.0", "name": "x"}],
                "web": [{"url": A}],
            },
            [(A, "")],
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_no_paper_of_a_list_is_lost_and_no_id_becomes_a_page(pages, result, expected):
    assert pages("mcp__scholar__search", {"query": "hives"}, result) == expected


@pytest.mark.parametrize(
    ("tool", "args", "url"),
    [
        ("mcp__papers__read_arxiv_paper", {"paper_id": "arXiv:2403.00011"}, ARXIV),
        (
            "mcp__arxiv__read_paper",
            {"id": "hep-th/9901001"},
            "https://arxiv.org/abs/hep-th/9901001",
        ),
        (
            "mcp__pubmed__get_fulltext",
            {"pmid": 1234567},
            "https://pubmed.ncbi.nlm.nih.gov/1234567/",
        ),
        ("mcp__crossref__fetch_work", {"doi": "10.5555/hive.7"}, "https://doi.org/10.5555/hive.7"),
    ],
)
def test_a_paper_that_is_asked_for_by_id_is_read_or_failed(host, tool, args, url):
    for session, result, state in (
        ("a", "Bees hum.", "read"),
        ("b", "Error: no such paper", "failed"),
    ):
        record = host.begin(session).call(tool, args, result).record(url)
        assert [link["state"] for link in record["links"]] == [state]


def test_a_download_reads_no_paper(host):
    turn = host.begin().call("mcp__arxiv__download_paper", {"paper_id": "2403.00011"}, "Saved.")
    assert turn.reply() is None


def test_a_summary_above_its_address_stays_with_its_paper(host):
    result = f"Title: One\nAbstract: Bees.\nURL: {A}\n\nTitle: Two\nAbstract: Wasps.\nURL: {B}"
    record = host.begin().call("mcp__scholar__search", {"query": "x"}, result).record()
    assert [source["snippet"] for source in record["sources"]] == ["Bees.", "Wasps."]


def test_a_post_that_is_cited_by_position_has_its_sentence(host):
    cited = {"url": "https://x.com/kite_demo/status/2029165236057022191", "end_index": 20}
    result = {"answer": "Kites fly on Sunday. Wind is low.", "inline_citations": [cited]}
    (post,) = host.begin().call("x_search", {"query": "kites"}, result).record()["sources"]
    assert post["snippet"] == "Kites fly on Sunday."


def test_a_post_is_found_again_by_its_author_and_by_what_was_said_of_it(host, cli):
    first, second = (f"https://x.com/i/status/202916523605702219{n}" for n in (1, 2))
    named = first.replace("/i/", "/tidelab_demo/")
    result = {
        "answer": f"Much happened. The gauge is back online.[[1]]({named})",
        "citations": [{"url": first, "title": "", "outside_date_range": True}, {"url": second}],
        "inline_citations": [{"url": named, "title": "1"}],
    }
    turn = host.begin().call("grok_x_search", {"query": "harbour"}, result)
    one, two = turn.record(f"It works ({first}). The quokka left ({second}).")["sources"]
    assert one["post"] == {
        "author": "tidelab_demo",
        "posted_at": "2026-03-04T12:01:07Z",
        "flags": ["outside_date_range"],
    }
    assert (one["title"], one["snippet"]) == ("@tidelab_demo on X", "The gauge is back online.")
    assert (two["title"], two["snippet"]) == ("Post on X", "The quokka left.")
    for words, url in (("tidelab_demo", first), ("gauge online", first), ("quokka", second)):
        assert [hit["url"] for hit in store.search(words, 9)] == [url]
    assert "posted 2026-03-04, outside date range" in cli("show")
