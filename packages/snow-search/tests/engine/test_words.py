import pytest

from hermes_search_core import parse_query
from snow_search import Document, Hit
from snow_search.matching import Collection


@pytest.mark.parametrize(
    ("query", "literal", "other"),
    [
        ("C++", "I write C++ daily", "C"),
        ("--force", "push it with --force today", "force"),
        ("foo-bar", "the foo-bar service is up", "foo bar"),
        ("src/app.py", "it is in lib/src/app.py now", "app.py src"),
        ('"red wine"', "a glass of red\nwine please", "wine red"),
        ("我的世界", "今天玩了我的世界很开心", "世界"),
        ("refactoring", "some refactoring is planned", "refactor"),
        ("getUser", "please call getUser there", "getUserById"),
    ],
)
def test_the_form_as_typed_comes_first(query, literal, other):
    first, second = Collection([other, literal]).search(parse_query(query))
    assert (first.position, first.score) == (1, 1.0)
    assert second.score < 1


def test_confidence_follows_how_much_matched():
    texts = ["alpha beta gamma delta", "alpha beta gamma", "alpha", "epsilon"]
    matches = Collection(texts).search(parse_query("alpha beta gamma delta", ["epsilon"]))
    assert [Hit(Document(1, ""), match.score).confidence for match in matches] == [
        "high",
        "medium",
        "low",
        "low",
    ]
    assert [match.full for match in matches] == [True, False, False, False]
