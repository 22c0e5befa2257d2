"""`grok-x-search usage`: calls and cost by day."""

from datetime import date, timedelta

from hermes_search_core import ArgumentError, success

from ..settings import Settings, load, refusal_for
from ..spending import Day, days_since, today
from ..usage import counted, dollars
from .output import print_json, say

_DEFAULT_DAYS = 30
_MOST_DAYS = 36_500
_ROW = "{:<10}  {:>6}  {:>10}  {:>7}  {:>8}"


def show_spending(count: int | None, *, as_json: bool) -> int:
    count = _DEFAULT_DAYS if count is None else count
    if not 1 <= count <= _MOST_DAYS:
        raise ArgumentError(f"--days must be from 1 to {_MOST_DAYS}.")
    loaded = load()
    settings, refusal = loaded.values, refusal_for(loaded.warnings)
    days = days_since((date.fromisoformat(today()) - timedelta(days=count - 1)).isoformat())
    if as_json:
        limits = settings.model_dump(include={"daily_limit_usd", "daily_limit_calls"})
        limits |= {"warnings": [refusal]} if refusal else {}
        print_json(success({"days": [day._asdict() for day in days], **limits}))
        return 0
    if days:
        _show_table(days)
    else:
        say(f"No search in the last {counted(count, 'day')}.")
    say(refusal or describe_limits(settings))
    return 0


def describe_limits(settings: Settings) -> str:
    usd, calls = settings.daily_limit_usd, settings.daily_limit_calls
    limits = [dollars(usd)] if usd is not None else []
    limits += [counted(calls, "call")] if calls is not None else []
    if not limits:
        return "There is no daily limit: daily_limit_usd and daily_limit_calls set one."
    return f"The daily limit is {' or '.join(limits)}."


def _show_table(days: list[Day]) -> None:
    sums = {name: sum(getattr(day, name) for day in days) for name in Day._fields if name != "day"}
    total = Day("Total", **sums)
    say(_ROW.format("Day", "Calls", "Cost", "Posts", "Profiles"), "bold")
    for day in [*days, total]:
        cost = f"${day.cost_usd:,.4f}" if day.calls_with_cost else "unknown"
        say(_ROW.format(day.day, day.calls, cost, day.posts_billed, day.profiles_billed))
    say()
    if (unknown := total.calls - total.calls_with_cost) > 0:
        say(f"No cost was reported for {counted(unknown, 'call')}, so you may have paid more.")
