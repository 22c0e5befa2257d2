"""Read numbers however they are written: 1,000 and 1000, 3.1 million and 310万."""

import re
from collections.abc import Iterator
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
DIGITS = r"[0-9][0-9]*+(?:[.,][0-9]++)*+"
# Patterns are for folded text. 千克 and 千米 are units, and 百分点 is no hundred.
SUFFIX = (
    rf"(?: ?(?:%|per ?cent\b)| ?[多余]?(?:{_CHINESE_SCALE})(?![克米瓦分卡])"
    rf"|[ -]?(?:{'|'.join(s for s in SCALES if len(s) > 1 and s < '㐀')})s?(?![a-zа-я])"
    r"|[kwmbt](?![a-z0-9/]))"
)
NUMBER = rf"({DIGITS}(?:(?<![0-9]{{4}})(?:[ '][0-9]{{3}}(?![0-9]))++)?)({SUFFIX})?"
_NUMBER = re.compile(NUMBER)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:(?:,[0-9]{2})*(?:[, '][0-9]{3})+)(?:\.[0-9]+)?")
_CONTINENTAL = re.compile(r"[0-9]+,[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?")
_MAX_DIGITS = 30

# In "4.8" and "12,500" no number starts at the 8 or the 5, but in the list "12,15" one does.
_INSIDE_NUMBER = re.compile(r"(?<=[0-9]\.)|(?<=[0-9],)[0-9]{3}(?![0-9])")
_GOES_ON = re.compile(r"[.,]?[0-9]")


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
            spellings.append(digits.replace(".", "").replace(",", "."))
    for plain in spellings if len(digits) <= _MAX_DIGITS else ():
        yield Number(float(plain), scale, 10.0 ** -len(plain.partition(".")[2]))


class Numbers:
    """Those that a folded text writes in digits. Only the likely ones are read."""

    def __init__(self, folded: str) -> None:
        self._text = folded
        self._by_first_digit: dict[str, set[Number]] = {}

    def has(self, written: str) -> bool:
        """Whether it stands there as written, which is usual."""
        first_digits = written[: len(written) - len(written.lstrip("0123456789"))]
        return any(
            self._text.startswith(written, at) and not _GOES_ON.match(self._text, at + len(written))
            for at in self._starts(first_digits)
        )

    def starting_with(self, digit: str) -> set[Number]:
        """Every reading of each."""
        if digit not in self._by_first_digit:
            matches = (_NUMBER.match(self._text, at) for at in self._starts(digit))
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

    def _starts(self, digits: str) -> Iterator[int]:
        return (at for at in self._runs(digits) if not _INSIDE_NUMBER.match(self._text, at))

    def _runs(self, digits: str) -> Iterator[int]:
        at, text = -1, self._text
        while (at := text.find(digits, at + 1)) >= 0:
            if not (at and text[at - 1].isdigit()):
                yield at


def _in_page(digits: str, suffix: str) -> Iterator[Number]:
    yield from readings(digits, suffix)
    # It may also begin a list or a row of a table: "12,15" and "12 300".
    if " " in digits or ("," in digits and not _THOUSANDS.fullmatch(digits)):
        yield from readings(digits.replace(",", " ").partition(" ")[0])


def _scale(suffix: str) -> float:
    name = suffix.strip(" -多余")
    return SCALES.get(name) or SCALES.get(name.removesuffix("s")) or 0.01
