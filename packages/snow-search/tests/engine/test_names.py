"""Names that look like a period, and topics that look like small talk."""

import pytest


def reading(chats, text):
    answer = chats.search(text)
    return " ".join(answer.request.query.content_words), answer.period is not None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("everything about Norvik", "Norvik"),
        ("tell me everything you know about Norvik", "Norvik"),
        ("any info on Norvik", "Norvik"),
        ("the whole story on Norvik", "Norvik"),
        ("关于Norvik的一切", "Norvik"),
        ("what did USA Today say about tariffs?", "USA Today tariffs"),
        ("Last Week Tonight", "Last Week Tonight"),
        ("Yesterday by the Beatles", "Yesterday Beatles"),
        ("the email from April", "email April"),
        ("the message from Jan about the lease", "message Jan lease"),
        ("the tax return, where were we?", "tax return"),
        ("back to the tax return, where were we?", "tax return"),
        ("where were we? the coffee grinder", "coffee grinder"),
        ("报税的事，我们说到哪了？", "报税"),
    ],
)
def test_the_wording_shows_the_topic(plain, text, words):
    plain.apart("hello")
    assert reading(plain, text) == (words, False)


@pytest.mark.parametrize(
    "text", ["the email from April 3", "the email from last April", "what did we do from April?"]
)
def test_the_wording_shows_a_period(plain, text):
    plain.apart("April sent an email")
    assert plain.search(text).period


@pytest.mark.parametrize(
    ("text", "as_date", "as_name", "words"),
    [
        (
            "the invoice from April",
            "The invoice for April is paid",
            "April sent her invoice",
            "invoice April",
        ),
        ("emails from June", "No emails until June 3", "June's emails are long", "emails June"),
        ("usa today", "I fly to the usa today", "It was in USA Today", "usa today"),
        (
            "bets in March Madness",
            "No bets in March",
            "My March Madness bets",
            "bets March Madness",
        ),
    ],
)
def test_the_history_tells_a_name_from_a_period(plain, text, as_date, as_name, words):
    plain.apart(as_date)
    assert plain.search(text).period
    plain.apart(as_name)
    assert reading(plain, text) == (words, False)


@pytest.mark.parametrize(
    "opening",
    [
        "ok I'm back",
        "sorry, phone died",
        "the baby woke up",
        "the dog needed a walk",
        "coffee break",
    ],
)
def test_small_talk_is_no_topic(plain, opening):
    plain.apart("The baby, the dog and my phone", "I take a coffee break at ten", "Paint it green")
    assert plain.texts(f"{opening}, where were we?") == ["Paint it green"]


def test_a_bare_topic_is_one_if_the_history_has_it(plain):
    plain.apart("The tax return needs one more receipt", "Paint it green")
    assert plain.texts("tax return, where were we?") == ["The tax return needs one more receipt"]
    assert plain.texts("doorbell, where were we?") == ["Paint it green"]
