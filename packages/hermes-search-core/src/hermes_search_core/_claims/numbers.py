"""Read numbers however they are written: 1,000 and 1000, 3.1 million and 310万."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

SCALES = {
    **dict.fromkeys(("hundred", "百"), 1e2),
    **dict.fromkeys(("thousand", "k", "千", "천", "tausend", "mil", "тыс", "тысяч"), 1e3),
    **dict.fromkeys(("万", "w", "만"), 1e4),
    **dict.fromkeys(("lakh", "十万"), 1e5),
    **dict.fromkeys(("million", "millionen", "millones", "milhoes", "milioni", "mio"), 1e6),
    **dict.fromkeys(("m", "mn", "mln", "百万", "млн", "миллион", "миллионов"), 1e6),
    **dict.fromkeys(("crore", "千万"), 1e7),
    **dict.fromkeys(("亿", "억"), 1e8),
    **dict.fromkeys(("billion", "b", "bn", "milliard", "milliarden", "mrd", "млрд", "十亿"), 1e9),
    "百亿": 1e10,
    "千亿": 1e11,
    **dict.fromkeys(("trillion", "t", "tn", "万亿", "조"), 1e12),
}
_CHINESE_SCALE = "|".join(sorted((s for s in SCALES if s > "\u3400"), key=len, reverse=True))
_SCALE_WORD = "|".join(s for s in SCALES if len(s) > 1 and s < "㐀")
DIGITS = r"[0-9]++(?:[.,][0-9]++){0,15}+"
# Patterns are for folded text. 千克 and 千米 are units, and 百分点 is no hundred.
SUFFIX = (
    rf"(?: ?(?:%|per ?cent\b)| ?[多余]?(?:{_CHINESE_SCALE})(?![克米瓦分卡])"
    rf"|[ -]?(?:{_SCALE_WORD})s?(?![a-zа-я])"
    r"|[kwmbt](?![a-z0-9/]))"
)
_SPACED = r"[0-9]{1,3}+(?:[ '][0-9]{3}(?![0-9])){1,9}+(?:[.,][0-9]++)?"  # 1 299,99
_BARE_POINT = r"(?<![^ =<>(|$-])\."  # p = .003
NUMBER = rf"({_SPACED}|{DIGITS}|{_BARE_POINT}[0-9]++)({SUFFIX})?"
_NUMBER = re.compile(NUMBER)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:(?:,[0-9]{2})*(?:[, '][0-9]{3})+)(?:\.[0-9]+)?")
_CONTINENTAL = re.compile(r"[0-9]+,[0-9]+|[1-9][0-9]{0,2}(?:[. '][0-9]{3})+(?:,[0-9]+)?")
_MAX_DIGITS = 30

# In "4.8" and "12,500" no number starts at the 8 or the 5. One does at the 15 of the list "12,15",
# and at the year of "15.3.2025".
_YEAR_OF_DATE = r"(?:(?<=\.[0-9]\.)|(?<=\.[0-9]{2}\.))[12][0-9]{3}(?![0-9])"
_INSIDE_NUMBER = re.compile(rf"(?<=[0-9]\.)(?!{_YEAR_OF_DATE})|(?<=[0-9],)[0-9]{{3}}(?![0-9])")
_GOES_ON = re.compile(r"[.,]?[0-9]")
# A version or a date, unlike 12.500.000.
_DOTTED = re.compile(r"[0-9]++\.(?![0-9]{3}\.)[0-9]++\.[0-9]")
# "(in millions)", "($ million)" or "单位：万元".
_TABLE_SCALE = re.compile(
    rf"(?:in |\(|单位)[ $|:]{{0,3}}+(?:[a-z]{{2,3}}[ $]{{1,2}}|人民币)?"
    rf"({_CHINESE_SCALE}|(?:{_SCALE_WORD})s?(?![a-zа-я])|(?<=[$|])[kmb]\b)"
)


class Number(NamedTuple):
    digits: float
    scale: float = 1
    """A million for "3.1 million", and 0.01 for a percentage."""
    step: float = 1
    """What the last digit is worth: 0.1 for 3.1."""

    @property
    def value(self) -> float:
        return self.digits * self.scale


def readings(digits: str, suffix: str = "") -> Iterator[Number]:
    """1.000 is one in English, and a thousand in German. A version such as 2.3.1 is neither."""
    scale = _scale(suffix) if suffix else 1
    spellings = [digits] if digits.replace(".", "", 1).isdigit() else []
    if not digits.isdigit():
        if _THOUSANDS.fullmatch(digits):
            spellings.append(re.sub("[, ']", "", digits))
        if _CONTINENTAL.fullmatch(digits) and not ("," in digits and spellings):
            spellings.append(re.sub("[. ']", "", digits).replace(",", "."))
    for plain in spellings if len(digits) <= _MAX_DIGITS else ():
        yield Number(float(plain), scale, 10.0 ** -len(plain.partition(".")[2]))


class Numbers:
    """Those that a folded text writes in digits. Only the likely ones are read."""

    def __init__(self, folded: str) -> None:
        self._text = folded
        self._by_first_digit: dict[str, set[Number]] = {}

    def has(self, written: str) -> bool:
        """Whether it stands there as written, which is usual, or as 3.13 does in 3.13.1."""
        first_digits = written[: len(written) - len(written.lstrip("0123456789"))]
        return any(
            self._text.startswith(written, at) and self._may_end(at, at + len(written))
            for at in (self._starts(first_digits) if first_digits else ())
        )

    @cached_property
    def table_scales(self) -> set[float]:
        """Those that a heading gives for the numbers below it."""
        return set(map(_scale, _TABLE_SCALE.findall(self._text)))

    def starting_with(self, digit: str) -> set[Number]:
        """Every reading of each."""
        if digit not in self._by_first_digit:
            # One character back for the point of ".003".
            starts = [*self._starts(digit)]
            starts += [at - 1 for at in starts if self._text[at - 1] == "."]
            matches = (_NUMBER.match(self._text, at) for at in starts)
            written = {(found[1], found[2] or "") for found in matches if found}
            self._by_first_digit[digit] = {
                number for digits, suffix in written for number in _in_page(digits, suffix)
            }
        return self._by_first_digit[digit]

    def places(self, digits: str) -> Iterator[int]:
        """Where these digits stand, with no other beside them."""
        text = self._text
        return (
            at
            for at in self._runs(digits)
            if not text[at + len(digits) : at + len(digits) + 1].isdigit()
        )

    def _may_end(self, start: int, end: int) -> bool:
        text = self._text
        return not _GOES_ON.match(text, end) or bool(
            text[end] == "." and _DOTTED.match(text, start)
        )

    def _starts(self, digits: str) -> Iterator[int]:
        return (at for at in self._runs(digits) if not _INSIDE_NUMBER.match(self._text, at))

    def _runs(self, digits: str) -> Iterator[int]:
        at, text = -1, self._text
        while (at := text.find(digits, at + 1)) >= 0:
            if not (at and text[at - 1].isdigit()):
                yield at


def _in_page(digits: str, suffix: str) -> Iterator[Number]:
    yield from readings(digits, suffix)
    if _DOTTED.match(digits):  # the day of "01.03.2025"
        yield from readings(digits.partition(".")[0])
    # It may also begin a list or a row of a table: "12,15" and "12 300".
    if " " in digits or ("," in digits and not _THOUSANDS.fullmatch(digits)):
        yield from readings(digits.replace(",", " ").partition(" ")[0])


def _scale(suffix: str) -> float:
    name = suffix.strip(" -多余")
    return SCALES.get(name) or SCALES.get(name.removesuffix("s")) or 0.01
