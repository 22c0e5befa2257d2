"""Look for what was said later on the subject of the leading hit.

A changed decision is seldom told in the words of the first one. But its conversation names the
same people, files and products, so the rare words around the leading hit are searched for too.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, compress, filterfalse, islice

from hermes_search_core import REDACTED, Term, parse_query, terms_in

from ..matching import coverage, match_score, rarity
from ..types import Document, Hit, Period, Request
from .candidates import MOST_TERMS, Candidate, MaskWeights, Slice, Source
from .documents import message_document
from .engine import OpenHistory
from .hermes.view import View
from .values import Message
from .work import exchange

ENOUGH, ENOUGH_FOR_NOW = 1.0, 0.7
"""The evidence that is needed. All of the question is 1, and so are two rare names."""
NAME, FURTHER_NAME, WORD = 0.7, 0.4, 0.2
NEARLY_THE_BEST = 0.85
_AROUND, _TEXT_CHARS = 8, 500
_CAPITALISED = re.compile(
    # Within a sentence, or with a second capital. With the letter first, it is much quicker.
    r"[A-ZÀ-ÞА-Я](?:(?<=[\w,] .)[\w-]{2,}|(?<=\b[A-Z])[a-z]*[A-Z]\w+)"
)
_CALENDAR = re.compile(
    r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|January|February|March|April|May|June|July"
    r"|August|September|October|November|December"
)
"""English gives these a capital, and any two chats may share one."""
_FILE_NAME = re.compile(r"[\w-]+\.[a-z]{1,5}$")
_TRIED = {"index": 64}
_TRIED_WITHOUT_INDEX = 8
_CANDIDATES = 60
_TURNS = 4
_SAME_SITTING_SECONDS = 3 * 3600


class _Evidence:
    """What the terms in the later messages are worth, around any place."""

    def __init__(self, worth: dict[Term, float], found: Sequence[Candidate]) -> None:
        self.found, self._weights = found, MaskWeights(list(worth.values()))
        self._turns: dict[str, list[tuple[int, int]]] = {}
        for each in self.found:
            self._turns.setdefault(each.session, []).append((each.turn, each.mask))

    def near(self, place: Candidate, turns: int) -> float:
        held = 0
        for turn, mask in self._turns.get(place.session, ()):
            if abs(turn - place.turn) <= turns:
                held |= mask
        return self._weights[held]


def later_statement(
    history: OpenHistory, request: Request, lead: Hit, origin: View | None = None
) -> Hit | None:
    """`origin` is the lead's own history, if that is another."""
    view, source, old = history.view, history.messages(), lead.document
    since = Period((old.time or 0) + _SAME_SITTING_SECONDS).within(request.bounds)
    if since.start > (view.extent().last or 0):
        return None
    part = Slice(since, cron=False if view.conversations.cron else None)
    asked = [term for term in request.query.main_terms if not term.is_vague][:MOST_TERMS]
    population, counts = source.frequencies(asked)
    rarities = {
        term: rarity(count or 1, population) for term, count in zip(asked, counts, strict=True)
    }
    whole, is_about_now = sum(rarities.values()), request.wants.is_about_now
    own = {term: rarities[term] / whole for term in compress(asked, counts)}
    returns = _holding(source, own, part)
    # Shared names alone are weak evidence, worth following only if the present is asked about.
    if not is_about_now:
        if not returns:
            return None
        part = part._replace(sessions={each.session for each in returns})
    shared = _telling(source, _clues(origin or view, old), asked)
    placed = list(source.in_turn([*returns, *_holding(source, shared, part)]))
    evidence = _Evidence(own, placed[: len(returns)]), _Evidence(shared, placed[len(returns) :])
    if (place := _newest_return(*evidence, is_about_now=is_about_now)) is None:
        return None
    statement = _statement_at(view, place, asked)
    if statement is None or not since.holds(statement.timestamp):
        return None
    held = terms_in(statement.text, request.query.main_terms)
    share = coverage(request.query, held, rarities)
    document = message_document(statement, view.session(statement.session_id))
    return Hit(document, match_score(share, False, 1.0, False), False, held=held, share=share)


def _clues(view: View, old: Document) -> dict[Term, float]:
    """The names and files around the hit, and its own words, with what each is worth."""
    name, number = old.thread, int(old.ref)
    before = islice(view.walk(name, number, backwards=True, calls=True), _AROUND)
    after = islice(view.walk(name, number + 1, calls=True), _AROUND)
    messages = list(chain(before, after))
    said = [message for message in messages if not message.is_work]
    beside = sorted(said, key=lambda message: abs(message.id - number))[:2]
    further = (message for message in said if message not in beside)
    written = (call.subject for each in messages for call in each.calls if call.action == "write")
    files = parse_query(" ".join(found for path in written for found in _FILE_NAME.findall(path)))
    words = parse_query(" ".join(map(_opening, beside))).terms
    groups = (
        ([term for term in words if not (term.is_vague or term.text.isdigit())], WORD),
        (_names_in(further), FURTHER_NAME),
        ([*_names_in(beside), *files.exact], NAME),
    )
    clues = {term.keys: (term, weight) for terms, weight in groups for term in terms}
    return dict(clues.values())


def _names_in(messages: Iterable[Message]) -> Sequence[Term]:
    names = (found for each in messages for found in _CAPITALISED.findall(_opening(each)))
    return parse_query(" ".join(filterfalse(_CALENDAR.fullmatch, dict.fromkeys(names)))).terms


def _opening(message: Message) -> str:
    return message.text[:_TEXT_CHARS].replace(REDACTED, "")


def _telling(source: Source, clues: dict[Term, float], asked: Sequence[Term]) -> dict[Term, float]:
    """The clues that some other message holds too, and few do."""
    keys = {term.keys for term in asked}
    tried = sorted((term for term in clues if term.keys not in keys), key=lambda term: -clues[term])
    tried = tried[: _TRIED.get(source.engine, _TRIED_WITHOUT_INDEX)]
    population, counts = source.frequencies(tried)
    rarest = rarity(2, population)
    worth = {
        term: clues[term] * (rarity(count, population) / rarest) ** 2
        for term, count in zip(tried, counts, strict=True)
        if count > 1
    }
    return dict(Counter(worth).most_common(MOST_TERMS))


def _holding(source: Source, worth: dict[Term, float], part: Slice) -> list[Candidate]:
    terms, weights = list(worth), list(worth.values())
    return source.holding_most(terms, weights, part, _CANDIDATES) if terms else []


def _newest_return(own: _Evidence, shared: _Evidence, *, is_about_now: bool) -> Candidate | None:
    """The message at which the newest conversation on the subject is most about it."""
    scores = {}
    for place in {(each.session, each.turn): each for each in (*own.found, *shared.found)}.values():
        if (asked := own.near(place, _TURNS)) or is_about_now:
            scores[place] = asked + shared.near(place, _TURNS)
    enough = ENOUGH_FOR_NOW if is_about_now else ENOUGH
    least = max(enough, NEARLY_THE_BEST * max(scores.values(), default=0))
    if not (good := [place for place, score in scores.items() if score >= least - 1e-6]):
        return None
    newest = max(good, key=lambda place: place.timestamp).session
    here = {p: own.near(p, 0) + shared.near(p, 0) for p in good if p.session == newest}
    # A decision tends to come after the talk that led to it.
    return max((p for p in here if here[p] >= max(here.values()) / 2), key=lambda place: place.id)


def _statement_at(view: View, place: Candidate, asked: Sequence[Term]) -> Message | None:
    """What the user said there, unless they only asked or the reply has more of the question."""
    anchor = Document(place.id, "", thread=place.session)
    said = [message for message in exchange(view, anchor, outputs=False) if not message.is_work]
    stated = [message for message in said if not message.text.rstrip().endswith(("?", "？"))]
    return max(stated, key=lambda message: len(terms_in(message.text, asked)), default=None)
