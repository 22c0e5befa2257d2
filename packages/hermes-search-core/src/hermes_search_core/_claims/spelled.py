"""Read numbers that are written in English or Chinese words: twenty-five, 三万五千."""

import re
from collections.abc import Iterator

from .numbers import SCALES, Number

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
    **{f"{word}th": value for value, word in enumerate(_UNITS.split()) if value > 12},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{f"{word[:-1]}ieth": 10 * value for value, word in enumerate(_TENS.split(), 2)},
} | {"once": 1, "twice": 2, "doubled": 2, "tripled": 3, "decade": 10, "dozen": 12, "half": 50}
_SCALE_WORDS = ("hundred", "thousand", "million", "billion", "trillion")
_CHINESE_DIGITS = {
    c: n for digits in ("零一二三四五六七八九", "〇一两") for n, c in enumerate(digits)
}
_CHINESE_STEPS = {"十": 10, "百": 100, "千": 1_000, "万": 10**4, "亿": 10**8}
# Digits count where they stand before 万 or 亿, as in 3万2千.
_CHINESE_NUMBER = re.compile(
    "[0-9零〇一二两三四五六七八九十百千万亿](?:(?<=[0-9])[0-9]{0,3}+[万亿][0-9万千]{1,10}"
    "|(?<![0-9])[零〇一二两三四五六七八九十百千万亿]{0,15})"
)
_REACH = 24


def english_numbers(words: str) -> Iterator[Number]:
    """`words` is a folded text with spaces for its punctuation."""
    present = set(words.split())
    for word in present & _WORDS.keys():
        yield Number(_WORDS[word])
    for word in present.intersection([*_TENS.split(), *_SCALE_WORDS]):
        at = -1
        while (at := words.find(f" {word} ", at + 1)) >= 0:
            yield from _english(words[max(0, at - _REACH) : at + 2 * _REACH].split())


def chinese_numbers(words: str) -> Iterator[Number]:
    return (Number(_chinese(run)) for run in set(_CHINESE_NUMBER.findall(words)))


def _english(words: list[str]) -> Iterator[Number]:
    """The value after each word: "two hundred and five" gives 2, 200 and 205."""
    total = part = 0.0
    for word in words:
        if word in _SCALE_WORDS:
            part = (part or 1) * SCALES[word]
            total, part = (total, part) if word == "hundred" else (total + part, 0)
        elif word in _WORDS:
            part += _WORDS[word]
        elif word != "and":
            total = part = 0
            continue
        yield Number(total + part)


def _chinese(run: str) -> float:
    if all(character in _CHINESE_DIGITS for character in run):  # 二〇二四
        return float("".join(str(_CHINESE_DIGITS[character]) for character in run))
    total = group = digit = 0
    for piece in re.findall("[0-9]+|.", run):
        step = _CHINESE_STEPS.get(piece)
        if step is None:
            digit = int(piece) if piece.isascii() else _CHINESE_DIGITS[piece]
        elif step < 10**4:
            group, digit = group + (digit or 1) * step, 0
        else:
            lower = total % step + group + digit
            total, group, digit = total - total % step + (lower or 1) * step, 0, 0
    return total + group + digit
