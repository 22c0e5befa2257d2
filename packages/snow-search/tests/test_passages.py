from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from snow_search.meaning.passages import MOST_PASSAGES, split_passages

PIECES = ["word ", "End. ", "数据库", "。", "\n\n", "कि", "x" * 150, ", ", "\ud800"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=200).map("".join)


def passages(text, **options):
    return [text[start:end] for start, end in split_passages(text, **options)]


@given(TEXTS, st.booleans())
def test_passages_are_short_and_in_order(text, is_fine):
    spans = split_passages(text, is_fine=is_fine)
    assert all(0 < len(text[slice(*span)].encode(errors="replace")) <= 400 for span in spans)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))


def test_no_word_of_a_long_message_is_lost():
    text = "".join(f"Sentence number {n} is here. " for n in range(300))
    assert " ".join(passages(text)).split() == text.split()


def test_a_huge_text_keeps_its_start_and_its_end():
    found = passages("".join(f"Sentence number {n} is here. " for n in range(9000)))
    assert len(found) == MOST_PASSAGES
    assert "number 0 " in found[0]
    assert "number 8999 " in found[-1]


def test_a_remark_in_passing_gets_a_passage_of_its_own():
    remark = "By the way, the spare key is with our neighbour."
    around = "Please suggest a few dinners that take less than half an hour to cook, for two."
    assert remark in passages(f"{around} {remark} {around}", is_fine=True)
    assert passages(f"{remark} {around}", is_fine=True) == [f"{remark} {around}"]


def test_encoded_data_and_punctuation_are_left_out():
    assert passages("QUJD" * 100) == passages("--- ***") == []
