"""Shape an answer as the tool's result."""

import math
from typing import Any

from hermes_search_core import success, to_json

from ..arguments import DEFAULT_LIMIT, Arguments
from ..dates import date_range, iso
from ..names import NOTE
from ..types import Answer, Hit
from .fitting import fit

RESULT_CHARS = 12_000
"""The most that a result takes, unless more than ten hits per store were asked for."""

TRY_AGAIN = (
    "Nothing matches well. Try again with synonyms or translations in `also`, with fewer words, or "
    "with a period alone, which lists its conversations."
)

_CHARS_PER_EXTRA_HIT = 1000
_ENVELOPE_SLACK = 200
_ECHOED_QUERY_CHARS = 1000
_ECHOED_WORDS = 40
_ECHOED_WORD_CHARS = 60
_MAX_WARNINGS = 8
_WARNING_CHARS = 300


def render(answer: Answer, arguments: Arguments) -> str:
    most = RESULT_CHARS + max(0, arguments.limit_per_source - DEFAULT_LIMIT) * _CHARS_PER_EXTRA_HIT
    fields = _envelope(answer)
    if arguments.debug:
        fields["search_info"] |= _debug(answer)
        answer.hits = list(map(_explained, answer.hits))
    room = most - len(to_json(fields)) - _ENVELOPE_SLACK
    hits = fields["hits"] = fit(answer, room)
    if answer.question.intent == "overview" and len(hits) < answer.total:
        fields["message"] = (
            f"{len(hits)} of {answer.total} conversations are listed. Narrow the period for others."
        )
    elif len(hits) < len(answer.hits):
        fields["message"] = f"{len(answer.hits) - len(hits)} weaker hits did not fit."
    return success(fields, max_chars=most)


def few_warnings(warnings: list[str]) -> list[str]:
    shown = [warning[:_WARNING_CHARS] for warning in warnings[:_MAX_WARNINGS]]
    if left_out := len(warnings) - len(shown):
        shown.append(f"{left_out} more warnings are left out.")
    return shown


def _envelope(answer: Answer) -> dict[str, Any]:
    question, extent = answer.question, answer.extent
    skipped_messages = bool(answer.terms and extent.sessions and answer.engine == "none")
    fields: dict[str, Any] = {
        "note": NOTE,
        "query": answer.query[:_ECHOED_QUERY_CHARS],
        "total": answer.total,
        "counts": answer.counts,
        "content_words": _words(answer),
    }
    understood = {"intent": question.intent, "role": question.role, "order": question.order}
    if question.intent != "search" or question.role or question.order:
        fields["understood"] = {name: value for name, value in understood.items() if value}
    if period := answer.period:
        fields["filtered_time_range"] = {
            "start_timestamp": period.start if math.isfinite(period.start) else None,
            "end_timestamp": period.end if math.isfinite(period.end) else None,
            "start": iso(period.start, answer.zone),
            "end": iso(period.end, answer.zone),
            "strict": question.period is None or question.intent == "overview",
        }
        if question.period_words:
            fields["filtered_time_range"]["phrase"] = question.period_words[:_WARNING_CHARS]
    if answer.absent_words:
        fields["absent_words"] = [word[:_ECHOED_WORD_CHARS] for word in answer.absent_words]
    if answer.near_spellings:
        fields["near_spellings"] = dict(answer.near_spellings)
    is_weak = question.intent == "search" and all(hit.confidence == "low" for hit in answer.hits)
    if answer.message or is_weak:
        fields["message"] = answer.message or TRY_AGAIN
    return fields | {
        "warnings": few_warnings(answer.warnings),
        "hits": [],
        "stores_available": dict.fromkeys(answer.nouns, False) | answer.available,
        "search_info": {
            "sessions_scanned": extent.sessions,
            "messages_scanned": 0 if skipped_messages else extent.messages,
            "date_range": date_range(extent, answer.zone),
            "full_coverage": not answer.gaps and not skipped_messages,
            "fts_mode": extent.fts,
            "engine": answer.engine,
            **({"meaning": answer.meaning} if answer.meaning else {}),
        },
    }


def _words(answer: Answer) -> list[str]:
    words = answer.terms.content_words if answer.terms else []
    return [word[:_ECHOED_WORD_CHARS] for word in words[:_ECHOED_WORDS]]


def _debug(answer: Answer) -> dict[str, object]:
    topic, hints = answer.question.topic, answer.question.hints
    reading = {"topic": topic[:_WARNING_CHARS], "hints": hints[:_WARNING_CHARS]}
    return {"debug": reading, "tokens": _words(answer)}


def _explained(hit: Hit) -> Hit:
    signals = {name: round(value, 3) for name, value in hit.signals.items()}
    debug = {"score": hit.score, "every_word": hit.full, "signals": signals}
    fields = {**hit.document.fields, "_debug": debug}
    return hit._replace(document=hit.document._replace(fields=fields))
