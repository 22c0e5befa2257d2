"""What a page says of the sentence that cites it. All pages and sentences are invented."""

from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_search_core import (
    Mention,
    Retrieval,
    check_links,
    passage_url,
)

A, B, C = (f"https://{site}.example/page" for site in "abc")
FILLER = "The workshop is open to visitors and has a shop. Tours of the yard leave hourly. " * 4
KEY = "Fk7Qx3Lm2Zp9Rt4Vb6Nc8Hs1Dw3Ky5Ja"


def claim(sentence, page, state="read", **more):
    (link,) = check_links(f"{sentence} [1]\n\n[1] {A}", [Retrieval(A, state, page)], **more)
    (found,) = link.claims
    return found


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("1,000", "1000"),
        ("1000", "1,000"),
        ("12,500", "12 500"),
        ("12,500", "12.500"),
        ("3.1", "3,1"),
        ("3.1", "3.10"),
        ("3.1", "3.14"),
        ("12%", "11.7 per cent"),
        ("45 percent", "45%"),
        ("45%", "0.45"),
        ("45%", "百分之四十五"),
        ("3.1 million", "3,140,000"),
        ("$3.1M", "3.1 million"),
        ("3.1 million", "310万"),
        ("310万", "3,100,000"),
        ("1.2亿", "120 million"),
        ("35000", "三万五千"),
        ("32000", "3万2千"),
        ("3 to 5 million", "3,000,000 or 5,000,000"),
        ("1,200", "1,187"),
        ("about 500", "470"),
        ("over 40", "46"),
        ("25", "twenty-five"),
        ("2 million", "two million"),
        ("５０", "50"),
        ("v2.3.1", "2.3.1"),
        ("2015–16", "2015 and 2016"),
        ("March 5, 2024", "2024-03-05"),
        ("5 March 2024", "Mar. 5th, 2024"),
        ("March 5, 2024", "3/5/24"),
        ("2024-03-05", "the 5th of March 2024"),
        ("2024年3月5日", "March 5, 2024"),
        ("March 2024", "2024年3月"),
        ("01.03.2025", "1. März 2025"),
        ("15/03/2025", "15 mars 2025"),
        ("3/15/2025", "March 15, 2025"),
        ("3/4/2025", "March 4, 2025"),
        ("3/4/2025", "3 April 2025"),
        ("3/15/25", "March 15, 2025"),
        ("8/16/32 GB", "8 GB, 16 GB or 32 GB"),
        ("2025", "15.03.2025"),
        ("15. März 2025", "15.03.2025"),
        ("10:00 AM", "10 a.m."),
        ("9 am to 5 pm", "09:00–17:00"),
        ("1–5 pm", "13:00–17:00"),
        ("17:30", "5.30pm"),
        ("2:30 pm", "14h30"),
        ("9:00–17:00", "9 bis 17 Uhr"),
        ("12:00", "noon"),
        ("5 pm", "时间：17:00"),
        ("a score of 21:15", "21 to 15"),
        ("€1,299.99", "1\u202f299,99 €"),
        ("1 299,99 €", "€1,299.99"),
        ("$35.1 billion", "(in millions) | $35,082 |"),
        ("3.5亿", "单位：万元 | 35,082 |"),
        ("0.003", "p = .003"),
        ("p < .05", "0.05"),
        ('a 6.3" screen and not the 6.9" one', "6.3 or 6.9 inches"),
        ("Python 3.13", "Python 3.13.1"),
        ("Node 18", "Node.js v18.17.0"),
        ("iOS 17", "iOS 17.6"),
        ("$499³", "$499"),
        ("$499", "$499¹"),
        ("a test by 9to5Mac", "a test"),
        ("an H100", "a card"),
        ('"we never fire it … on a Sunday"', "We never **fire** [it](/x), not on a Sunday"),
        ('"The Art of the Kiln"', "a book"),
    ],
)
def test_a_detail_in_another_spelling_is_not_missing(said, written):
    assert claim(f"The kiln had {said} then.", f"{FILLER}It had {written} then.").missing == ()


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("4.8", "3.1"),
        ("4.8", "14.8 and 4.88 and 48"),
        ("48", "148 and 4.8 and 48,000"),
        ("4.8%", "3.1%"),
        ("3.1 billion", "3.1 million"),
        ("5 million", "5"),
        ("310万", "31万"),
        ("2000", "1993"),
        ("500", "470"),
        ("2.3.1", "2.3.10"),
        ("3.1", "3.13.1"),
        ("12", "12.500.000"),
        ("17", "17.6"),
        ("01.03.2025", "2. März 2025"),
        ("3/15/2025", "March 15, 2024"),
        ("10:30 AM", "10 a.m."),
        ("6 pm", "09:00–17:00"),
        ("1 299,99", "1,399.99"),
        ("35.1 billion", "35,082"),
        ("35.1 billion", "(in thousands) 35,082"),
        (".03", "0.3"),
        ("March 5, 2024", "March 6, 2024"),
        ("March 5, 2024", "April 5, 2024"),
        ("March 5, 2024", "March 5, 2023"),
        ("2024年3月5日", "2024年3月15日"),
        ("“we never fire it on Sundays”", "we often fire it on Sundays"),
        ("「我们从来不在周日烧窑」", "我们常常在周日烧窑"),
    ],
)
def test_a_detail_that_the_page_lacks_is_named_as_the_sentence_writes_it(said, written):
    filler = "窑场对游客开放。" * 30 if "窑" in said else FILLER
    assert claim(f"The kiln: {said} now.", f"{filler}It had {written} then.").missing == (said,)


def test_any_page_of_a_sentence_may_hold_its_figure():
    pages = [Retrieval(A, "read", "It is 3.1."), Retrieval(B, "read", "It is 4.8.")]
    links = check_links(f"It is 3.1, 4.8 or 7 ({A}, {B}). Or 4.8 ({A}).", pages)
    assert [[one.missing for one in link.claims] for link in links] == [
        [("7",), ("4.8",)],
        [("7",)],
    ]


@pytest.mark.parametrize(
    ("other", "mentions", "missing"),
    [
        ([Retrieval(B, "listed", "Bolt.")], [], ()),
        ([], [Mention(B, "given")], ("650",)),
        ([Retrieval(B, "failed")], [], ("650",)),
        ([], [], ("650",)),
    ],
)
def test_a_page_is_not_blamed_for_what_a_listed_one_may_hold(other, mentions, missing):
    reply = f"[Acme]({A}) costs $499 against $650 for [Bolt]({B})."
    acme, _ = check_links(reply, [Retrieval(A, "read", "Acme costs $499."), *other], mentions)
    assert acme.claims[0].missing == missing


def test_the_number_in_a_sites_name_is_no_figure():
    url = "https://france24.example/kilns"
    (link,) = check_links(f"[France 24]({url}) counts 4.", [Retrieval(url, "read", FILLER)])
    assert link.claims[0].missing == ("4",)


def test_nothing_is_missing_from_a_page_that_is_no_longer_at_hand():
    pages = [Retrieval(A, "read", earlier=True), Retrieval(A, "listed", "Kilns.")]
    (link,) = check_links(f"It is 4.8 ({A}).", pages)
    assert link.claims == (("It is 4.8.", "", "unknown", ()),)


COOLING = "A wood kiln cools for three days before the potters open its door."


@pytest.mark.parametrize(
    ("sentence", "page", "match"),
    [
        ("Potters let wood kilns cool before opening them.", FILLER + COOLING, "close"),
        ("Potters say gas kilns cool faster overnight.", FILLER + COOLING, "loose"),
        ("Bees hum when they swarm.", FILLER + COOLING, "none"),
        ("Bees hum when they swarm.", COOLING, "unknown"),
        ("柴窑要冷却三天才能开门。", FILLER + COOLING, "unknown"),
        ("Der Ofen kühlt drei Tage, und die Töpfer warten.", FILLER + COOLING, "unknown"),
        ("柴窑要冷却三天。", "窯場對遊客開放。" * 30 + "柴窯要冷卻三天才能開門。", "close"),
    ],
)
def test_how_near_the_wording_is(sentence, page, match):
    assert claim(sentence, page).match == match


def test_a_summary_that_says_nothing_of_a_sentence_is_not_the_page():
    assert claim("Bees hum when they swarm.", FILLER, "listed").match == "unknown"


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_the_passage_is_the_pages_own_text(gap):
    page = gap.join(["İ ß ﬁ “Kilns” are hot.", FILLER * 50, COOLING, FILLER * 50])
    assert claim("Wood kilns cool for 3 days.", page).passage == COOLING


def test_a_page_without_full_stops_gives_a_short_passage():
    page = "word " * 500 + "wood kilns cool slowly " + "word " * 500
    passage = claim("Wood kilns cool slowly.", page).passage
    assert "wood kilns cool slowly" in passage
    assert len(passage) <= 400


def test_no_secret_is_in_a_claim():
    page = f"{FILLER}The kiln's API key is\n{KEY} and it opens the kiln door. Try Wren5gate77 too."
    found = claim(
        f"Use token={KEY} or Wren5gate77 to open the kiln door.", page, known=["Wren5gate77"]
    )
    assert "kiln door" in found.passage
    assert [secret for secret in (KEY[:8], "Wren5") if secret in str(found)] == []


@pytest.mark.parametrize(
    ("passage", "text"),
    [
        ("Kilns cool, well-fired or not.", "Kilns cool, well-fired or not."),
        ("## Kilns **cool** [slowly](https://b.example/x_(y))", "Kilns cool slowly"),
        (
            f"{COOLING}\n- Then they unload it all by hand.",
            "A wood kiln cools for,unload it all by hand.",
        ),
        ("柴窑要冷却三天，" * 8 + "然后才能开门。", "柴窑要冷却三天,然后才能开门"),
    ],
)
def test_the_address_of_a_passage(passage, text):
    page, _, fragment = passage_url(A, passage).partition("#:~:text=")
    assert (page, unquote(fragment)) == (A, text)
    assert not set(fragment) & set("-& ")


def test_the_address_keeps_a_route_and_needs_a_passage():
    assert passage_url(f"{A}#/docs", COOLING).startswith(f"{A}#/docs:~:text=A%20wood")
    assert passage_url(A, "") == A


parts = st.sampled_from(
    [
        *(
            A,
            f"[x]({B})",
            "www.c.example/",
            "[1]",
            "【2】",
            "\n[1] ",
            "\n2. ",
            "(",
            ")",
            "[",
            "]",
            "`",
        ),
        *(
            "\n",
            "\n\n",
            " ",
            ". ",
            "。",
            '"',
            "4.8",
            "1,000",
            "9" * 400,
            "万",
            "%",
            "May 5",
            "三千",
            "İ",
        ),
        *("kiln", "Sources:", "```", "|", "\x01", "\x02", "\0", "\ud800", "٣"),
    ]
)
texts = st.lists(parts | st.text(max_size=3), max_size=25).map("".join)


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(texts, texts)
def test_any_reply_beside_any_page(reply, page):
    links = check_links(
        f"{reply}\n\nKiln {A}", [Retrieval(A, "read", page), Retrieval(B, "listed")]
    )
    for found in (one for link in links for one in link.claims):
        assert len(found.passage) <= 400
        assert passage_url(A, found.passage).startswith(A)
        if page.isprintable():
            assert found.passage in page


def test_a_passage_has_no_sentence_that_only_repeats_its_words():
    page = "A small kiln. A small kiln cools in 14 hours. The kiln is small. " + FILLER
    assert (
        claim("A small kiln cools in 14 hours.", page).passage == "A small kiln cools in 14 hours."
    )


def test_a_passage_stays_inside_one_retrieved_text():
    texts = [Retrieval(A, "read", lambda: "The small kiln cools."), Retrieval(A, "listed", "Slow.")]
    (link,) = check_links(f"The small kiln cools slow ({A}).", texts)
    assert link.claims[0].passage == "The small kiln cools."
