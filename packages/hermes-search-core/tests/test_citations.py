import pytest

from hermes_search_core import (
    Citation,
    CitationMatch,
    CitationPolicy,
    match_citations,
    page_key,
    strip_credentials,
)

X_ONLY = CitationPolicy(allowed_hosts=["X.com", "twitter.com"])


@pytest.mark.parametrize(
    "url",
    [
        "http://x.com/a",
        "https://x.com.evil.example/a",
        "https://evilx.com/a",
        "https://mobile.x.com/a",
        "https://x.com@evil.example/a",
        "https://name@x.com/a",
        "https://evil.example\\@x.com/a",
        "https://x.com:8443/a",
        "https://х.com/a",
        "javascript:alert(1)",
        None,
    ],
)
def test_policy_refuses(url):
    assert X_ONLY.filter([Citation(url)]) == []


def test_policy_keeps_order_and_positions_and_normalises():
    given = [Citation("https://WWW.x.com:443/a?utm_x=1", "1", 2, 9), Citation("https://x.com/b")]
    assert X_ONLY.filter(given) == [Citation("https://www.x.com/a", "1", 2, 9), given[1]]


def test_an_open_policy_takes_any_site():
    assert CitationPolicy(https_only=False).allows("http://a.example:81/")
    assert not CitationPolicy().allows("http://a.example/")


def test_a_mistaken_policy_is_refused():
    with pytest.raises(TypeError, match="not one string"):
        CitationPolicy("x.com")
    with pytest.raises(ValueError, match="not a host name"):
        CitationPolicy(["https://x.com"])


def test_match_sorts_pages_into_cited_uncited_and_never_retrieved():
    a, b, c = "https://a.example/", "https://b.example/?v=1", "https://x.com/i/status/20"
    reply = (
        "[Post](https://twitter.com/n/status/20), http://www.a.example#top and https://a.example. "
        "Also https://b.example/?v=2&utm_x=1 twice: https://b.example?v=2, and `https://d.example`."
    )
    assert match_citations(reply, [a, b, c, "http://a.example", "junk"]) == CitationMatch(
        cited=(c, a), uncited=(b,), unretrieved=("https://b.example/?v=2",)
    )


@pytest.mark.parametrize(
    ("reply", "page"),
    [
        ("See https://a.example/wiki/Yahoo!", "https://a.example/wiki/Yahoo!"),
        ("见https://a.example/wiki/北京的介绍。", "https://a.example/wiki/北京"),
        ("见https://a.example/docs/了解更多", "https://a.example/docs"),
        ("https://a.example/docs's first page", "https://a.example/docs"),
        ("https://a.example/docs--the best", "https://a.example/docs"),
        ("见https://a.example/C语言。", "https://a.example/C语言"),
    ],
)
def test_a_retrieved_page_settles_where_a_bare_url_ends(reply, page):
    assert match_citations(reply, [page]) == CitationMatch((page,), (), ())


def test_an_invented_path_on_a_retrieved_site_is_not_cited():
    match = match_citations("https://a.example/docs/made-up.", ["https://a.example/docs"])
    assert (match.cited, match.unretrieved) == ((), ("https://a.example/docs/made-up",))


def test_the_caller_may_say_what_one_page_is():
    def key(url):
        return page_key(strip_credentials(url))

    assert match_citations("https://a.example/?token=1", ["https://a.example/"], key=key).cited
