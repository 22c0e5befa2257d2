import json
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermes_search_core import (
    doi_url,
    normalize_url,
    page_key,
    parse_url,
    parse_x_url,
    same_page,
    strip_credentials,
)

STANDARD_CASES = Path(__file__).resolve().parents[4] / "shared" / "data" / "urltestdata.json"

PIECES = [*"/?#&=@:%.\\ \t\0[]+;'", "utm_a", "token", "%2F", "%ff", "..", "é", "中", "\ud800", "a1"]
url_like = st.builds(
    lambda start, rest: start + "".join(rest),
    st.sampled_from(
        ["http://", "https://a.example/", "https://x.com/", "https://doi.org/10.1000/"]
    ),
    st.lists(st.sampled_from(PIECES), max_size=14),
)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("  HTTPS://WWW.Example.COM:443/A/../b \n", "https://www.example.com/b"),
        ("http://example.com:8080", "http://example.com:8080/"),
        ("https://a.example/?utm_source=x&id=1&UTM_Medium=y&fbclid=z", "https://a.example/?id=1"),
        ("https://a.example/p?utm_source=x#part", "https://a.example/p#part"),
        ("https://a.example/?ref=main&source=rss", "https://a.example/?ref=main&source=rss"),
        ("https://a.example/?b=a+b&a=%2F&flag", "https://a.example/?b=a+b&a=%2F&flag"),
        ("https://name:word@a.example/", "https://a.example/"),
        ("https://x.com@evil.example/", "https://evil.example/"),
        ("https://x.com\\@evil.example/", "https://x.com/@evil.example/"),
        ("https://bücher.example/中", "https://xn--bcher-kva.example/%E4%B8%AD"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("https://a.example/\ud800", "https://a.example/%EF%BF%BD"),
    ],
)
def test_normalize_keeps_the_page(text, clean):
    assert normalize_url(text) == clean


@pytest.mark.parametrize(
    "text",
    [
        *[
            "",
            "example.com",
            "/path",
            "javascript:alert(1)",
            "file:///etc/hosts",
            "ftp://a.example",
        ],
        *["https://", "https://a b.example/", "https://a.example:99999/", None, 7, b"https://a.b"],
        pytest.param("https://a.example/" + "a" * 40_000, id="too long"),
        pytest.param("https://a.example/" + "中" * 10_000, id="too long once encoded"),
    ],
)
def test_normalize_refuses(text):
    assert normalize_url(text) is None


def test_hosts_agree_with_the_url_standard():
    if not STANDARD_CASES.exists():
        pytest.skip("the URL standard's cases are missing: see docs/benchmarks.md")
    cases = [c for c in json.loads(STANDARD_CASES.read_bytes()) if isinstance(c, dict)]
    cases = [c for c in cases if re.match("https?://", c["input"], re.I)]
    # The parser refuses malformed punycode, which the standard now lets through.
    cases = [c for c in cases if not re.search(r"xn--(pokxncvks|/)", c["input"], re.I)]
    assert len(cases) > 300
    hosts = [getattr(parse_url(c["input"]), "host", None) for c in cases]
    assert hosts == [None if c.get("failure") else c["hostname"] for c in cases]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("http://a.example/p", "https://WWW.A.example.:443/p/#top"),
        ("https://a.example/?a=1&b=2", "https://a.example?b=2&utm_source=x&a=1"),
        ("https://a.example/%7Ea/B_%28c%29", "https://a.example/~a/B_(c)"),
        ("https://a.example/%e4%b8%ad?q=a+b", "https://a.example/中?q=a%20b"),
        ("https://bücher.example/", "https://xn--bcher-kva.example"),
        ("https://doi.org/10.1000/ABC(1)", "http://dx.doi.org/10.1000%2Fabc%281%29"),
        ("doi:10.1000/abc", "https://doi.org/10.1000/ABC"),
        ("DOI 10.1000/abc", "www.doi.org/10.1000/abc"),
        ("urn:doi:10.1000/abc", "info:doi/10.1000/abc"),
        ("https://x.com/a/status/20", "https://fxtwitter.com/b/status/20"),
        ("https://x.com/a/status/20", "https://twitter.com/#!/a/status/20"),
        ("https://x.com/a/status/20", "https://twitter.com/statuses/20"),
        ("https://x.com/nasa", "https://x.com/@NASA"),
        ("https://a.example/", "https://a.example/?igsh=a&gad_campaignid=1"),
        ("10.1000/a#b", "https://doi.org/10.1000/a%23b"),
        ("https://x.com/i/status/20", "https://mobile.twitter.com/a/status/20/photo/1?s=20"),
        ("https://x.com/i/web/status/20", "https://www.x.com/b/statuses/20"),
        ("https://twitter.com/NASA?s=20", "https://x.com/nasa"),
    ],
)
def test_one_page(one, other):
    assert same_page(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://a.example/?v=1", "https://a.example/?v=2"),
        ("https://a.example/?ref=1", "https://a.example/"),
        ("https://a.example/A", "https://a.example/a"),
        ("https://a.example/a%2Fb", "https://a.example/a/b"),
        ("https://a.example/?q=a%26b=c", "https://a.example/?q=a&b=c"),
        ("https://a.example/?q=c%2B", "https://a.example/?q=c+"),
        ("https://a.example/%ff", "https://a.example/%fe"),
        ("https://a.example:8443/", "https://a.example/"),
        ("https://b.a.example/", "https://a.example/"),
        ("https://x.com/a/status/20", "https://x.com/a/status/21"),
        ("https://x.com/a/status/20", "https://x.com.example/a/status/20"),
        ("https://x.com/i/user/20", "https://x.com/i/status/20"),
        ("not a URL", "not a URL"),
    ],
)
def test_two_pages(one, other):
    assert not same_page(one, other)


@pytest.mark.parametrize(
    ("rest", "left"),
    [
        ("?id=7&access_token=abc&apiKey=abc&client-secret=abc", "?id=7"),
        ("?X-Amz-Signature=ab&X-Amz-Credential=cd&X-Amz-Date=1&versionId=2", "?versionId=2"),
        ("?mid=1&sn=ab&pass_ticket=zz&exportkey=yy", "?mid=1&sn=ab"),
        ("?key=sk-abcdefghijklmnopqrstuv&code=sk-learn", "?code=sk-learn"),
        ("?sv=2024&sig=abc", "?sv=2024"),
        ("?id=7&pw=a&passcode=b&access_code=c&tempauth=d&api_token_v2=e", "?id=7"),
        ("?hdnts=exp=1~hmac=abc&a=1;token=abc&b=1;c=2", "?b=1;c=2"),
        ("bot123456:AAH0123456789abcdefghijklmnopqrstuvw/getMe", "bot/getMe"),
        ("?key=Enter&code=404&author=me&keyword=a", "?key=Enter&code=404&author=me&keyword=a"),
        ("?key=AIza0123456789abcdef&q=a", "?q=a"),
        ("?t=eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.abc", ""),
        ("#access_token=abc&state=1", "#state=1"),
        ("#/inbox?token=abc", "#/inbox"),
        ("#token", "#token"),
        ("#??", "#??"),
        ("https%3A%2F%2Fb.example%2F%40name", "https%3A%2F%2Fb.example%2F%40name"),
        ("p;jsessionid=ABC123", "p"),
        ("https://name:word@b.example/", "https://b.example/"),
        ("?next=https%3A%2F%2Fb.example%2F%3Ftoken%3Dabc&a=1", "?a=1"),
        ("?next=https://name:word@b.example/", ""),
        ("?next=https://b.example/@name", "?next=https://b.example/@name"),
    ],
)
def test_strip_credentials(rest, left):
    assert strip_credentials(f"https://u:p@a.example/{rest}") == f"https://a.example/{left}"


@given(url_like)
def test_a_parsed_url_serves_as_well_as_its_text(text):
    url = parse_url(text)
    assert strip_credentials(url) == strip_credentials(text)
    assert url is None or page_key(url) == page_key(text)


def test_doi_url():
    assert doi_url("DOI: 10.1000/a<b>") == "https://doi.org/10.1000/a%3Cb%3E"
    assert doi_url("http://dx.doi.org/10.1000/xyz") == "https://doi.org/10.1000/xyz"
    assert [doi_url(text) for text in ("W123", "https://a.example/10.1000/x", None)] == [None] * 3


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://x.com/NASA/status/20?s=20", ("20", "NASA")),
        ("https://x.com//%4EASA/status/20", ("20", "NASA")),
        ("https://x.com/i/status/20", ("20", None)),
        ("https://x.com/i/user/20", (None, None)),
        ("https://x.com/NASA/article/20", ("20", "NASA")),
        ("https://x.com/i/article/20", (None, None)),
        ("https://twitter.com/@NASA/", (None, "NASA")),
        ("https://x.com/search?q=a", (None, None)),
        ("https://notx.com/NASA/status/20", None),
        ("https://fxtwitter.com/NASA/status/20", None),
        ("https://twitter.com/#!/NASA/status/20", ("20", "NASA")),
    ],
)
def test_parse_x_url(url, link):
    assert parse_x_url(url) == link


def test_a_post_is_dated_by_its_id():
    posted = parse_x_url("https://x.com/i/status/1212092628029698048").posted_at
    assert posted == datetime(2019, 12, 31, 19, 26, 16, 771_000, UTC)
    assert parse_x_url("https://x.com/i/status/29700859247").posted_at is None
    assert parse_x_url("https://x.com/i/status/" + "9" * 20).posted_at.year > 2500


@pytest.mark.parametrize(
    ("host", "loopback"),
    [("localhost", True), ("127.1", True), ("[::1]", True), ("localhost.example", False)],
)
def test_loopback(host, loopback):
    assert parse_url(f"http://{host}/").is_loopback is loopback


@given(url_like | st.text())
def test_normalising_is_idempotent_and_keeps_the_page(text):
    clean = normalize_url(text)
    if clean is not None:
        assert normalize_url(clean) == clean
        assert page_key(clean) == page_key(text)
        assert not parse_url(clean).has_userinfo


@given(url_like | st.text())
def test_stripping_credentials_is_idempotent(text):
    clean = strip_credentials(text)
    assert (clean is None) == (normalize_url(text) is None)
    assert strip_credentials(clean) == clean


@given(st.from_regex(r"https://x\.com/(i|[Hh]ome|\w{1,16})/status/[0-9]{1,21}", fullmatch=True))
def test_the_shortcut_for_a_plain_post_agrees_with_the_parser(url):
    assert parse_x_url(url) == parse_x_url(url.replace("https", "HTTPS", 1))
