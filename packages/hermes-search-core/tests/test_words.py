import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_search_core import (
    fold,
    key_line,
    parse_query,
    passage,
    stem,
    term_spans,
    terms_in,
    word_forms,
)

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def holds(text, query):
    return all(word.is_in(key_line(text)) for word in parse_query(query).words)


def marked(text, query):
    return [text[start:end] for start, end in term_spans(text, parse_query(query))]


@pytest.mark.parametrize(
    ("text", "query", "shown"),
    [
        ("We refactored it", "refactoring", "refactored"),
        ("I bought a kayak", "buy", "bought"),
        ("three libraries", "library", "libraries"),
        ("Новые книги", "книга", "книги"),
        ("in der Straße hier", "STRASSE", "Straße"),
        ("from Łódź", "lodz", "Łódź"),
        ("a cafe\u0301 nearby", "café", "cafe\u0301"),
        ("ёлка", "елка", "ёлка"),
        ("ΟΔΌΣ", "οδος", "ΟΔΌΣ"),
        ("İstanbul", "istanbul", "İstanbul"),
        ("مَدْرَسَة", "مدرسة", "مَدْرَسَة"),
        ("علي كريم", "کریم", "كريم"),
        ("यह किताब है", "किताब", "किताब"),
        ("the ＡＰＩ key", "api", "ＡＰＩ"),
        ("明日はﾗｰﾒﾝを", "ラーメン", "ﾗｰﾒﾝ"),
        ("新しいﾃﾞｰﾀです", "データ", "ﾃﾞｰﾀ"),
        ("회의가 있습니다", "회의", "회의"),
        ("วันนี้อากาศดี", "อากาศ", "อากาศ"),
        ("迁移到PostgreSQL了", "postgresql", "PostgreSQL"),
        ("我家的猫很胖", "猫", "猫"),
        ("shipped🚀today", "🚀", "🚀"),
        ("call getUserById now", "user", "getUserById"),
        ("see /etc/nginx/site.conf", "nginx", "nginx"),
        ("Acme™ rocks", "acme", "Acme"),
        ("on kubernetes", "kube*", "kubernetes"),
        ("I write C++17", "c++", "C++"),
    ],
)
def test_a_word_is_found_and_marked_in_any_of_its_forms(text, query, shown):
    assert holds(text, query)
    assert marked(text, query) == [shown]


def test_traditional_and_simplified_chinese_fold_alike():
    assert marked("今天的會議記錄", "会议记录") == ["會議記錄"]
    assert marked("今天的会议记录", "會議記錄") == ["会议记录"]


@pytest.mark.parametrize(
    ("text", "query"),
    [("Category list", "cat"), ("commit a502fe9", "502"), ("ガラス", "カラス"), ("v15021", "502")],
)
def test_a_piece_of_another_word_is_no_match(text, query):
    assert not holds(text, query)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("What didn't Dana's team like about it?", ["Dana", "team", "like"]),
        ("what kind of vitamin D", ["vitamin", "D"]),
        ("redis OR postgres", ["redis", "postgres"]),
        ("Is IT in the US?", ["IT", "US"]),
        ("C# and F# or C++", ["C#", "F#", "C++"]),
        ("push --all", ["push", "all"]),
        ('"to be"', ["to", "be"]),
        ("数据库什么时候迁移的", ["数据库", "迁移"]),
        ("这次旅行的目的是什么", ["这次旅行", "目的"]),
        ("他有哪些著作", ["著作"]),
        ("what is it?", []),
    ],
)
def test_content_words(query, words):
    assert parse_query(query).content_words == words


def test_the_passage_is_where_most_terms_meet():
    text = "heron " + "filler " * 500 + "the heron nests by the weir " + "filler " * 500
    assert "heron nests by the weir" in passage(text, parse_query("heron weir"), 80)


@seeded
@given(st.lists(st.sampled_from(["heron", "weirs", "got", "get", "filler" * 3]), max_size=60))
def test_no_stretch_holds_more_terms_than_the_passage(words):
    text, query = " ".join(words), parse_query("heron weir get")
    stretches = (" ".join(words[n:m]) for m in range(len(words) + 1) for n in range(m))
    most = max((len(terms_in(s, query.terms)) for s in stretches if len(s) <= 40), default=0)
    assert len(terms_in(passage(text, query, 40), query.terms)) == most


def test_a_passage_is_found_behind_thousands_of_one_of_its_terms():
    text = "heron " * 5_000 + "by the weir " + "filler " * 50
    assert "heron by the weir" in passage(text, parse_query("heron weir"), 80)


@pytest.mark.parametrize("before", ["Straße ", "cafe\u0301 ", "Ⅱ\u200b", "ﬁ x\u200by Ⅱ"])
def test_a_match_is_marked_where_it_stands_after_letters_that_fold_to_more_or_fewer(before):
    text = f"{before}貓呕吐，heron"
    spans = term_spans(text, parse_query("猫呕吐 heron"))
    assert [text[start:end] for start, end in spans] == ["貓呕吐", "heron"]


def test_every_common_form_of_a_word_can_be_listed():
    families = """run runs running ran|migrate migrated migration migrations migrating
        |try tries tried trying|happy happiness|deploy deployed deployment|stop stopped|use using"""
    for family in map(str.split, families.split("|")):
        assert set(family) <= set(word_forms(stem(family[0])))


@seeded
@given(st.text(), st.text(max_size=12), st.integers(1, 40))
def test_any_text_and_query_give_a_verbatim_passage_and_ordered_spans(text, typed, width):
    text += typed
    query = parse_query(typed)
    cut = passage(text, query, width)
    assert cut in text
    assert len(cut) <= width
    edges = [edge for span in term_spans(text, query) for edge in span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


@seeded
@given(st.text())
def test_a_text_holds_its_own_words(text):
    query = parse_query(text.replace("*", " "))
    words = [word for word in query.words if word.kind == "word" and fold(word.text).isascii()]
    line = key_line(" ".join(word.text for word in words))
    assert all(word.is_in(line) for word in words)


@pytest.mark.parametrize(
    ("typed", "word"), [("used", "using"), ("tried", "try"), ("die", "dying"), ("sky", "skies")]
)
def test_a_short_word_is_marked_in_a_form_that_changes_its_last_letter(typed, word):
    assert marked(f"我们{word}它", typed) == [word]


MIXED = """use using user users getUserById naïveUser na e profile file Straße strasse ❤️file try
    用file打开 數據庫 数据 库 книги книгу ran run tried C++ c kube* kubernetes ＡＰＩ api"""


@seeded
@given(st.lists(st.sampled_from(MIXED.split()), max_size=9), st.sampled_from(MIXED.split()))
def test_looking_for_terms_agrees_with_the_keys(pieces, typed):
    text, terms = " ".join(pieces), parse_query(typed, keep_stop_words=True).terms
    assert terms_in(text, terms) == [term for term in terms if term.is_in(key_line(text))]


def test_a_term_is_found_behind_any_number_of_words_that_only_look_like_it():
    terms, decoys = parse_query("file").terms, "profile " * 5000
    assert terms_in(decoys + "打开file", terms) == list(terms)
    assert terms_in(decoys, terms) == []


def test_an_acronym_is_held_by_its_plural_and_by_no_other_word_with_an_s():
    query = parse_query("PDF HTTP")
    assert [term.text for term in terms_in("two PDFs over HTTPS", query.terms)] == ["PDF"]
