"""A page that was read at another address than the reply links. All content is invented."""

import pytest

from search_sources.hooks import recorder

A = "https://a.example/page?id=7"
RAW, REPOSITORY = "https://raw.githubusercontent.com/ash/kiln", "https://github.com/ash/kiln"
KILNS = "Kilns cool slowly. A small kiln takes 14 hours to cool from its top temperature."

COPIES = [
    (f"https://r.jina.ai/{A}", A),
    ("https://r.jina.ai/a.example/page?id=7", A),
    (f"https://web.archive.org/web/20240305120000id_/{A}", A),
    (f"https://web.archive.org/web/{A}", A),
    (f"https://r.jina.ai/https://web.archive.org/web/2024/{A}", A),
    (f"{RAW}/main/docs/use.md", f"{REPOSITORY}/blob/main/docs/use.md"),
    (f"{RAW}/refs/heads/main/README.md", f"{REPOSITORY}/blob/main/README.md"),
    (f"{RAW}/main/README.md", REPOSITORY),
]


@pytest.mark.parametrize(("copy", "page"), COPIES)
def test_a_copy_stands_for_its_page(host, copy, page):
    turn = host.begin().fetch(page, error="403").fetch(copy, KILNS)
    record = turn.record(f"A kiln cools in 14 hours, or 9 ({page}).")
    (link,) = record["links"]
    assert (link["state"], link["claims"][0]["missing"]) == ("read", ["9"])
    assert (record["unretrieved"], record["cited"]) == ([], 1)


@pytest.mark.parametrize(("copy", "page"), COPIES)
def test_a_copy_counts_after_a_restart(host, copy, page):
    host.begin().fetch(copy, KILNS).reply()
    recorder._by_home.clear()
    assert host.begin().record(page)["links"][0]["state"] == "read"


def test_a_copy_that_fails_says_nothing_of_its_page(host):
    record = host.begin().search(A).fetch(f"https://r.jina.ai/{A}", error="429").record(A)
    assert record["links"][0]["state"] == "listed"


def test_any_raw_file_mentions_its_repository_and_no_other_file(host):
    turn = host.begin().fetch(f"{RAW}/2.x/setup.py", KILNS)
    record = turn.record(f"{REPOSITORY} {REPOSITORY}/blob/2.x/other.py {REPOSITORY}s")
    assert [link["state"] for link in record["links"]] == ["mentioned", *["unretrieved"] * 2]
