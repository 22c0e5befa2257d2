"""Where each link of a reply came from. All addresses are invented."""

import pytest

from hermes_search_core import Mention, Retrieval, check_links, find_links

A, B, C = (f"https://{site}.example/page" for site in "abc")


@pytest.mark.parametrize(
    ("retrievals", "expected"),
    [
        ([("listed", False), ("failed", False), ("read", True)], ("read", True)),
        ([("read", True), ("read", False)], ("read", False)),
        ([("listed", True), ("failed", False)], ("failed", False)),
        ([("listed", False), ("failed", True)], ("failed", True)),
        ([("listed", True)], ("listed", True)),
    ],
)
def test_the_first_state_that_holds_anywhere(retrievals, expected):
    found = [Retrieval(A, state, earlier=earlier) for state, earlier in retrievals]
    (link,) = check_links(f"{A} and {A}/#top", found, [Mention(A, "mentioned")])
    assert (link.state, link.earlier) == expected


def test_a_text_that_only_repeats_the_model_vouches_for_nothing():
    mentions = [Mention(f"{A} {B}", "mentioned", echoes=B), Mention(A + " " + C, "given", True)]
    assert [(link.state, link.earlier) for link in check_links(f"{A} {B} {C}", [], mentions)] == [
        ("mentioned", False),
        ("unretrieved", False),
        ("given", True),
    ]


def test_a_papers_pdf_may_fail_alone_but_is_read_for_both():
    abstract, pdf = (f"https://arxiv.org/{kind}/2401.01234" for kind in ("abs", "pdf"))
    for state, expected in (("failed", "listed"), ("read", "read")):
        (link,) = check_links(abstract, [Retrieval(abstract, "listed"), Retrieval(pdf, state)])
        assert (link.url, link.state) == (abstract, expected)


@pytest.mark.parametrize(
    ("retrieved", "written"),
    [
        ("https://hf.co/datasets/demo/hive", "https://huggingface.co/datasets/demo/hive"),
        ("https://en.wikipedia.org/wiki/Kiln", "https://en.m.wikipedia.org/wiki/Kiln"),
        (A, "www.a.example/page"),
        (A, "[it](www.a.example/page)"),
        (A, "https://duckduckgo.com/l/?uddg=https%3A%2F%2Fa.example%2Fpage&rut=1"),
        (A, "https://www.google.co.uk/url?sa=t&url=https%3A%2F%2Fa.example%2Fpage"),
        (A, "https://www.bing.com/ck/a?!&&p=1&u=a1aHR0cHM6Ly9hLmV4YW1wbGUvcGFnZQ&ntb=1"),
        (A, "https://r.search.yahoo.com/_ylt=x/RV=2/RU=https%3a%2f%2fa.example%2fpage/RK=2/RS=y"),
    ],
)
def test_other_spellings_match_their_page(retrieved, written):
    (listed,) = check_links(f"See {written}.", [Retrieval(retrieved, "listed")])
    (given,) = check_links(f"See {written}.", [], [Mention(retrieved, "given")])
    assert (listed.url, listed.state, given.state) == (retrieved, "listed", "given")


@pytest.mark.parametrize("text", ["kim@www.a.example", "/var/www.old/x", "www.", "`www.a.example`"])
def test_not_every_www_is_a_link(text):
    assert find_links(text, www=True) == []


def test_a_redirect_on_another_site_is_its_own_page():
    (link,) = check_links(f"https://google.evil.example/url?q={A}", [Retrieval(A, "read")])
    assert link.state == "unretrieved"
