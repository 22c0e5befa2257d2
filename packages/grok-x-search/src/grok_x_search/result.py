"""Lay out a successful result, and cut one that is too long without making it untrue."""

from collections.abc import Mapping, Sequence

from pydantic_core import to_json

from hermes_search_core import MAX_RESULT_CHARS, Citation

from .arguments import Arguments
from .evidence import Evidence
from .names import IDENTITY

_CUT_QUERY_CHARS = 1000
# For what is added after measuring: `success`, and the digits of a count.
_SLACK_CHARS = 50
_ELLIPSIS = " …"


def lay_out(
    evidence: Evidence, arguments: Arguments, context: Mapping[str, object]
) -> dict[str, object]:
    """The result's fields. `context` holds `model`, `query` and any `request_id` and `usage`."""
    filters = arguments.active_filters
    is_degraded = bool(filters) and not evidence.citations
    dates = {"from_date": arguments.from_date, "to_date": arguments.to_date}
    head: dict[str, object] = {
        **IDENTITY,
        "credential_source": "gateway",
        **context,
        **{name: day.isoformat() for name, day in dates.items() if day},
        "degraded": is_degraded,
        "degraded_reason": (
            f"no citations returned despite filters: {', '.join(filters)}" if is_degraded else None
        ),
    }
    if not (evidence.is_answer_cut or evidence.has_more_sources):
        whole = head | _fields(evidence)
        if _size(whole) + _SLACK_CHARS <= MAX_RESULT_CHARS:
            return whole
    head |= {"query": str(context["query"])[:_CUT_QUERY_CHARS], "truncated": True}
    empty = evidence._replace(answer="", citations=[], inline=[], unverified=[])
    room = MAX_RESULT_CHARS - _SLACK_CHARS - _size(head | _fields(empty))
    return head | _fields(_cut(evidence, room))


def _fields(evidence: Evidence) -> dict[str, object]:
    return {
        "answer": evidence.answer,
        "citations": evidence.citations,
        "inline_citations": [_inline(citation) for citation in evidence.inline],
        "unverified_links": [link.url for link in evidence.unverified],
        "external_link_count": len(evidence.external),
    }


def _inline(citation: Citation) -> dict[str, object]:
    return {
        "url": citation.url,
        "title": citation.title,
        "start_index": citation.start_index,
        "end_index": citation.end_index,
    }


def _cut(evidence: Evidence, room: int) -> Evidence:
    """The lists get what the answer leaves, and at least half of `room` if they need it."""
    answer_chars = _size(evidence.answer)
    share = max(room // 2, room - answer_chars)
    unverified, used = _count_fitting([link.url for link in evidence.unverified], share // 4)
    citations, more = _count_fitting(evidence.citations, (share - used) * 2 // 3)
    used += more
    inline, more = _count_fitting([_inline(c) for c in evidence.inline], share - used)
    end = _fitting_chars(evidence.answer, room - used - more - len(_ELLIPSIS))
    if unverified < len(evidence.unverified):
        # An unbacked link may stay in the answer only if it is listed.
        end = min(end, evidence.unverified[unverified].start)
    for link in sorted(evidence.links, key=lambda link: -link.start):
        if link.start < end < link.end:
            end = link.start
    is_cut = evidence.is_answer_cut or end < len(evidence.answer)
    return evidence._replace(
        answer=evidence.answer[:end] + (_ELLIPSIS if is_cut else ""),
        citations=evidence.citations[:citations],
        inline=[c for c in evidence.inline[:inline] if (c.end_index or 0) <= end],
        unverified=[link for link in evidence.unverified if link.start < end],
        external=[link for link in evidence.external if link.start < end],
    )


def _count_fitting(items: Sequence[object], room: int) -> tuple[int, int]:
    """How many of the first items fit in `room` characters of JSON, and how many they take."""
    count = len(items)
    while count and (size := _size(items[:count])) > room:
        count = max(0, min(count - 1, count * room // size))
    return count, size if count else 0


def _size(value: object) -> int:
    """The characters that `value` takes in a result. This encoder is several times faster."""
    return len(to_json(value).decode())


def _fitting_chars(text: str, room: int) -> int:
    """The length of a start of `text` that fits in `room` characters of JSON."""
    end = min(len(text), room)
    while (size := _size(text[:end])) > room:
        end = min(end - 1, end * room // size)
    return end
