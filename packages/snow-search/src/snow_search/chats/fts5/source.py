"""Candidates from Hermes's own tables, which need no build and are always there."""

import heapq
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import Literal

from hermes_search_core import Term

from ...types import ALWAYS, Order
from ..candidates import FULL_LENGTH, Candidate, Slice, weigh
from ..hermes.sql.full_text import ASSISTANT, CALLS, COMPACTED, ROLE_FLAGS, USER
from ..hermes.view import View
from ..tags import SAID, tags_of
from .postings import Postings
from .row_cache import RowCache

# Rows that are more ids apart are not looked at as neighbours.
_WIDEST_GAP = 60
_FAR = 10
# Of many equal matches, only the latest are compared: so many for each one wanted.
_CONSIDERED = 50


class FtsSource:
    def __init__(self, view: View, cache: RowCache, decoded: dict[int, str]) -> None:
        cache.refresh(view.tables)
        self._view, self._rows = view, cache
        self._postings = Postings(view, cache, decoded)
        self._counted: dict[object, list[int]] = {}

    @property
    def engine(self) -> Literal["fts5", "scan"]:
        return "fts5" if self._postings.has_words else "scan"

    def frequencies(self, terms: Sequence[Term]) -> tuple[int, list[int]]:
        return self._view.conversations.extent().messages, [
            len(ids) for ids in self._postings.of(terms)
        ]

    def count(self, terms: Sequence[Term], part: Slice) -> int:
        return len(self._holding(terms, part))

    def holding_all(
        self, terms: Sequence[Term], part: Slice, order: Order, limit: int
    ) -> tuple[int, list[Candidate]]:
        ids = self._holding(terms, part)
        latest = sorted(ids, reverse=order != "oldest")
        if order == "relevance":
            lengths, latest = self._rows.lengths, latest[: limit * _CONSIDERED]
            latest.sort(key=lambda number: abs(lengths[number] - FULL_LENGTH))
        else:
            latest.sort(key=self._rows.timestamps.__getitem__, reverse=order == "newest")
        return len(ids), self._candidates(dict.fromkeys(latest[:limit], -1))

    def holding_most(
        self, terms: Sequence[Term], weights: Sequence[float], part: Slice, limit: int
    ) -> list[Candidate]:
        postings = self._postings.of(terms)
        if part.sessions is not None:
            among = {
                n for session in part.sessions for n in self._view.tables.messages.ids_in(session)
            }
            postings = [ids & among for ids in postings]
        masks: dict[int, int] = {}
        for bit, ids in enumerate(postings):
            held = {number: masks[number] | 1 << bit for number in masks.keys() & ids}
            masks.update(dict.fromkeys(ids, 1 << bit) | held)
        weight = {mask: weigh(mask, weights) for mask in set(masks.values())}
        shown = sorted(self._shown(masks, part), reverse=True)
        best = heapq.nlargest(limit, shown, key=lambda number: weight[masks[number]])
        return self._candidates({number: masks[number] for number in best})

    def sessions_holding(self, terms: Sequence[Term], part: Slice) -> set[str]:
        everywhere = self._holding(terms, part._replace(sessions=None))
        return self._sessions_of(everywhere).intersection(part.sessions or ())

    def timestamps(self, terms: Sequence[Term], part: Slice) -> list[float]:
        return [self._rows.timestamps[number] for number in self._holding(terms, part)]

    def near_spellings(self, word: Term) -> list[Term]:
        return []

    def _holding(self, terms: Sequence[Term], part: Slice) -> list[int]:
        if (
            key := (*terms, part._replace(sessions=tuple(part.sessions or ())))
        ) not in self._counted:
            self._counted[key] = self._shown(self._postings.of_all(terms), part)
        return self._counted[key]

    def _sessions_of(self, ids: Iterable[int]) -> set[str]:
        return {self._rows.names[n] for n in set(map(self._rows.sessions.__getitem__, ids))}

    def _shown(self, found: Collection[int], part: Slice) -> list[int]:
        view, cache = self._view, self._rows
        names, sessions, timestamps = cache.names, cache.sessions, cache.timestamps
        start, end = part.period
        ids = (
            list(found)
            if part.period == ALWAYS
            else [n for n in found if start <= timestamps[n] < end]
        )
        for tags in part.tags:
            ids = self._tagged(ids, tags)
        present = self._sessions_of(ids)
        cron = view.conversations.cron
        barred = {s for s in present if not view.shows(s) or part.cron not in (None, s in cron)}
        if part.sessions is not None:
            barred |= present.difference(part.sessions)
        if barred:
            ids = [number for number in ids if names[sessions[number]] not in barred]
        for session in present & view.asking_turn.keys():
            edge = view.asking_turn[session]
            ids = [n for n in ids if n < edge or names[sessions[n]] != session]
        copies = self._copies(ids, present - barred)
        return [number for number in ids if number not in copies] if copies else ids

    def _tagged(self, ids: list[int], tags: frozenset[str]) -> list[int]:
        flags = self._rows.flags
        if roles := sum(ROLE_FLAGS.get(tag, 0) for tag in tags):
            return [number for number in ids if flags[number] & roles]
        calls = [number for number in ids if flags[number] & CALLS] if tags != {SAID} else []
        said = [number for number in ids if not flags[number] & CALLS] if SAID in tags else []
        read = self._view.messages(calls, masked=False)
        return said + [message.id for message in read if tags & tags_of(message)]

    def _copies(self, ids: list[int], present: set[str]) -> set[int]:
        """Finding copies means reading a conversation, so only where an original may match."""
        view, flags = self._view, self._rows.flags
        suspects = {session for session in present if view.conversations.sessions[session].inherits}
        if any(view.conversations.tally(session).inactive for session in present):
            suspects |= self._sessions_of(number for number in ids if flags[number] & COMPACTED)
        return set().union(*(view.transcripts.copies(view.tables, s) for s in suspects))

    def _candidates(self, masks: dict[int, int]) -> list[Candidate]:
        cache = self._rows
        names, sessions = cache.names, cache.sessions
        return [
            Candidate(n, names[sessions[n]], 0, cache.timestamps[n], cache.lengths[n], mask)
            for n, mask in masks.items()
        ]

    def in_turn(self, candidates: Collection[Candidate]) -> Iterable[Candidate]:
        sessions, flags = self._rows.sessions, self._rows.flags
        ordered = sorted((sessions[candidate.id], candidate.id) for candidate in candidates)
        gaps = {
            later: range(earlier + 1, later)
            for (one, earlier), (other, later) in pairwise(ordered)
            if one == other and later - earlier <= _WIDEST_GAP
        }
        self._rows.look_up(self._view.tables, [n for gap in gaps.values() for n in gap])
        turn, turns, was_said = 0, {}, True
        for session, number in ordered:
            spoken = (n for n in gaps.get(number, ()) if _is_said(flags[n]))
            between = sum(sessions[n] == session for n in spoken)
            turn = turns[number] = turn + (was_said + between if number in gaps else _FAR)
            was_said = _is_said(flags[number])
        return [candidate._replace(turn=turns[candidate.id]) for candidate in candidates]


def _is_said(flags: int) -> bool:
    return bool(flags & (USER | ASSISTANT)) and not flags & CALLS
