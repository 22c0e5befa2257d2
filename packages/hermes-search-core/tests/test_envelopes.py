import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hermes_search_core as core
from hermes_search_core import failure, success

KEY = 'key/with"marks-0123'
texts = st.text(st.characters() | st.sampled_from('\0\ud800"\\中'), max_size=300)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=8) | st.dictionaries(texts, inner, max_size=4),
    max_leaves=12,
)


def strict_json(text):
    return json.loads(text.encode(), parse_constant=lambda name: pytest.fail(f"{name} in JSON"))


def test_success_keeps_text_readable():
    assert success({"answer": "北京 é 🚀"}) == '{"success":true,"answer":"北京 é 🚀"}'


def test_values_that_json_lacks():
    loop = []
    loop.append(loop)
    fields = {"a": "x\ud800\0", "b": float("nan"), "c": date(2026, 1, 2), "d": OSError("private")}
    assert strict_json(success(fields)) == {
        "success": True,
        "a": "x\ufffd\0",
        "b": None,
        "c": "2026-01-02",
        "d": "<OSError>",
    }
    assert strict_json(success({"loop": loop}))["success"]


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (core.SearchError, "internal"),
        (core.ArgumentError, "validation"),
        (core.ConfigurationError, "configuration"),
        (core.StoreError, "store_unavailable"),
        (core.UpstreamError, "upstream"),
    ],
)
def test_error_codes_are_stable(error, code):
    result = strict_json(failure(error("Why.", status_code=7), {"tool": "t", "success": True}))
    assert result == {
        "success": False,
        "error_type": code,
        "error": "Why.",
        "tool": "t",
        "status_code": 7,
    }


def test_long_text_is_cut_before_any_item_is_dropped():
    text = success({"hits": [{"id": n, "text": "字" * 5000} for n in range(3)]}, max_chars=2000)
    result = strict_json(text)
    assert 1990 < len(text) <= 2000
    assert result["truncated"] is True
    assert [(hit["id"], hit["text"][-1]) for hit in result["hits"]] == [(n, "…") for n in range(3)]


def test_a_url_is_kept_whole_or_dropped():
    urls = [f"https://a.example/{n}/{'p' * 400}" for n in range(20)]
    assert strict_json(success({"urls": urls}, max_chars=1000))["urls"] == urls[:2]


def test_a_secret_goes_in_every_spelling_and_before_the_cut():
    fields = {"a": [f"x {KEY}"], KEY: "key%2Fwith%22marks-0123", "b": "y" * 280 + KEY * 40}
    for cap in range(300, 500, 7):
        assert "key" not in success(fields, secrets=[KEY, ""], max_chars=cap)
    assert "key" not in failure(core.UpstreamError(f"Bad {KEY}"), secrets=[KEY])


def test_a_cap_too_small_for_any_result_is_a_mistake():
    with pytest.raises(ValueError, match="at least 200"):
        success({}, max_chars=10)


@given(st.dictionaries(texts, values, max_size=5), st.integers(200, 1500))
def test_any_result_is_json_within_its_cap(fields, cap):
    text, whole = success(fields, max_chars=cap), success(fields, max_chars=10**9)
    assert len(text) <= cap
    assert strict_json(text)["success"] is True
    assert text == whole if len(whole) <= cap else strict_json(text)["truncated"]


@given(texts, st.dictionaries(texts, values, max_size=3))
def test_any_failure_names_its_cause(message, fields):
    result = strict_json(failure(core.StoreError(message), fields, max_chars=220))
    assert result["error"]
    assert result["error_type"] == "store_unavailable"


def test_printable_leaves_only_text():
    hostile = "a\x1b[31mb\x1b]8;;https://a.example\x1b\\c\x9b2J\r\x07\u202e\ud800\n\t中"
    assert core.printable(hostile) == "abc\ufffd\n\t中"
