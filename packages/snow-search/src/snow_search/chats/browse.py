"""Read conversations without a topic: a period's, the latest, or on from one message."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice, repeat
from math import inf

from hermes_search_core import Query

from ..types import SPOKEN, Document, Listing, Order, Passage, Period, Reading
from .documents import digest_document, message_document
from .hermes.sql import ROLES, Row
from .hermes.view import View
from .values import Call, Message, Session
from .work import by_call, failure_of, focused, one_call, whole
from .writes import written_by

_AFTER = 3
_BACK, _ON = range(-1, -3, -1), range(1, 5)
_DIGEST_QUESTIONS = 4
_WORK_READ = 1000


def contexts(
    view: View, places: Sequence[tuple[str, int]], *, is_concise: bool
) -> Iterator[list[Message]]:
    """For each conversation and id, the message before and up to three after.

    If it is to be concise, only the first gets more than one after.
    """
    # One statement serves wherever a conversation's rows lie together, as most do.
    ids = {number + step for _, number in places for step in (*_BACK, *_ON)}
    rows = {row.id: row for row in view.tables.messages.rows(ids, SPOKEN, calls=False)}
    for rank, (session, number) in enumerate(places):
        after = 1 if is_concise and rank else _AFTER
        before = _beside(view, session, number, _BACK, 1, rows)
        yield [*before, *_beside(view, session, number, _ON, after, rows)]


def _beside(
    view: View, session: str, number: int, steps: range, count: int, rows: dict[int, Row]
) -> tuple[Message, ...]:
    copies, edge = view.transcripts.copies(view.tables, session), view.asking_turn.get(session)
    found = []
    for step in steps:
        row = rows.get(number + step)
        is_shown = (
            row and row.session == session and row.id not in copies and row.id < (edge or inf)
        )
        if row and is_shown and (neighbour := view.message(row)):
            found.append(neighbour)
            if len(found) == count:
                return tuple(found)
    further = view.walk(session, number + steps.stop, backwards=steps.step < 0)
    return (*found, *islice(further, count - len(found)))


def read(view: View, reading: Reading) -> Passage | None:
    """From a message on, or from the start of a conversation."""
    roles, with_work = reading.roles or ROLES, view.conversations.rules.has_calls
    roles = roles if with_work or reading.roles else SPOKEN
    if isinstance(reading.ref, str):
        is_shown = view.shows(reading.ref)
        first = next(view.walk(reading.ref, roles=roles, calls=True), None) if is_shown else None
    else:
        ids = [reading.ref] if 0 < reading.ref <= view.conversations.last_id else []
        first = next(iter(view.messages(ids, masked=not reading.reveal)), None)
    if first is None or not view.shows(first.session_id):
        return None
    name, step = first.session_id, -1 if reading.backwards else 1
    following = view.walk(
        name, first.id + step, backwards=reading.backwards, roles=roles, calls=True
    )
    *messages, beyond = [first, *islice(chain(following, repeat(None)), reading.length)]
    in_order = list(filter(None, messages))[::step]
    if reading.by_call:
        documents = [each for message in in_order for each in by_call(view, message)]
    else:
        documents = [whole(view, message) for message in in_order]
    return Passage(documents, beyond.id if beyond else None)


def latest(view: View, asking: str, period: Period, count: int) -> list[Document]:
    """The end of the latest other conversation. Failing one, of the asker's own earlier turns."""
    own = set()
    for session in view.conversations.lineage(asking):
        own.add(session.id)
        if not session.inherits and session.kind != "subagent":
            break
    chats = [session for session in _overlapping(view, period) if session.kind == "chat"]
    chats.sort(key=lambda session: view.conversations.tally(session.id).last_at, reverse=True)
    for group in ([s for s in chats if s.id not in own], [s for s in chats if s.id in own]):
        best: list[Message] = []
        for session in group:
            # A tally also spans rewound rows and tool rows, so it is only an upper bound.
            if best and best[-1].timestamp >= view.conversations.tally(session.id).last_at:
                break
            end = list(islice(_during(view, session.id, period, SPOKEN, True), count))[::-1]
            if end and (not best or end[-1].timestamp > best[-1].timestamp):
                best = end
        if best:
            return [message_document(each, view.session(each.session_id)) for each in best]
    return []


def listing(
    view: View, period: Period, limit: int, order: Order, roles: Collection[str], *, quotes: bool
) -> tuple[list[Document], int]:
    """The first conversations in which something was said during the period, and how many did."""
    oldest_first = order == "oldest"
    active = []
    for session in _overlapping(view, period):
        if edge := next(_during(view, session.id, period, roles, not oldest_first), None):
            active.append((session, edge.timestamp if oldest_first else -edge.timestamp))
    active.sort(key=lambda entry: (entry[0].kind == "cron", entry[1]))
    return [_sum_up(view, s, period, roles, quotes) for s, _ in active[:limit]], len(active)


def work_during(view: View, period: Period, wanted: Listing) -> Iterator[Document]:
    """The latest first, and scheduled runs last."""
    sessions = sorted(
        _overlapping(view, period),
        key=lambda each: (each.kind == "cron", -view.conversations.tally(each.id).last_at),
    )
    roles = {"tool" if wanted.sort == "error" else "assistant"}
    messages = (m for s in sessions for m in _during(view, s.id, period, roles, True, calls=True))
    for message in islice(messages, _WORK_READ):
        if message.has_failed:
            yield focused(view, message, Query())
        elif calls := [call for call in message.calls if _is_listed(view, message, call, wanted)]:
            yield one_call(view, message, calls[-1])


def _is_listed(view: View, message: Message, call: Call, wanted: Listing) -> bool:
    if wanted.sort == "write":  # a write that failed changed nothing
        return bool(written_by(call)) and bool(failure_of(view, message, call)) == wanted.has_failed
    is_of_sort = call.action == wanted.sort
    return is_of_sort and (not wanted.has_failed or bool(failure_of(view, message, call)))


def activity(view: View) -> list[float]:
    """A time for each quarter of an hour in which a conversation went on."""
    return [at for name, at in view.tables.sessions.quarter_hours() if view.shows(name)]


def is_active(view: View, session: str, period: Period) -> bool:
    """Whether anything was said in the conversation during the period."""
    tally = view.conversations.tally(session)
    if tally.last_at < period.start or tally.first_at >= period.end:
        return False
    is_inside = period.holds(tally.first_at) or period.holds(tally.last_at)
    if is_inside and not tally.inactive and session not in view.asking_turn:
        return True
    return next(_during(view, session, period, SPOKEN), None) is not None


def _overlapping(view: View, period: Period) -> Iterator[Session]:
    for name, tally in view.conversations.tallies.items():
        if tally.last_at >= period.start and tally.first_at < period.end and view.shows(name):
            yield view.conversations.sessions[name]


def _during(
    view: View,
    session: str,
    period: Period,
    roles: Collection[str],
    backwards: bool = False,
    *,
    calls: bool = False,
) -> Iterator[Message]:
    tally = view.conversations.tally(session)
    first, last = tally.first_id, tally.last_id
    is_inside = period.holds(tally.first_at) and period.holds(tally.last_at)
    if not is_inside and session not in view.conversations.redated:
        if not (ids := view.tables.messages.ids_between(session, *period)):
            return
        first, last = min(ids), max(ids)
    for message in view.walk(
        session, last if backwards else first, backwards=backwards, roles=roles, calls=calls
    ):
        if not first <= message.id <= last:
            return
        if period.holds(message.timestamp):
            yield message


def _sum_up(
    view: View, session: Session, period: Period, roles: Collection[str], quotes: bool
) -> Document:
    messages = list(_during(view, session.id, period, roles))
    asked = [message for message in messages if message.role == "user"] or messages
    # The first question, and the weightiest of each later stretch: "ok" says nothing.
    rest, stretches = asked[1:], _DIGEST_QUESTIONS - 1
    cuts = [
        rest[len(rest) * n // stretches : len(rest) * (n + 1) // stretches]
        for n in range(stretches)
    ]
    chosen = {asked[0], messages[-1], *(max(cut, key=lambda m: len(m.text)) for cut in cuts if cut)}
    last_active = max(message.timestamp for message in messages)
    digest = sorted(chosen) if quotes else []
    return digest_document(view.session(session.id), digest, last_active, len(messages))
