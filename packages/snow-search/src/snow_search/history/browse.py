"""Read conversations without a topic: a period's, the latest, or on from one message."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from math import inf

from .sql import Row
from .values import SPOKEN, Conversation, Excerpt, Listing, Message, Order, Session, Span
from .view import View

Context = tuple[tuple[Message, ...], tuple[Message, ...]]

_AFTER = 3
_BACK, _ON = range(-1, -3, -1), range(1, 5)
_DIGEST_QUESTIONS = 4


def contexts(view: View, messages: Sequence[Message]) -> Iterator[Context]:
    """For each message, the one before and up to three after."""
    # One statement serves wherever a conversation's rows lie together, as most do.
    ids = {message.id + step for message in messages for step in (*_BACK, *_ON)}
    rows = {row[0]: row for row in view.tables.rows(ids, SPOKEN)}
    for message in messages:
        before = _beside(view, message, _BACK, 1, rows)
        yield before, _beside(view, message, _ON, _AFTER, rows)


def _beside(
    view: View, message: Message, steps: range, count: int, rows: dict[int, Row]
) -> tuple[Message, ...]:
    session = message.session_id
    copies, edge = view.transcripts.copies(view.tables, session), view.asking_turn.get(session)
    found = []
    for step in steps:
        row = rows.get(message.id + step)
        is_shown = row and row[1] == session and row[0] not in copies and row[0] < (edge or inf)
        if row and is_shown and (neighbour := view.message(row)):
            found.append(neighbour)
            if len(found) == count:
                return tuple(found)
    further = view.walk(session, message.id + steps.stop, backwards=steps.step < 0)
    return (*found, *islice(further, count - len(found)))


def read(
    view: View, message_id: int, count: int, roles: Collection[str], *, reveal: bool
) -> Excerpt | None:
    ids = [message_id] if 0 < message_id <= view.catalog.last_id else []
    first = next(iter(view.messages(ids, masked=not reveal)), None)
    if first is None or not view.shows(first.session_id):
        return None
    following = view.walk(first.session_id, message_id + 1, roles=roles)
    messages = [first, *islice(following, count)]
    next_id = messages[count].id if len(messages) > count else None
    return Excerpt(view.session(first.session_id), tuple(messages[:count]), next_id)


def latest(view: View, asking: str, span: Span, count: int) -> Excerpt | None:
    """The end of the latest other conversation. Failing one, of the asker's own earlier turns."""
    own = set()
    for session in view.catalog.lineage(asking):
        own.add(session.id)
        if not session.inherits and session.kind != "subagent":
            break
    chats = [session for session in _overlapping(view, span) if session.kind == "chat"]
    chats.sort(key=lambda session: view.catalog.tally(session.id).last_at, reverse=True)
    for group in ([s for s in chats if s.id not in own], [s for s in chats if s.id in own]):
        best: Excerpt | None = None
        for session in group:
            # A tally also spans rewound rows and tool rows, so it is only an upper bound.
            if best and best.messages[-1].timestamp >= view.catalog.tally(session.id).last_at:
                break
            end = tuple(islice(_during(view, session.id, span, SPOKEN, True), count))[::-1]
            if end and (best is None or end[-1].timestamp > best.messages[-1].timestamp):
                best = Excerpt(view.session(session.id), end)
        if best:
            return best
    return None


def conversations(
    view: View, span: Span, limit: int, order: Order, roles: Collection[str]
) -> Listing:
    oldest_first = order == "oldest"
    active = []
    for session in _overlapping(view, span):
        if edge := next(_during(view, session.id, span, roles, not oldest_first), None):
            active.append((edge.timestamp if oldest_first else -edge.timestamp, session))
    active.sort(key=lambda entry: (entry[1].kind == "cron", entry[0]))
    return Listing([_sum_up(view, s, span, roles) for _, s in active[:limit]], len(active))


def is_active(view: View, session: str, span: Span) -> bool:
    """Whether anything was said in the conversation during the span."""
    tally = view.catalog.tally(session)
    if tally.last_at < span.start or tally.first_at >= span.end:
        return False
    is_inside = span.holds(tally.first_at) or span.holds(tally.last_at)
    if is_inside and not tally.inactive and session not in view.asking_turn:
        return True
    return next(_during(view, session, span, SPOKEN), None) is not None


def _overlapping(view: View, span: Span) -> Iterator[Session]:
    for name, tally in view.catalog.tallies.items():
        if tally.last_at >= span.start and tally.first_at < span.end and view.shows(name):
            yield view.catalog.sessions[name]


def _during(
    view: View, session: str, span: Span, roles: Collection[str], backwards: bool = False
) -> Iterator[Message]:
    tally = view.catalog.tally(session)
    first, last = tally.first_id, tally.last_id
    is_inside = span.holds(tally.first_at) and span.holds(tally.last_at)
    if not is_inside and session not in view.catalog.redated:
        if not (ids := view.tables.ids_between(session, *span)):
            return
        first, last = min(ids), max(ids)
    for message in view.walk(
        session, last if backwards else first, backwards=backwards, roles=roles
    ):
        if not first <= message.id <= last:
            return
        if span.holds(message.timestamp):
            yield message


def _sum_up(view: View, session: Session, span: Span, roles: Collection[str]) -> Conversation:
    messages = list(_during(view, session.id, span, roles))
    asked = [message for message in messages if message.role == "user"] or messages
    # The first question, and the weightiest of each later stretch: "ok" says nothing.
    rest, stretches = asked[1:], _DIGEST_QUESTIONS - 1
    cuts = [
        rest[len(rest) * n // stretches : len(rest) * (n + 1) // stretches]
        for n in range(stretches)
    ]
    chosen = {asked[0], messages[-1], *(max(cut, key=lambda m: len(m.text)) for cut in cuts if cut)}
    last_active = max(message.timestamp for message in messages)
    return Conversation(view.session(session.id), len(messages), last_active, tuple(sorted(chosen)))
