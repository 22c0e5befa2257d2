"""Read the dates of a search: "sourdough last week"."""

import re
from typing import NamedTuple

from hermes_search_core import ArgumentError, Period, Query, find_periods, fold_in_place

from ..record import dates

MAX_QUERY_CHARS = 1_000

# Quoted words and addresses are looked for as they stand.
_LITERAL = re.compile(r'"[^"]*"|“[^”]*”|\S*[a-z]{2}/\S*')


class DatedQuery(NamedTuple):
    words: str
    period: Period = Period()
    phrase: str = ""
    """The words that were read as a date."""
    as_topic: str = ""
    """The search to make if those words are part of a title, as in "tide tables March 2026"."""


def read_dates(text: str, is_wanted: bool) -> DatedQuery:
    if len(text) > MAX_QUERY_CHARS:
        raise ArgumentError(f"A search may have at most {MAX_QUERY_CHARS:,} characters.")
    if not is_wanted:
        return DatedQuery(text)
    lowered = _LITERAL.sub(lambda found: "_" * len(found[0]), fold_in_place(text))
    phrases = find_periods(lowered, dates.now(), Query.languages_of(text))
    phrase = next((one for one in phrases if not one.is_ahead), None)
    if phrase is None:
        return DatedQuery(text)
    words = f"{text[: phrase.first]} {text[phrase.last :]}".strip()
    written = text[phrase.first : phrase.last].strip()
    return DatedQuery(words, phrase.period, written, f'{words} "{phrase.date_words or written}"')
