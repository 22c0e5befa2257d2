"""Put another language's wording of a period into English, for the English grammar to read.

Each date word becomes a token. Neighbouring tokens are then joined by the rules below, which are
the same for every language: "vor 3 Tagen" and "hace 3 días" are both `ago count unit`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from .._words import fold_in_place
from .lexicon import MONTHS, UNSPACED, Senses, lexicon

LANGUAGES = ("de", "fr", "es", "pt", "ru", "ja", "ko")

_MOST_TOKENS = 200
_DAYS = "date|month|weekday|day"
_GAPS = ("", " ", ". ", ".", "-")


class Translation(NamedTuple):
    first: int
    last: int
    english: str


class _Token(NamedTuple):
    first: int
    last: int
    senses: Senses


# The tokens that a rule joins, the kind that they become, and their English. `a|b` is either kind,
# `a:b` the kind a with the English b, and `a*` any number of them. Earlier rules go first.
_RULES = (
    ("every glue* weekday|unit|part", "other", ""),
    ("edge:since ago* count unit", "time", "the past {count} {unit}s"),
    ("ago count unit back*", "time", "{count} {unit}s ago"),
    ("count unit back", "time", "{count} {unit}s ago"),
    ("recent|which:last count unit", "time", "the past {count} {unit}s"),
    ("count recent unit", "time", "the past {count} {unit}s"),
    ("recent unit", "time", "the past few {unit}s"),
    ("which unit", "span", "{which} {unit}"),
    ("unit which:last|which:next", "span", "{which} {unit}"),
    ("which:this part", "time", "this {part}"),
    ("which:last part:night", "time", "last night"),
    ("edge glue* short_date", "time", "{0} {1}"),
    ("glue short_date", "date", "{1}"),
    ("year unit:year", "year", "{year}"),
    ("digits glue* to glue* digits glue* month", "date", "{digits}-{digits_2} {month}"),
    ("unit:day digits glue* month", "date", "{digits} {month}"),
    ("digits glue* month", "date", "{digits} {month}"),
    ("month digits unit:day", "date", "{digits} {month}"),
    ("date|month glue* year|span:last_year|span:this_year", "date", "{0} {1}"),
    ("year|span:last_year|span:this_year glue* date|month", "date", "{1} {0}"),
    ("weekday glue* span:last_week|span:this_week|span:next_week", "day", "{weekday} {span}"),
    ("span:last_week|span:this_week|span:next_week glue* weekday", "day", "{weekday} {span}"),
    ("which weekday|doubtful_weekday|month", "day", "{0} {1}"),
    ("weekday|doubtful_weekday|month which:last|which:next", "day", "{1} {0}"),
    ("day:today glue* part", "time", "this {part}"),
    ("day|weekday glue* part", "time", "on {0} {1}"),
    (f"edge:since* {_DAYS} glue* to glue* {_DAYS} postposition:until*", "time", "from {0} to {2}"),
    ("edge glue* time|span|day|date|month|weekday|year", "time", "{0} {1}"),
    ("time|span|day|date|month|weekday postposition", "time", "{1} {0}"),
    ("in glue* month|weekday|year", "time", "in {1}"),
    ("month|year in", "time", "in {0}"),
)
_PERIODS = ("time", "span", "day", "date")
_STANDS_ALONE = ("de", "fr", "ja", "ko")  # as in "mardi", with no preposition


def translations(text: str, code: str) -> Iterator[Translation]:
    """The wordings in `text` that may name a period. Not all of the English is one."""
    folded = fold_in_place(text)
    tokens = list(_tokens(folded, code))
    for shape, kind, english in _RULES:
        tokens = list(_joined(tokens, folded, shape.split(), kind, english))
    for token in tokens:
        english = next((token.senses[kind] for kind in _PERIODS if kind in token.senses), "")
        if not english and (weekday := _lone_weekday(token, folded, code)):
            english = f"on {weekday}"
        if english and (code != "ko" or _ends_its_word(token, tokens, folded)):
            yield Translation(token.first, token.last, english)


def whole_translation(text: str, code: str) -> str:
    """The English for all of `text`, as an argument gives it: a bare month will do."""
    folded = fold_in_place(text)
    found = list(islice(translations(text, code), 2))
    words = [token for token in _tokens(folded, code) if "glue" not in token.senses]
    # Digits alone do not tell the language, and so not whether the day comes first.
    if not (words and any(map(str.isalpha, text))) or lexicon(code).pattern.sub("", folded).strip(
        " .,'-"
    ):
        return ""
    if len(found) == 1 and found[0].first <= words[0].first and words[-1].last <= found[0].last:
        return found[0].english
    senses = words[0].senses if len(words) == 1 else {}
    return senses.get("month") or senses.get("weekday") or ""


def _tokens(folded: str, code: str) -> Iterator[_Token]:
    words, previous_end = lexicon(code), 0
    for found in islice(words.pattern.finditer(folded), _MOST_TOKENS):
        form, (first, last) = found[0], found.span()
        if found.lastgroup == "day_first":
            senses = _day_first(form)
        elif form.isdigit():
            senses = {"year" if len(form) == 4 else "digits": form, "count": form}
        else:
            senses = words.senses[form.replace(" ", "") if code in UNSPACED else form]
        if "in" in senses:
            senses = {**senses, "glue": ""}
        # Korean has spaces, so a word cannot begin inside another.
        if code != "ko" or first == previous_end or not folded[first - 1].isalpha():
            previous_end = last
            yield _Token(first, last, senses)


def _day_first(form: str) -> Senses:
    day, month, *year = re.findall(r"\d+", form)
    name = dict(enumerate(MONTHS.split(), 1)).get(int(month))
    return {"date" if year else "short_date": " ".join([day, name, *year])} if name else {}


def _joined(
    tokens: Sequence[_Token], text: str, shape: list[str], kind: str, english: str
) -> Iterator[_Token]:
    at = 0
    while at < len(tokens):
        end, meanings = _match(tokens, at, text, shape)
        if not meanings:
            yield tokens[at]
            at += 1
            continue
        named: dict[str, str] = {}
        for name, meaning in meanings:
            named[f"{name}_2" if name in named else name] = meaning
        said = english.format(*(meaning for _, meaning in meanings), **named)
        yield _Token(tokens[at].first, tokens[end - 1].last, {kind: said})
        at = end


def _match(
    tokens: Sequence[_Token], start: int, text: str, shape: list[str]
) -> tuple[int, list[tuple[str, str]]]:
    """Where the shape ends, and the kind and English of each of its required tokens, if it fits."""

    def sense(at: int, choices: str) -> tuple[str, str] | None:
        if at >= len(tokens):
            return None
        if at > start and text[tokens[at - 1].last : tokens[at].first] not in _GAPS:
            return None
        for choice in choices.split("|"):
            kind, _, wanted = choice.partition(":")
            english = tokens[at].senses.get(kind)
            if english is not None and wanted in ("", english.replace(" ", "_")):
                return kind, english
        return None

    at, meanings = start, []
    for item, following in zip(shape, [*shape[1:], ""], strict=True):
        if item.endswith("*"):
            while sense(at, item[:-1]) and not sense(at, following):
                at += 1
        elif found := sense(at, item):
            meanings.append(found)
            at += 1
        else:
            return start, []
    return at, meanings


def _lone_weekday(token: _Token, folded: str, code: str) -> str:
    before, after = folded[: token.first], folded[token.last :]
    if "doubtful_weekday" in token.senses:  # "na quarta?" is Wednesday, "na quarta vez" the fourth
        is_last = not after.strip()[:1].isalnum()
        return token.senses["doubtful_weekday"] if is_last and before.endswith("na ") else ""
    is_keyword = not (before + after).strip(" ?")
    return token.senses.get("weekday", "") if code in _STANDS_ALONE and not is_keyword else ""


def _ends_its_word(token: _Token, tokens: Sequence[_Token], folded: str) -> bool:
    """지난주에 is "in last week", and 지난 주문 "the last order"."""
    end = token.last
    for other in tokens:
        if other.first == end and "glue" in other.senses:
            end = other.last
    return not folded[end : end + 1].isalpha()
