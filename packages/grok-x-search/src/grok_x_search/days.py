"""Read the dates of a search, which xAI takes as whole days in UTC."""

import math
import re
from datetime import UTC, date, datetime
from typing import Literal

from hermes_search_core import hermes_timezone, parse_period

_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
# Figures in other forms are refused: 03/01/2026 can be read in two ways, and xAI takes no time.
_FIGURES = re.compile(r"[\dTZ\W]+")
_YEAR_OR_MONTH = re.compile(r"[0-9]{4}(?:-[0-9]{2})?")
_FORMS = 'must be written YYYY-MM-DD, or be a phrase such as "yesterday" or "last week"'


def read_day(
    text: object, side: Literal["first", "last"], start: date | None = None
) -> date | None:
    """The first or last day of what `text` names. `start` is the first day of the range.

    A phrase is read in the user's time zone, and takes in each day in UTC that it touches.
    """
    if not isinstance(text, str):
        raise ValueError(_FORMS)
    if not (text := text.strip()):
        return None
    if _DAY.fullmatch(text):
        try:
            return date.fromisoformat(text)
        except ValueError:
            raise ValueError("is not a day of the calendar") from None
    now = datetime.now(hermes_timezone())
    after = parse_period(start.isoformat(), now) if start else None
    period = parse_period(text, now, after=after)
    if period is None or (_FIGURES.fullmatch(text) and not _YEAR_OR_MONTH.fullmatch(text)):
        raise ValueError(_FORMS)
    moment = period.start if side == "first" else max(period.start, period.end - 1)
    if not math.isfinite(moment):
        raise ValueError(f"names a period that has no {side} day")
    return datetime.fromtimestamp(moment, UTC).date()
