"""Describe each cited post once, with what its URL and its id reveal."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from hermes_search_core import XLink

from .arguments import Arguments
from .pages import Page

_CLOCK_SKEW = timedelta(minutes=5)
_LAST_DAY_OF_UNDATED_IDS = date(2010, 11, 4)


def describe_posts(
    cited: Iterable[tuple[Page, str]], arguments: Arguments
) -> list[dict[str, object]]:
    """The result's `citations`, from pages and their titles. A page keeps its first spelling."""
    latest = datetime.now(UTC) + _CLOCK_SKEW
    entries: dict[str, dict[str, object]] = {}
    for page, title in cited:
        link = page.on_x if page.on_x and page.on_x.post_id else None
        entry = entries.get(page.key)
        if entry is None:
            entry = entries[page.key] = {"url": page.url, "title": ""}
            if link:
                entry |= _facts(link, arguments, latest)
        if link and link.handle:
            entry.setdefault("author", link.handle)
        # xAI puts a marker's number, or the URL again, where a title belongs.
        if not entry["title"] and not title.isdigit() and not title.startswith("https://"):
            entry["title"] = title
    return list(entries.values())


def _facts(post: XLink, arguments: Arguments, latest: datetime) -> dict[str, object]:
    first, last = arguments.from_date or date.min, arguments.to_date or date.max
    facts: dict[str, object] = {"post_id": post.post_id}
    posted_at = post.posted_at
    if posted_at is None:
        is_outside = first > _LAST_DAY_OF_UNDATED_IDS
    else:
        facts["posted_at"] = posted_at.isoformat(timespec="seconds").replace("+00:00", "Z")
        is_outside = not first <= posted_at.date() <= last
        if posted_at > latest:
            facts["future_id"] = True
    if is_outside:
        facts["outside_date_range"] = True
    return facts
