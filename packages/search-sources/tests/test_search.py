import pytest

from search_sources import store

PAGES = {
    "tides": ("Spring and neap tides explained", "The range grows near the full moon."),
    "moon": ("Phases", "A café's guide to the moon, and a word on tides."),
    "tea": ("龙井茶的产区", "西湖一带用GPT4挑选茶叶。"),
    "kettle": ("水壶", "井水适合泡茶"),
    "ink": ("Iron gall ink in C++", "Darkens on the page. Иван-чай"),
    "cat": ("布偶猫频繁呕吐的原因", "常见问题"),
    "dog": ("小狗呕吐怎么办", "常见问题"),
    "kingarthurbaking": ("Reviving a sourdough starter", "Feed it twice a day."),
}


@pytest.fixture
def find(host):
    for name, (title, text) in PAGES.items():
        hit = {"url": f"https://{name}.example/", "title": title, "snippet": text}
        host.record(hit, query=f"asked-{name}")
    return lambda query: [hit["domain"].split(".")[0] for hit in store.search(query, 10)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("TIDE", ["tides", "moon"]),
        ("explaining", ["tides"]),
        ("cafe", ["moon"]),
        ("ｃａｆé", ["moon"]),
        ("moon range", ["tides"]),
        ('"full moon"', ["tides"]),
        ('"moon full"', []),
        ("dark", ["ink"]),
        ("c++", ["ink"]),
        ("иван", ["ink"]),
        ("kettle.example", ["kettle"]),
        ("https://www.kettle.example/", ["kettle"]),
        ("asked-tea", ["tea"]),
        ("which page said that the range grows, this year?", ["tides"]),
        ("iron gall recipes", ["ink"]),
        ("iron zebra", []),
        ("龙井", ["tea"]),
        ("龙井茶的产区", ["tea"]),
        ("产区 西湖", ["tea"]),
        ("区", ["tea"]),
        ("茶", ["tea", "kettle"]),
        ("gpt4", ["tea"]),
        ('"用GPT4挑选"', ["tea"]),
        ("井龙", []),
        ("今年哪个网页提到西湖的龙井？", ["tea"]),
        ("哪个网页提到龙井", ["tea"]),
        ("猫呕吐", ["cat", "dog"]),
        ("猫呕吐的文章", ["cat", "dog"]),
        ("貓嘔吐", ["cat", "dog"]),
        ("布偶貓頻繁嘔吐", ["cat"]),
        ("sourdough article", ["kingarthurbaking"]),
        ("revivi", ["kingarthurbaking"]),
        ("sourdough revivin", ["kingarthurbaking"]),
        ("revivi*", ["kingarthurbaking"]),
        ("revive", ["kingarthurbaking"]),
        ("revivx", []),
        ("king arthur sourdough", ["kingarthurbaking"]),
        ("arthur's sourdough recipes", ["kingarthurbaking"]),
        ("page", ["ink"]),
        ("", []),
        ('" * - ( ^', []),
        ("title:ink NOT(", []),
        ("\ud800\x00", []),
    ],
    ids=ascii,
)
def test_search(find, query, expected):
    assert find(query) == expected


def test_a_page_of_many_turns_is_one_result_from_the_newest(host):
    ids = [host.record("https://a.example/")["id"] for _ in range(3)]
    assert [hit["record_id"] for hit in store.search("tides", 10)] == ids[-1:]


def test_an_old_title_comes_before_a_thousand_newer_mentions(host):
    host.record({"url": "https://old.example/", "title": "Zebra"})
    for turn in range(2):
        host.record(
            *({"url": f"https://a.example/{turn}/{n}", "snippet": "zebra"} for n in range(600))
        )
    assert store.search("zebra", 10)[0]["domain"] == "old.example"


def test_an_old_page_is_found_among_many_with_a_common_word(host):
    host.record({"url": "https://old.example/", "title": "Common zebra"})
    for turn in range(2):
        host.record(
            *({"url": f"https://a.example/{turn}/{n}", "title": "Common"} for n in range(600))
        )
    for query in ("common zebra", "common zebra absent"):
        assert [hit["domain"] for hit in store.search(query, 10)] == ["old.example"]


def test_a_page_with_every_word_comes_first_and_does_not_hide_a_looser_match(host):
    host.record({"url": "https://b.example/", "title": "An article on King Arthur's sourdough"})
    host.record({"url": "https://kingarthurbaking.example/", "title": "Sourdough"})
    for query in ("king arthur sourdough", "sourdough article"):
        domains = [hit["domain"] for hit in store.search(query, 10)]
        assert domains == ["b.example", "kingarthurbaking.example"]
