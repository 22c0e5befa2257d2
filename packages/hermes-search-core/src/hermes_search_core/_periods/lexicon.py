"""A language's date words: dateparser's tables, and what `lexicon.toml` adds to them."""

import re
import runpy
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from .._words import fold_in_place

UNSPACED = ("ja", "ko")

Senses = Mapping[str, str]
"""What a word can be, and then its English: {"unit": "week"}, or {"ago": "", "edge": "before"}."""
_Entry = tuple[str, str, str]  # the form, its kind and its English

MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_UNITS = "minute hour day week month year"
_RELATIVE = re.compile(r"(?P<ahead>in )?(?P<count>\d) (?P<unit>day|week|month|year)(?: ago)?")
_DAYS = {-2: "2 days ago", -1: "yesterday", 0: "today", 1: "tomorrow", 2: "day after tomorrow"}
# 3.6.2026, 03/06/2026, 3.6. or 03/06, but not the version 3.6 or the fraction 3/6.
_DAY_FIRST = (
    r"(?<![\w./-])(?P<day_first>\d\d?[./]\d\d?[./]20\d\d|\d\d?\.\d\d?\.|\d\d/\d\d)(?![\w/]|[.-]\w)"
)
_WHICH = {-1: "last", 0: "this", 1: "next"}


class Lexicon(NamedTuple):
    senses: Mapping[str, Senses]
    """By folded form."""
    pattern: re.Pattern[str]
    """Finds a date in digits, any form, the longest first, or a number."""


def _any_of(forms: list[str], code: str) -> str:
    """A pattern for the forms as whole words, the longest first."""
    choices = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    if code in UNSPACED:
        return "(?:" + choices.replace(r"\ ", " ?") + ")"
    return rf"(?<![\w/\\@#=])(?<!\w\.)(?:{choices})(?![\w/\\@(]|\.[^\W\d])"


@cache
def lexicon(code: str) -> Lexicon:
    own = _own_tables()[code]
    unwanted = set(map(fold_in_place, _listed_forms(own.get("without", ""))))
    taken = [entry for entry in _from_dateparser(code) if fold_in_place(entry[0]) not in unwanted]
    senses: dict[str, dict[str, str]] = defaultdict(dict)
    for form, kind, english in (*taken, *_from_own(own)):
        senses[fold_in_place(form)][kind] = english
    words = _any_of(list(senses), code)
    if code in UNSPACED:
        senses = {form.replace(" ", ""): each for form, each in senses.items()}
    number = r"(?<![a-z0-9_/\\@#=:])(?<![a-z0-9][.-])[0-9]++(?![_/\\@(:]|[.-][0-9])"
    day_first = "" if code in UNSPACED else f"{_DAY_FIRST}|"
    return Lexicon(dict(senses), re.compile(f"{day_first}{words}|{number}"))


@cache
def _own_tables() -> dict[str, dict[str, Any]]:
    import tomllib

    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _listed_forms(listed: str) -> list[str]:
    return [" ".join(form.split()) for form in listed.split(",") if form.strip()]


def _from_own(table: dict[str, Any]) -> Iterator[_Entry]:
    for kind, entry in table.items():
        if kind == "numbers":
            for number, forms in enumerate(_listed_forms(entry), 1):
                yield from ((form, "count", str(number)) for form in forms.split("/"))
        elif kind != "without":
            for english, listed in entry.items() if isinstance(entry, dict) else [("", entry)]:
                yield from ((form, kind, english) for form in _listed_forms(listed))


def _from_dateparser(code: str) -> Iterator[_Entry]:
    table = _dateparser_table(code)
    for kind, names in (("month", MONTHS), ("weekday", _WEEKDAYS), ("unit", _UNITS)):
        for name in names.split():
            forms = _unabbreviated(table[name], kind, code)
            yield from ((form, kind, name) for form in forms)
    for meaning, forms in table["relative-type"].items():
        if found := _RELATIVE.fullmatch(meaning):
            unit, offset = found["unit"], int(found["count"]) * (1 if found["ahead"] else -1)
            if unit == "day" and offset in _DAYS:
                yield from ((form, "day", _DAYS[offset]) for form in forms)
            elif unit != "day" and offset in _WHICH:
                yield from ((form, "span", f"{_WHICH[offset]} {unit}") for form in forms)


def _unabbreviated(forms: list[str], kind: str, code: str) -> list[str]:
    """In a sentence, "Die" is no Tuesday, "mar" no March and 水 no Wednesday."""
    if code in UNSPACED:
        return [form for form in forms if kind != "weekday" or len(form.strip("()")) > 1]
    shortest = {"unit": 3, "weekday": 4, "month": min(4, max(map(len, forms)))}[kind]
    return [form for form in forms if len(form) >= shortest]


def _dateparser_table(code: str) -> dict[str, Any]:
    """Importing dateparser takes a quarter of a second, and its tables need none of it."""
    package = find_spec("dateparser")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'dateparser'", name="dateparser")
    path = Path(package.origin).with_name("data") / "date_translation_data" / f"{code}.py"
    table: dict[str, Any] = runpy.run_path(str(path))["info"]
    return table
