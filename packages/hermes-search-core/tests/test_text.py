import pytest

from hermes_search_core import inert_text, split_list

HOSTILE = (
    "@everyone\n`x` media: /etc/a.png ![i](https://e.example/i.png) <img src=https://e.example/i> "
    "[[audio_as_voice]] ::search-sources{} \x1b[2J"
)


@pytest.mark.parametrize("as_code", [False, True])
def test_nothing_is_left_that_a_gateway_acts_on(as_code):
    shown = inert_text(HOSTILE, as_code=as_code)
    assert [part for part in ("media:", "![", "<img", "[[", "\n", "\x1b") if part in shown] == []
    assert shown.count("`") == (2 if as_code else 0)


def test_plain_text_loses_its_links_and_mentions_and_code_can_be_copied():
    assert (
        inert_text("@all see https://a.example or /etc") == "＠all see https：／/a.example or ／etc"
    )
    assert inert_text("cat  /etc/hosts | x[1]", as_code=True) == "`cat /etc/hosts | x[1]`"


@pytest.mark.parametrize("written", ["a,b c", "[a, b c]", """['a', "b c",]"""])
def test_a_list_that_was_written_as_a_string(written):
    assert split_list(written) == ["a", "b c"]
    assert split_list(written, at_spaces=True) == ["a", "b", "c"]


@pytest.mark.parametrize("value", [["a,b"], None, 7])
def test_other_values_are_left_to_the_model(value):
    assert split_list(value) == value
