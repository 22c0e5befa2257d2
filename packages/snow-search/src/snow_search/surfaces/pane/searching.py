"""The list under the box: a question's matches, or else the conversations of each day."""

import math
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta, tzinfo
from typing import get_args

from hermes_search_core import parse_arguments, terms_in

from ...arguments import Arguments
from ...dates import moment
from ...recall import Recall
from ...types import ALWAYS, Answer, Hit, Period
from .asking import Search
from .entries import Entry, entry

_STORES = get_args(get_args(Search.model_fields["store"].annotation)[0])
_PASSAGE_CHARS = 260
_WORK_CHARS = 180
_DIGEST_CHARS = 1200
_REQUEST_CHARS = 140
_SHORTEST_PREFIX = 2


def results(recall: Recall, asked: Search) -> dict[str, object]:
    answer = ask(recall, asked)
    shown = {"reading": _reading(answer), "warnings": answer.warnings}
    if not asked.query.strip() or answer.question.intent == "overview":
        return shown | {"mode": "days", **_by_day(recall, asked, answer)}
    fullest = max(Counter(hit.document.store for hit in answer.hits).values(), default=0)
    return shown | {
        "mode": "matches" if answer.question.has_topic else "latest",
        "entries": list(_entries(answer)),
        "total": answer.total,
        # Pruning shortens a list after it is cut to the limit, so the count has a say too.
        "more": answer.question.has_topic
        and (fullest >= asked.limit or max(answer.counts.values(), default=0) > asked.limit),
        "spellings": answer.near_spellings,
        "absent": answer.absent_words,
        "meaning": answer.meaning,
    }


def ask(recall: Recall, asked: Search) -> Answer:
    """A last word that nothing holds may be one that is still being typed."""

    def search(query: str, *, words_only: bool = True) -> Answer:
        changed = asked.model_copy(update={"query": query, "words_only": words_only})
        return recall.search(_arguments(changed))

    answer, last = search(asked.query), asked.query.rpartition(" ")[2].casefold()
    unknown = {word.casefold() for word in (*answer.absent_words, *answer.near_spellings)}
    if last.isalnum() and len(last) >= _SHORTEST_PREFIX and (last in unknown or not answer.hits):
        begun = search(f"{asked.query}*")
        if any(term.kind == "prefix" for hit in begun.hits for term in hit.held):
            answer = begun
    if asked.words_only or not answer.request.query:
        return answer
    return search(answer.query, words_only=False)


def _arguments(asked: Search) -> Arguments:
    is_for_chats = asked.speaker or not asked.query.strip()
    store = asked.store or ("sessions" if is_for_chats else None)
    given: dict[str, object] = {
        "query": asked.query,
        # A period that was picked takes the place of the question's.
        "ignore": asked.ignore + ["period"] * bool(asked.since or asked.until),
        "role_filter": asked.speaker,
        "platform": asked.platform and [asked.platform],
        "kind": asked.kind and [asked.kind],
        "sort": asked.order if asked.query.strip() else None,
        "start_timestamp": asked.since,
        "end_timestamp": asked.until,
        "words_only": asked.words_only,
        **({f"include_{name}": name == store for name in _STORES} if store else {}),
    }
    # Past the tool's limit, which is there to spare a model's context.
    return parse_arguments(Arguments, given).model_copy(update={"limit_per_source": asked.limit})


def _reading(answer: Answer) -> dict[str, object]:
    question, request = answer.question, answer.request
    reading: dict[str, object] = {
        "intent": answer.query.strip() and question.intent != "search" and question.intent,
        "role": not request.named_roles and question.role,
        "order": question.intent == "search" and not request.sort and question.order,
        "kind": not request.kinds and request.wants.kind,
    }
    if question.period:
        since, until = (side if math.isfinite(side) else None for side in question.period)
        reading["period"] = {"since": since, "until": until, "words": question.period_words}
    return {name: value for name, value in reading.items() if value}


def _entries(answer: Answer) -> Iterator[Entry]:
    """A later statement goes with the hit that it may outdate, and is not listed again."""
    by_ref, attached = {hit.document.ref: hit for hit in _with_requests(answer)}, set()
    for hit in by_ref.values():
        if hit.document.ref not in attached:
            shown = _entry(hit, answer)
            if hit.later in by_ref:
                shown["later"] = _entry(by_ref[hit.later], answer)
                attached.add(hit.later)
            yield shown


def _with_requests(answer: Answer) -> Iterator[Hit]:
    """The tool leaves out a request that comes with its work. Here, what is counted is listed."""
    request, listed = answer.request, {hit.document.ref for hit in answer.hits}
    words = request.query.words
    for hit in answer.hits:
        yield hit
        for each in hit.context if hit.document.is_work and not request.kinds else ():
            is_counted = each.role in request.roles and request.counted.holds(each.time)
            is_new = each.role == "user" and each.ref not in listed
            if is_new and is_counted and words and len(terms_in(each.text, words)) == len(words):
                yield Hit(each)


def _entry(hit: Hit, answer: Answer) -> Entry:
    document, counted = hit.document, answer.request.counted
    if hit.is_in_body:
        document = document._replace(text=document.body)
    width = _WORK_CHARS if document.is_work else _PASSAGE_CHARS
    shown = entry(document, answer.terms, width, hit.focus)
    request = next((each for each in hit.context if each.role == "user"), None)
    notes = {
        "repeats": hit.repeats > 1 and hit.repeats,
        "partial": not hit.full and any(each.full for each in answer.hits),
        "by_meaning": hit.by_meaning,
        "outside": counted != ALWAYS and document.time and not counted.holds(document.time),
        "request": document.is_work and request and entry(request, answer.terms, _REQUEST_CHARS),
    }
    return shown | {name: value for name, value in notes.items() if value}


def _by_day(recall: Recall, asked: Search, answer: Answer) -> dict[str, object]:
    """A conversation is listed under every day on which it went on, with what was said then."""
    entries: list[Entry] = []
    period = answer.request.counted
    for day in _days(filter(period.holds, reversed(recall.times_ever(answer))), answer.zone):
        if len(entries) >= asked.limit:
            return {"entries": entries, "more": True}
        since, until = day.within(period)
        whole_day = Search(since=since, until=until, platform=asked.platform, limit=asked.limit)
        listed = recall.search(_arguments(whole_day))
        entries += [entry(hit.document, None, _DIGEST_CHARS) for hit in listed.hits]
        if listed.total > asked.limit:
            return {"entries": entries, "more": True}
    return {"entries": entries, "more": False}


def _days(times: Iterator[float], zone: tzinfo | None) -> Iterator[Period]:
    day = None
    for time in times:
        if not (day and day.holds(time)) and (at := moment(time, zone)) and 1970 < at.year < 3000:
            start = at.replace(hour=0, minute=0, second=0, microsecond=0)
            yield (day := Period(start.timestamp(), (start + timedelta(days=1)).timestamp()))
