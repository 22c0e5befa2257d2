"""An older hit points to the newest statement on its subject."""

import pytest

from snow_search.question.work import read_wants

DAY = 86_400


@pytest.fixture
def rates(chats):
    chats.apart(*(f"small talk about topic{n}" for n in range(30)))
    old, _ = chats.talk("old", "My day rate for Norvik is 600", "Noted for the Norvik contract.")
    chats.now += 30 * DAY
    new, _ = chats.talk("new", "Norvik agreed, so the rate goes up to 750 a day", "Well done.")
    return chats, old, new


def test_a_question_about_the_present_puts_the_newest_first(rates):
    chats, old, new = rates
    first, second = chats.search("what's my day rate?").hits[:2]
    assert (first.document.ref, second.document.ref, second.later) == (new, old, new)


def test_a_question_about_the_past_keeps_its_order(rates):
    chats, old, new = rates
    first, second = chats.search("what was my day rate?").hits[:2]
    assert (first.document.ref, first.later, second.document.ref) == (old, new, new)


def test_bounds_hold_for_the_later_statement_too(rates):
    chats, old, _ = rates
    hits = chats.search("what's my day rate?", end_timestamp=chats.now - DAY).hits
    assert [(hit.document.ref, hit.later) for hit in hits] == [(old, None)]


def test_another_subject_is_not_called_later(rates):
    chats, *_ = rates
    chats.talk("boiler", "The boiler is serviced by Haldane", "Noted.")
    chats.now += 30 * DAY
    chats.talk("other", "Book a table for Friday", "Booked.")
    assert [hit.later for hit in chats.search("who services the boiler?").hits] == [None]


@pytest.mark.parametrize(
    ("question", "is_about_now"),
    [
        ("which bank holds the deposit", True),
        ("what colour for the hall", True),
        ("when is the boiler serviced?", True),
        ("我现在用哪个银行", True),
        ("Was ist mein Stundensatz?", True),
        ("¿cuál es mi tarifa?", True),
        ("quel est notre tarif", True),
        ("what did we choose in the end", True),
        ("Was ist mit dem Plotter passiert, als er neu war?", False),
        ("¿cuál era mi tarifa?", False),
        ("what did we set for 5pm EST?", False),
        ("who serviced the boiler", False),
        ("what did the bank say", False),
        ("boiler service", False),
    ],
)
def test_the_present_is_told_from_the_past(question, is_about_now):
    assert read_wants(question, question)[0].is_about_now == is_about_now


def test_a_file_is_not_displaced_by_a_statement_without_a_word_of_the_question(plain):
    plain.apart(*(f"small talk about topic{n}" for n in range(30)))
    plain.say("old", "write it for Norvik and Haldane")
    written, _ = plain.run("old", "write_file", {}, path="parcel.py", content="# parcel areas")
    plain.now += 30 * DAY
    new = plain.say("new", "lunch with Norvik and Haldane")
    first = plain.search("where is the script for parcel areas?").hits[0]
    assert (first.document.ref, first.later) == (written, new)


@pytest.mark.parametrize(
    ("shared", "is_followed"),
    [
        ("agreed with Haldane", True),
        ("Mira: Wow, agreed", False),
        ("agreed on Friday", False),
        ("agreed in March", False),
    ],
)
def test_only_a_name_ties_two_chats_that_share_no_word_of_the_question(chats, shared, is_followed):
    chats.apart(*(f"small talk about topic{n}" for n in range(30)))
    chats.talk("old", f"{shared}: the boiler stays in the cellar")
    chats.now += 30 * DAY
    chats.talk("new", f"{shared}: pizza")
    hits = chats.search("where is the boiler?").hits
    assert any(hit.later for hit in hits) == is_followed


def test_a_newer_chat_on_a_side_matter_does_not_pass_the_one_on_the_subject(plain):
    plain.apart(*(f"small talk about topic{n}" for n in range(200)))
    said = {
        "old": "my rate is 68 euros. We buy our inverters from Solvanta.",
        "change": "we drop Solvanta, and order from Heliomark",
        "aside": "my rate goes up to 75 euros",
    }
    refs = {}
    for name, text in said.items():
        refs[name] = plain.say(name, text)
        plain.run(name, "write_file", {}, path="offer.toml", content="")
        plain.now += 30 * DAY
    assert plain.search("who do we buy inverters from?").hits[0].document.ref == refs["change"]


def test_now_is_read_inside_a_sentence_without_spaces(plain):
    plain.apart(*(f"small talk about topic{n}" for n in range(30)))
    plain.talk("old", "推送我们用极光", "好的，推送用极光。")
    plain.now += 30 * DAY
    new, _ = plain.talk("new", "极光太贵了，推送换成个推", "已换成个推。")
    assert plain.search("推送现在用的是什么").hits[0].document.ref == new
