"""Forget a message or a conversation: who may, and what is hidden along with it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice

from hermes_search_core import ArgumentError, StoreError, parse_query, terms_in

from .chats.hermes.content import message_of
from .chats.hermes.digests import digests_of_row, digests_to_forget
from .chats.hermes.sql import ROLES, Row
from .chats.hermes.view import View
from .forgetting import Tombstone, Tombstones, digest_of_key
from .stores import AllChats, Chats
from .types import Hidden, Ref, Viewer

_OWN_ONLY = " A guest can forget only in a conversation that is theirs alone."
_COMPARED_CHARS = 2_000


def forget(chats: AllChats, viewer: Viewer, refs: Sequence[Ref]) -> list[Hidden]:
    """All of them, or with an ArgumentError none."""
    found = [_find(chats, viewer, ref) for ref in dict.fromkeys(refs)]
    now = time.time()
    _tombstones(chats).add(
        each._replace(forgotten_at=now) for _, _, stones in found for each in stones
    )
    for store in {store for store, _, _ in found}:
        # A guest must not keep everyone without an index, and imports have no other fast way.
        store.purge(viewer, at_once=viewer.rights.is_owner and store is chats.own)
    return [hidden._replace(forgotten_at=now) for _, hidden, _ in found]


def bring_back(chats: AllChats, viewer: Viewer, refs: Sequence[Ref]) -> list[Hidden]:
    hidden = {each.ref: each for each in listed(chats, viewer)}
    for ref in refs:
        if ref not in hidden:
            raise ArgumentError(f"{_named(ref)} was not forgotten. See: snow-search forget --list")
    _tombstones(chats).remove(refs)
    return [hidden[ref] for ref in dict.fromkeys(refs)]


def listed(chats: AllChats, viewer: Viewer) -> list[Hidden]:
    """Oldest first, and without any text."""
    if not viewer.rights.is_owner:
        raise ArgumentError("Only the owner can list what is forgotten, or bring it back.")
    hidden: dict[Ref, Hidden] = {}
    stones: dict[Ref, list[Tombstone]] = {}
    for each in _tombstones(chats).all():
        hidden.setdefault(each.target, Hidden(each.target, each.session_id, each.forgotten_at))
        stones.setdefault(each.target, []).append(each)
    for store in chats.open_to(viewer):
        with suppress(StoreError), store.history(viewer.profile.settings).open() as opened:
            for ref, known in hidden.items():
                if now := _described(opened.view, ref) or _stored_anew(opened.view, stones[ref]):
                    hidden[ref] = now._replace(ref=ref, forgotten_at=known.forgotten_at, text="")
    return list(hidden.values())


def _tombstones(chats: AllChats) -> Tombstones:
    return Tombstones(chats.own.location.data)


def _named(ref: Ref) -> str:
    return f"Message {ref}" if isinstance(ref, int) else f"Conversation {ref}"


def _find(chats: AllChats, viewer: Viewer, ref: Ref) -> tuple[Chats, Hidden, list[Tombstone]]:
    for store in chats.open_to(viewer):
        with store.history(viewer.profile.settings).open(viewer) as opened:
            view = opened.view
            if (hidden := _described(view, ref)) and _may_forget(view, viewer, hidden.session_id):
                stones = list(_stones(view, viewer, ref))
                request = _request(view, viewer.session_id, hidden)
                hidden = hidden._replace(
                    kept_in=tuple(dict.fromkeys(each.session_id for each in stones)),
                    hides_title=any(each.hides_title for each in stones),
                    request_id=request.id if request else None,
                )
                return store, hidden, [*stones, *(_of_row(view, ref, request) if request else ())]
    # A guest is not told whether it exists.
    refusal = f"{_named(ref)} was not found, so nothing was forgotten."
    raise ArgumentError(refusal + _OWN_ONLY * (not viewer.rights.is_owner))


def _row(view: View, number: int) -> Row | None:
    rows = view.tables.messages.rows([number] if 0 < number <= view.conversations.last_id else [])
    return next((row for row in list(rows) if row.session in view.conversations.sessions), None)


def _described(view: View, ref: Ref) -> Hidden | None:
    if isinstance(ref, int):
        if (row := _row(view, ref)) is None:
            return None
        message = view.message(row)
        text = message.text if message else ""
        return Hidden(ref, row.session, time=row.timestamp, role=row.role, text=text)
    if (session := view.conversations.sessions.get(ref)) is None:
        return None
    began = view.conversations.tally(ref).first_at or session.started_at
    return Hidden(ref, ref, time=began, text=view.session(ref).title)


def _stored_anew(view: View, stones: Sequence[Tombstone]) -> Hidden | None:
    """A message gets a new id when Hermes rewrites its transcript, or it is imported again."""
    for name, group in groupby(stones, lambda each: each.session_id):
        digests = {each.digest for each in group if each.is_of_message}
        if digests and (tally := view.conversations.tallies.get(name)):
            for row in view.tables.messages.walk(name, ROLES, *tally.ids, calls=True):
                if digests & digests_of_row(row):
                    return _described(view, row.id)
    return None


def _may_forget(view: View, viewer: Viewer, name: str) -> bool:
    """Hermes does not store who wrote a message, so in a shared thread none is a guest's own."""
    if viewer.rights.is_owner:
        return True
    guest, conversations = viewer._replace(access=viewer.rights), view.conversations
    owner = conversations.with_owner(conversations.sessions[name]).owner
    return bool(owner.user_id) and guest.access.may_see(owner) and guest.is_alone_in(owner)


def _stones(view: View, viewer: Viewer, ref: Ref) -> Iterator[Tombstone]:
    if isinstance(ref, str):
        stones = list(_of_conversation(view, ref))
    else:
        stones = list(_of_row(view, ref, row)) if (row := _row(view, ref)) else []
    return (each for each in stones if _may_forget(view, viewer, each.session_id))


def _of_conversation(view: View, target: str) -> Iterator[Tombstone]:
    first = view.tables.sessions.first_part_of(target)
    names = view.conversations.descendants(first)
    yield from (Tombstone(target, name) for name in names)
    # What a branch repeats of its original is not forgotten with it.
    others = set(view.conversations.family(first)).difference(names)
    keys = view.tables.messages.keys_in(names) - view.tables.messages.keys_in(others)
    yield from (Tombstone(target, first, digest_of_key(key)) for key in keys)


def _of_row(view: View, target: Ref, row: Row) -> Iterator[Tombstone]:
    """In each conversation that has it, as Hermes may delete any one of them."""
    digests, message = digests_to_forget(row), message_of(row)
    for name in view.conversations.family(row.session):
        if name == row.session or any(
            digests & digests_of_row(each)
            for each, *_ in view.tables.messages.transcript(name, {row.role})
        ):
            title = view.conversations.sessions[name].title
            # Hermes writes a title from the first exchange, a little later.
            is_told = _repeats(title, message.text) if title and message else _opens(view, row)
            yield from (Tombstone(target, name, digest, is_told) for digest in digests)


def _opens(view: View, row: Row) -> bool:
    opening = islice(view.transcripts.walk(view.tables, row.session), 2)
    return row.id in {message.id for message in opening}


def _request(view: View, asking: str, hidden: Hidden) -> Row | None:
    """The asking message, if it says the thing again, as "Forget that my PIN is 4411" does."""
    row = _row(view, view.asking_turn.get(asking, 0))
    said = message_of(row) if row and row.id != hidden.ref else None
    return row if said and _repeats(said.text, hidden.text) else None


def _repeats(text: str, original: str) -> bool:
    return bool(terms_in(original, parse_query(text[:_COMPARED_CHARS]).words))
