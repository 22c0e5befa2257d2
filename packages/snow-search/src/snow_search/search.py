"""Answer a question from every store."""

import re
from dataclasses import replace

from hermes_search_core import Query, StoreError, fold, parse_query

from . import merge
from .answer import MESSAGES, SESSIONS, Answer, Hit, conversation_hit, message_hit, title_hit
from .arguments import Arguments
from .call import Call
from .history import ALWAYS, SPOKEN, Extent, Request, Span
from .periods import Period, read_bounds
from .question import Question, understand
from .stores import ItemMatch, Stock, Store
from .text.matching import confidence

MESSAGES_OFF = "Message bodies are not searched, as deep_search_load_mode is off."

_PARTIAL_HITS_PER_STORE = 3
_BODY_SNIPPETS = 3
_CONVERSATIONS = 30
_CLOSING_MESSAGES = 6
_OFFERED_WHOLE = {"rules": ("memory", "soul"), "profile": ("memory", "facts")}
_OFFERED_SCORE = 0.3
_ASKS_FOR_SKILL = re.compile(r"\bskills?\b|技能", re.IGNORECASE)


def search(call: Call, arguments: Arguments) -> Answer:
    """Raises StoreError if no store could be read, and ArgumentError for bad bounds."""
    bounds = read_bounds(arguments.start_timestamp, arguments.end_timestamp, call.now)
    question = _question(call, arguments, bounded=bounds is not None)
    answer = _as_a_name(call, arguments, question, bounds) or _answer(
        call, arguments, question, bounds
    )
    if _wants_the_period(answer):
        answer = _answer(call, arguments, question._replace(intent="overview", topic=""), bounds)
    call.note_loaded()
    return answer


def _as_a_name(
    call: Call, arguments: Arguments, question: Question, bounds: Period | None
) -> Answer | None:
    """Only what is stored shows that "first run" is a name, and not the first of the runs."""
    if not (name := question.possible_name):
        return None
    quoted = " ".join(arguments.query.split()).replace(name, f'"{name}"', 1)
    literal = understand(quoted, call.now, bounded=bounds is not None)
    answer = _answer(call, arguments, literal, bounds)
    # The same question, asked before, shows nothing.
    stated = (hit.text for hit in answer.hits if hit.full and not hit.text.endswith(("?", "？")))
    return answer if any(fold(name) in fold(text) for text in stated) else None


def _wants_the_period(answer: Answer) -> bool:
    """Even if nobody said "build", "what did we build yesterday?" has an answer."""
    is_open = answer.question.is_open and answer.question.intent == "search"
    if not (is_open and answer.period and answer.available.get(MESSAGES)):
        return False
    return not _any_inside(answer.hits, answer.period)


def _answer(call: Call, arguments: Arguments, question: Question, bounds: Period | None) -> Answer:
    answer = Answer(arguments.query, question, call.now.tzinfo, bounds=bounds, notices=call.notices)
    answer.gaps += call.scope_warnings
    if arguments.include_sessions and not call.reads_messages:
        answer.gaps.append(MESSAGES_OFF)
    if question.intent in ("overview", "resume"):
        _browse(call, arguments, answer)
    else:
        _match(call, arguments, answer)
    return answer


def _question(call: Call, arguments: Arguments, *, bounded: bool) -> Question:
    if arguments.query.strip().strip("*"):  # to a model, "*" means everything
        return understand(arguments.query, call.now, bounded=bounded)
    if bounded:
        return Question("overview", "")
    return Question("resume" if arguments.sort == "newest" else "search", "")


def _span(period: Period | None) -> Span:
    start, end = period or (None, None)
    return Span(ALWAYS.start if start is None else start, ALWAYS.end if end is None else end)


def _roles(arguments: Arguments, question: Question) -> frozenset[str]:
    return frozenset(arguments.role_filter or ([question.role] if question.role else SPOKEN))


def _browse(call: Call, arguments: Arguments, answer: Answer) -> None:
    """A question without a topic is about conversations alone."""
    if not arguments.include_sessions:
        answer.message = "A question without a topic is about chats, and include_sessions is false."
        return
    question, viewer, span = answer.question, call.viewer, _span(answer.period)
    if question.intent == "resume" and call.reads_messages:
        count = min(arguments.limit_per_source, _CLOSING_MESSAGES)
        end = call.history.latest(viewer, span, count)
        if end is None and question.period:  # people misremember dates
            end = call.history.latest(viewer, _span(answer.bounds), count)
        if end is not None:
            roles = _roles(arguments, question)
            hits = [message_hit(m, end.session) for m in end.messages if m.role in roles]
            answer.hits = hits if arguments.sort == "oldest" else hits[::-1]
        answer.counts[MESSAGES] = len(answer.hits)
    else:
        listing = call.history.conversations(
            viewer,
            span,
            limit=arguments.limit_or(_CONVERSATIONS),
            order="oldest" if (arguments.sort or question.order) == "oldest" else "newest",
            roles=_roles(arguments, question),
        )
        answer.hits = [
            conversation_hit(found, with_messages=call.reads_messages)
            for found in listing.conversations
        ]
        answer.counts[SESSIONS] = listing.total
    if not answer.hits:
        answer.message = "No conversation was found."
    _describe_history(call, answer)


def _match(call: Call, arguments: Arguments, answer: Answer) -> None:
    question = answer.question
    requests = call.request_stores(lambda store: _is_included(store, call, arguments))
    also = [*(arguments.also or ()), *filter(None, [question.hints])]
    terms = answer.terms = parse_query(question.topic, also=also) or parse_query(
        question.topic, also=also, keep_stop_words=True
    )
    messages: list[Hit] = []
    others: list[Hit] = []
    has_failed = False
    if arguments.include_sessions:
        try:
            if terms:
                messages, others = _match_history(call, arguments, answer, terms)
            else:
                _describe_history(call, answer)
        except StoreError as error:
            has_failed = True
            answer.gaps.append(error.message)
            answer.available |= {SESSIONS: False, MESSAGES: False}

    stocks = call.collect(requests)
    for stock in stocks:
        answer.gaps += stock.warnings
        answer.available[stock.store.name] = stock.exists and stock.catalog is not None
        has_failed |= stock.catalog is None
    if has_failed and not any(answer.available.values()):
        raise StoreError(" ".join(["No store could be read.", *answer.gaps]))

    # "Did I say" asks about chats. What is written down only stands in for a message that is gone.
    is_spoken = bool(question.role and arguments.include_sessions and not arguments.role_filter)
    if not (is_spoken and any(hit.full for hit in messages)):
        for stock in stocks:
            matches = stock.search(terms, call.access.caller.platform or "cli")
            full = [match for match in matches if match.full]
            if stock.catalog is not None:
                answer.counts[stock.store.name] = 0 if answer.period or is_spoken else len(full)
            others += _item_hits(
                stock, full if is_spoken else matches, question, arguments.limit_per_source
            )
    answer.hits = _in_order(messages, others, arguments, answer)
    answer.message = _explanation(answer)


def _explanation(answer: Answer) -> str:
    """Why there is little or nothing to show, where the counts do not say."""
    period = answer.question.period
    if not answer.terms and answer.question.intent != "profile":
        return "Nothing to search for. Give a query, a period, or both."
    if not any(answer.available.values()):
        return "There is nothing to search yet."
    if period and MESSAGES in answer.counts and not _any_inside(answer.hits, period):
        return "Nothing in that period matches. The period alone lists its conversations."
    return ""


def _any_inside(hits: list[Hit], period: Period) -> bool:
    span = _span(period)
    return any(hit.time is not None and span.holds(hit.time) for hit in hits)


def _is_included(store: Store, call: Call, arguments: Arguments) -> bool:
    name = f"include_{store.name}"
    asked: bool | None = getattr(arguments, name, None)
    return bool(getattr(call.settings, name, True)) if asked is None else asked


def _describe_history(call: Call, answer: Answer, extent: Extent | None = None) -> None:
    answer.extent = extent or call.history.extent(call.viewer)
    exists = answer.extent.sessions > 0 or call.history.exists()
    answer.available |= {SESSIONS: exists, MESSAGES: exists and call.reads_messages}


def _match_history(
    call: Call, arguments: Arguments, answer: Answer, terms: Query
) -> tuple[list[Hit], list[Hit]]:
    question = answer.question
    request = answer.request = Request(
        terms,
        call.viewer,
        _roles(arguments, question),
        _span(answer.bounds),
        question.period and _span(question.period),
        arguments.sort or question.order or "relevance",
        arguments.limit_per_source,
        bodies=arguments.deep and call.reads_messages,
        title_limit=call.settings.session_max,
        previews=call.reads_messages and not arguments.deep,
    )
    found = call.history.search(request, use_index=call.uses_index)
    _describe_history(call, answer, found.extent)
    answer.gaps += found.warnings
    answer.engine, answer.near_spellings = found.engine, found.near_spellings
    if found.near_spellings:  # passages show and mark what was found in a word's place
        respelled = parse_query(" ".join(found.near_spellings.values()), keep_stop_words=True)
        answer.terms = replace(terms, loose=respelled.words + terms.loose)
    answer.skipped_messages = not request.bodies
    messages = []
    for match in found.messages:
        hit = message_hit(match.message, match.session, match.score)
        hit.full, hit.context = match.full, match.before + match.after
        messages.append(hit)
    if request.bodies:
        answer.counts[MESSAGES] = found.message_total
        if request.roles != SPOKEN:
            return messages, []  # nobody said a title
    answer.counts[SESSIONS] = found.title_total
    return messages, list(map(title_hit, found.titles))


def _item_hits(stock: Stock, matches: list[ItemMatch], question: Question, limit: int) -> list[Hit]:
    if stock.catalog and stock.store.name in _OFFERED_WHOLE.get(question.intent, ()):
        # A rule seldom calls itself one, so the entries that do not match are offered too.
        matched = {id(match.item) for match in matches}
        rest = (item for item in stock.catalog.items[: limit * 2] if id(item) not in matched)
        matches = matches + [ItemMatch(i, _OFFERED_SCORE * i.weight, False) for i in rest]
    else:
        partial = [match for match in matches if not match.full][:_PARTIAL_HITS_PER_STORE]
        matches = [match for match in matches if match.full] + partial
    hits = []
    for rank, (item, score, full, in_body) in enumerate(matches[:limit]):
        body = item.body if in_body and rank < _BODY_SNIPPETS else ""
        hits.append(Hit(stock.store.source, score, item.text, item.fields, full, body=body))
    return hits


def _in_order(
    messages: list[Hit], others: list[Hit], arguments: Arguments, answer: Answer
) -> list[Hit]:
    question, period = answer.question, answer.period and _span(answer.period)
    if arguments.sort in ("newest", "oldest"):
        others.sort(key=lambda hit: -hit.score)
        return merge.by_time(messages + others, period, newest=arguments.sort == "newest")
    is_ordered = arguments.sort is None and question.order is not None
    hits = merge.by_relevance(messages, others, period, is_ordered=is_ordered)
    if question.intent in _OFFERED_WHOLE:
        hits.sort(key=lambda hit: (hit.source not in ("memory", "SOUL.md"), hit.time is not None))
    elif others and not period and _ASKS_FOR_SKILL.search(question.topic):
        hits.sort(key=lambda hit: not (hit.source == "skills" and confidence(hit.score) == "high"))
    return hits
