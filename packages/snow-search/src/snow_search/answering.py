"""Answer a question: understand it, search each store, rank, and add what surrounds the hits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from hermes_search_core import Query, StoreError, Term, parse_query, term_spans

from .arguments import Arguments
from .question import is_used_as_name, understand
from .question.periods import read_bounds
from .question.work import read_wants
from .ranking.meaning import needs_meaning
from .ranking.pipeline import rank
from .ranking.pruning import is_change
from .stores import Store
from .stores.models import Models
from .stores.protocol import found_or_failed
from .types import ALWAYS, Answer, Found, Hit, Period, Question, Request, Viewer, Wants


def answer(stores: Sequence[Store], viewer: Viewer, arguments: Arguments, now: datetime) -> Answer:
    """Raises StoreError if no store could be read, and ArgumentError for bad bounds."""
    bounds = read_bounds(arguments.start_timestamp, arguments.end_timestamp, now)
    is_bounded = bounds is not None

    def attempt(question: Question, *, as_sentence: bool = False) -> Answer:
        question = _less(question, arguments)
        request = _request(viewer, arguments, question, bounds or ALWAYS, as_sentence=as_sentence)
        return _search(stores, Answer(arguments.query, request, now.tzinfo))

    question = _question(arguments, now, is_bounded=is_bounded)
    if name := question.possible_name:
        # Only what is stored shows that "first run" is a name, and not the first of the runs.
        quoted = " ".join(arguments.query.split()).replace(name, f'"{name}"', 1)
        literal = attempt(understand(quoted, now, bounded=is_bounded))
        if _is_stated(name, literal.hits):
            return literal
    found = attempt(question)
    if _may_name_a_kind(found):
        found = attempt(question, as_sentence=True)
    if _wants_the_period(found) and "intent" not in arguments.ignore:
        return attempt(question._replace(intent="overview", topic=""))
    return found


def _question(arguments: Arguments, now: datetime, *, is_bounded: bool) -> Question:
    if arguments.query.strip().strip("*"):  # to a model, "*" means everything
        return understand(arguments.query, now, bounded=is_bounded)
    if is_bounded:
        return Question("overview", "")
    return Question("resume" if arguments.sort == "newest" else "search", "")


def _less(question: Question, arguments: Arguments) -> Question:
    """Without the readings that the asker has turned down."""
    if "intent" in arguments.ignore and question.intent != "search":
        return Question("search", arguments.query)
    if "period" in arguments.ignore:
        # Its words may have been a name, as in "the May release".
        hints = f"{question.hints} {question.period_words}".strip()
        question = question._replace(period=None, period_words="", hints=hints)
    return question._replace(
        role=None if "role" in arguments.ignore else question.role,
        order=None if "order" in arguments.ignore else question.order,
    )


def _request(
    viewer: Viewer, arguments: Arguments, question: Question, bounds: Period, *, as_sentence: bool
) -> Request:
    also = [*(arguments.also or ()), *filter(None, [question.hints])]
    query, wants = Query(), Wants()
    if question.has_topic:
        query = parse_query(question.topic, also, within=arguments.query)
        wants, topic = read_wants(arguments.query, question.topic)
        if "kind" in arguments.ignore:
            wants, topic = Wants(is_about_now=wants.is_about_now), question.topic
        # Among keywords, any word may be the one that is wanted.
        is_sentence = not _is_keywords(arguments.query, query) or wants.is_change
        if topic != question.topic and (is_sentence or as_sentence):
            query = parse_query(topic, also, within=arguments.query) or query
        query = query or parse_query(question.topic, also, keep_stop_words=True)
    is_words_only = arguments.words_only or viewer.profile.settings.meaning == "off"
    return Request(
        viewer,
        question,
        query,
        bounds,
        named_roles=frozenset(arguments.role_filter) if arguments.role_filter else None,
        sort=arguments.sort,
        named_limit=arguments.named_limit,
        deep=arguments.deep,
        thread=arguments.session_id or "",
        kinds=frozenset(arguments.kind or ()),
        platforms=frozenset(arguments.platform or ()),
        wants=wants,
        asked="" if is_words_only else arguments.query.strip(),
        text=arguments.query,
    )


def _is_keywords(asked: str, query: Query) -> bool:
    """Whether nothing was left out of it. Without spaces, a whole sentence is one piece."""
    pieces = asked.split()
    runs = (word.text for word in query.words if word.kind == "run")
    return len(pieces) == len(query.words) and all(run in pieces for run in runs)


def _search(stores: Sequence[Store], blank: Answer) -> Answer:
    request = blank.request
    found = [found_or_failed(store.search, request) for store in stores]
    available = {name: is_there for each in found for name, is_there in each.available.items()}
    gaps = [gap for each in found for gap in each.gaps]
    # Without a topic, only chats could have answered.
    is_lost = not (request.question.has_topic and any(available.values()))
    if is_lost and any(each.has_failed for each in found) and not any(each.hits for each in found):
        raise StoreError(" ".join(["No store could be read.", *gaps]))
    worded = [hit for each in found for hit in each.hits]
    models = Models(request)
    close = models.close_hits(stores) if needs_meaning(request, worded) else []
    hits: Sequence[Hit] = rank(request, worded, close, models.judge)
    for store in stores:
        hits = store.completed(request, hits)
    near_spellings = dict(_spellings_in(hits, [term for each in found for term in each.near]))
    answer = replace(
        blank,
        hits=list(hits),
        counts={name: count for each in found for name, count in each.counts.items()},
        available=available,
        terms=_marked(request.query, near_spellings) if request.question.has_topic else None,
        extent=next((each.extent for each in found if each.extent), blank.extent),
        engine=next((each.engine for each in found if each.engine), blank.engine),
        near_spellings=near_spellings,
        absent_words=_absent_words(request.query, found),
        frequencies=next((each.frequencies for each in found if each.frequencies), None),
        gaps=gaps,
        notices=models.notices,
        meaning=models.outcome,
    )
    answer.message = _explanation(answer)
    return answer


def _absent_words(query: Query, found: Sequence[Found]) -> list[str]:
    """None is claimed unless every store that is there was looked into."""
    searched = [each for each in found if each.has_failed or any(each.available.values())]
    if not searched or any(each.absent is None for each in searched):
        return []
    return [
        word.text for word in query.words if all(word in (each.absent or ()) for each in searched)
    ]


def _spellings_in(hits: Sequence[Hit], near: Sequence[Term]) -> Iterator[tuple[str, str]]:
    """Each word that nothing holds, and what stands in the hits in its place."""
    for term in near:
        alone = Query(terms=(term._replace(stands_for=None),))
        for hit in hits:
            if term.stands_for and hit.document.role and (places := term_spans(hit.text, alone)):
                yield term.stands_for.text, hit.text[slice(*places[0])]
                break


def _marked(query: Query, near_spellings: dict[str, str]) -> Query:
    """Passages show and mark what was found in a word's place."""
    if not near_spellings:
        return query
    respelled = parse_query(" ".join(near_spellings.values()), keep_stop_words=True)
    return replace(query, loose=respelled.words + query.loose)


def _is_stated(name: str, hits: Sequence[Hit]) -> bool:
    # The same question, asked before, shows nothing.
    stated = (hit.text for hit in hits if hit.full and not hit.text.endswith(("?", "？")))
    return any(is_used_as_name(name, text) for text in stated)


def _may_name_a_kind(answer: Answer) -> bool:
    """If nothing holds both words of "ffmpeg command", the second only says what is wanted."""
    request = answer.request
    if not request.wants.kind or any(hit.full for hit in answer.hits):
        return False
    rest = parse_query(read_wants(request.text, request.question.topic)[1])
    return 0 < len(rest.words) < len(request.query.words)


def _wants_the_period(answer: Answer) -> bool:
    """Even if nobody said "build", "what did we build yesterday?" has an answer."""
    is_open = answer.question.is_open and answer.question.intent == "search"
    has_chats = answer.extent.sessions and answer.request.viewer.profile.settings.reads_messages
    return bool(is_open and has_chats and answer.period and not _any_inside(answer, answer.period))


def _any_inside(answer: Answer, period: Period) -> bool:
    return any(period.holds(hit.document.time) for hit in answer.hits)


def _explanation(answer: Answer) -> str:
    """Why there is little or nothing to show, where the counts do not say."""
    question = answer.question
    if answer.request.thread and not (answer.hits or answer.extent.sessions):
        return "No conversation with this id can be searched."
    if not question.has_topic:
        return "" if answer.hits else "No conversation was found."
    if not answer.terms and question.intent != "profile":
        return "Nothing to search for. Give a query, a period, or both."
    if not any(answer.available.values()):
        return "There is nothing to search yet."
    if answer.request.wants.is_change and answer.hits:
        if not any(map(is_change, answer.hits)):
            return "No call that wrote to that file was found. These hits only name it."
        if question.is_count:
            return "The total counts all that names the file. The hits with `wrote` changed it."
    if question.period and answer.engine != "none" and not _any_inside(answer, question.period):
        return "Nothing in that period matches. The period alone lists its conversations."
    return ""
