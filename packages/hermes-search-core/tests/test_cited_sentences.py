"""Which words of a reply are held against a page. All content is invented."""

import time

import pytest

from hermes_search_core import Retrieval, check_links, cited_sentences

A, B, C = (f"https://{site}.example/page" for site in "abc")


def claims(reply):
    return [(one.text, *(link.url for link in one.links)) for one in cited_sentences(reply)]


@pytest.mark.parametrize("marker", ["[[{n}]]({url})", "[{n}]({url})", "[{n}] ({url})"])
def test_a_numbered_answer_is_no_list_of_references(marker):
    first, second = marker.format(n=1, url=A), marker.format(n=2, url=B)
    assert claims(f"1. It costs $599 {first}\n2. It weighs 2 kg {second}") == [
        ("It costs $599", A),
        ("It weighs 2 kg", B),
    ]


def test_a_list_of_references_may_follow_numbered_links():
    assert claims(f"It is 4.8 [[1]]({A}).\n\n1. Ash, 2020: {A}") == [("It is 4.8.", A), ("", A)]


@pytest.mark.parametrize("gap", ["\n\n", "\nSources: ", "\n\n**Quellen:** ", " 来源："])
def test_references_may_share_a_line(gap):
    found = claims(f"It is 4.8 [1]. It was 3.1 [2].{gap}[1] {A} [2] Ash, 2020, {B}")
    assert [one for one in found if one[0]] == [("It is 4.8.", A), ("It was 3.1.", B)]


@pytest.mark.parametrize(
    "number", ["### 7. ", "**7.** ", "## **7) ", "| 7 | ", "| **#7** | ", "3️⃣ ", "- 3️⃣ ", "(7) "]
)
def test_numbering_is_no_part_of_a_claim(number):
    assert claims(f"{number}[Acme]({A}) costs $499") == [("Acme costs $499", A)]


@pytest.mark.parametrize("line", ["7 kilns cool", "### 7.5 kg of clay", "**7** kilns", "#7 won"])
def test_a_figure_may_open_a_claim(line):
    assert claims(f"{line} ({A})")[0][0].lstrip("#").startswith("7")


@pytest.mark.parametrize("label", ["³", "⁽¹²⁾", "③", "Source 7", "Quelle 7", "Source: Ash, 2020"])
def test_a_label_that_only_marks_a_source_is_no_part_of_a_claim(label):
    assert claims(f"It costs $499[{label}]({A}).") == [("It costs $499.", A)]


@pytest.mark.parametrize(
    "heading",
    ["Key sources:", "**Quellen:**", "## 📚 Sources used", "Fuentes consultadas:", "主要来源："],
)
def test_a_list_of_sources_claims_nothing(heading):
    assert claims(f"It is 4.8.\n\n{heading}\n- Ash, 12 March 2025: {A}") == [("", A)]


@pytest.mark.parametrize("line", ["Open source tools:", "Sources disagree.", "Prices:"])
def test_another_list_is_checked(line):
    assert claims(f"{line}\n- It is 4.8: {A}") == [("It is 4.8", A)]


@pytest.mark.parametrize(
    "rest",
    [
        f".\n\nSource: Reuters ({A})",
        f".\n\nQuelle: [Reuters]({A})",
        f". *Source : Le Monde, 12 mars 2025, {A}*",
        f".\n📎 **Источник:** ТАСС {A}",
        f" (Source: Reuters, 2025, {A}).",
    ],
)
def test_naming_a_source_cites_the_sentence_before(rest):
    assert claims(f"It costs $599{rest}") == [("It costs $599.", A)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Details: it costs $599",
        "参考价格：599元",
        "Es kostet 599 Mio. Euro",
        "Es kostet 599 Euro seit dem 3. Mai",
        "Es kostet ab 3. Mai z. B. 599 Euro",
        "Es gab 599 Öfen im 19. Jahrhundert",
        'She said "We will never raise it. That is a promise" twice',
    ],
)
def test_a_sentence_is_kept_whole(sentence):
    assert claims(f"It has 3. {sentence} ({A}).") == [(f"{sentence}.", A)]


def test_a_quotation_may_end_a_sentence():
    assert claims(f'She said "No. Never." It is 4.8 ({A}).') == [("It is 4.8.", A)]


def test_a_row_of_a_table_is_one_claim():
    assert claims(f"| Acme | $599. Very light | {A} |") == [("Acme | $599. Very light", A)]


@pytest.mark.parametrize(
    "piece",
    [
        "[1] ",
        "Sources: ",
        "(Source: ",
        "1. ",
        "“a. ",
        '"A. B" ',
        "1,",
        "1.",
        "1 111",
        "*",
        "a",
        " ",
    ],
)
def test_repetition_takes_no_time(piece):
    text = piece * (30_000 // len(piece))
    started = time.process_time()
    reply = f"{text}\n[1] {text} {A}\n\nIt is 1.7 million at 1:17 pm on 1/7/2020 ({A})."
    check_links(reply, [Retrieval(A, "read", text)])
    assert time.process_time() - started < 3


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (f"Kilns cool in 3 days.\n\nSee also [the tips]({A}).", [("", "a")]),
        (f"Clay dries. Kilns cool ([Top 10 tips]({A})). Glaze runs.", [("Kilns cool.", "a")]),
        (
            f"Kilns cool.[[1]]({A}) Glaze runs. [2]({B})",
            [("Kilns cool.", "a"), ("Glaze runs.", "b")],
        ),
        (f"Clay dries. [Dr. Ash]({A}) says **kilns** cool.", [("Dr. Ash says kilns cool.", "a")]),
        (f"Clay dries. {A} says so.", [("says so.", "a")]),
        (
            f"Mr. Ash fires in the U.S. Army kiln {A}.",
            [("Mr. Ash fires in the U.S. Army kiln.", "a")],
        ),
        (f"It is 4.8. Source: {A}", [("It is 4.8.", "a")]),
        (f"It is 4.8.\n\nSource: [Kilns]({A})", [("It is 4.8.", "a")]),
        (f"1. Kilns cool: {A}\n2. Glaze runs\n   {B}", [("Kilns cool", "a"), ("Glaze runs", "b")]),
        (f"Here are 3 guides:\n- [Kilns]({A})\n- {B}", [("", "a"), ("", "b")]),
        (f"It is 4.8.\n\n## Sources\n- Kilns, 2020: {A}\n- Glaze {B}", [("", "a"), ("", "b")]),
        (f"| Kiln | 1,200 | [source]({A}) |", [("Kiln | 1,200", "a")]),
        (f"Run `a. B` first ({A}).\n```\nx[1] {B}\n```", [("Run a. B first.", "a")]),
        (
            f"窑要慢慢冷却。[来源]({A})釉会流动（{B}）。",
            [("窑要慢慢冷却。", "a"), ("釉会流动。", "b")],
        ),
        ("Kilns cool (www.a.example/page).", [("Kilns cool.", "a")]),
    ],
    ids=str,
)
def test_the_sentence_that_cites_a_link(reply, expected):
    def sites(sentence):
        return "".join(link.url.replace("www.", "")[8] for link in sentence.links)

    assert [(one.text, sites(one)) for one in cited_sentences(reply)] == expected


@pytest.mark.parametrize(
    "markers", ["[1, 2]", "[1][2]", "[1-2]", "【1】【2】", "[^1][^2]", "【1，2】"]
)
@pytest.mark.parametrize(
    "entry",
    [
        "[{n}] Ash. A title, 2020. {url}",
        "[{n}]: {url}",
        "{n}. [Title]({url})",
        "【{n}】标题\n{url}",
        "[^{n}]: {url}",
    ],
)
@pytest.mark.parametrize("heading", ["", "References:\n"])
def test_numbers_resolve_through_the_replys_own_list(markers, entry, heading):
    entries = "\n".join(entry.format(n=n, url=url) for n, url in enumerate((A, B, C), 1))
    links = check_links(
        f"Glaze runs [2]. Kilns cool.{markers} Clay dries [9].\n\n{heading}{entries}"
    )
    assert [(link.url, [one.text for one in link.claims]) for link in links] == [
        (B, ["Glaze runs.", "Kilns cool."]),
        (A, ["Kilns cool."]),
        (C, []),
    ]
