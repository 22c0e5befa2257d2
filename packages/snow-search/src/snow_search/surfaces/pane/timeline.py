"""When a question's matches were written, over the whole history."""

from bisect import bisect_left
from datetime import datetime, timedelta
from itertools import pairwise

from hermes_search_core import calendar_starts

from ...recall import Recall
from .asking import Search
from .searching import ask

_MOST_BARS = 100
_CLOSEST = 20
_FEWEST_DAYS = 14
_UNITS = {"day": 1, "week": 7, "month": 31, "quarter": 92, "year": 366}
_YEAR_2000 = 946_684_800


def timeline(recall: Recall, asked: Search) -> dict[str, object]:
    """Bar n runs from `edges[n]` up to `edges[n + 1]`. Only full matches are counts."""
    whatever_period = {"since": None, "until": None, "limit": _CLOSEST, "words_only": True}
    answer = ask(recall, asked.model_copy(update=whatever_period))
    times, now = recall.times_ever(answer), recall.now()
    are_counts = bool(answer.request.query and times)
    # Few questions in plain words match in full.
    times = times or sorted(filter(None, (hit.document.time for hit in answer.hits)))
    # The same span for every question, so that the bars stay put while it is typed.
    began = max(min(answer.extent.first or now.timestamp(), now.timestamp()), _YEAR_2000)
    last = now.replace(tzinfo=None)
    first = datetime.fromtimestamp(began, now.tzinfo).replace(tzinfo=None)
    first = min(first, last - timedelta(days=_FEWEST_DAYS - 1))
    unit = next(unit for unit, days in _UNITS.items() if (last - first).days < days * _MOST_BARS)
    count = len(calendar_starts(unit, first, last))
    starts = calendar_starts(unit, first, last + timedelta(days=_UNITS[unit]))[: count + 1]
    edges = [start.replace(tzinfo=now.tzinfo).timestamp() for start in starts]
    positions = [bisect_left(times, edge) for edge in edges]
    return {
        "edges": edges,
        "heights": [end - start for start, end in pairwise(positions)],
        "are_counts": are_counts,
    }
