import pytest

from hermes_search_core import document_id, mentioned_links, parse_url

GUIDE, OTHER = "https://b.example/guide", "https://b.example/other"


@pytest.mark.parametrize(
    "text", ["b.example/guide", "git@b.example:guide.git", r"http:\/\/www.B.example\/guide\/"]
)
def test_only_the_links_that_a_text_spells_are_mentioned(text):
    assert mentioned_links([GUIDE, OTHER, "no link"], ["nothing", text]) == {GUIDE}


def test_texts_are_read_only_until_every_link_is_found():
    texts = iter([GUIDE, "unread"])
    assert (mentioned_links([GUIDE], texts), list(texts)) == ({GUIDE}, ["unread"])


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://dx.doi.org/10.5555/Snail.0", "10.5555/snail.0"),
        ("https://arxiv.org/pdf/2401.01234v2.pdf", "2401.01234"),
        ("https://pubmed.ncbi.nlm.nih.gov/31415926/", "31415926"),
        (GUIDE, ""),
    ],
)
def test_a_documents_id(url, expected):
    assert document_id(url) == expected


def test_private_hosts():
    private = ["localhost", "nas", "nas.local", "192.168.0.7", "[::1]", "0.0.0.0"]
    hosts = [*private, "b.example", "local.example", "8.8.8.8"]
    assert [host for host in hosts if parse_url(f"http://{host}/").is_private] == private
