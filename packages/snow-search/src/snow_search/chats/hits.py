"""Read the shortlisted candidates, and make hits of them."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from hermes_search_core import fold, key_line, terms_in

from ..matching import Wording, match_score
from ..question.work import work_to_list
from ..types import MEDIUM, Document, Hit, Listing, Request
from .browse import work_during
from .candidates import Candidate
from .gathering import Pool
from .hermes.view import View
from .tags import KINDS, tags_of
from .values import Message
from .work import exchange, focused, one_call

SCATTERED = 0.5
"""What the words are worth that an output holds far from the others."""
_EXCHANGES, _PER_EXCHANGE = 3, 2
_INHERITED = 0.9


class Shortlisted(NamedTuple):
    candidate: Candidate
    parts: Mapping[str, float]
    """They add up to its strength."""
    repeats: int


class HitReader:
    def __init__(self, view: View, request: Request, pool: Pool) -> None:
        self._view, self._request, self._pool = view, request, pool
        self._wording = Wording(request.query)

    def read(self, shortlist: Iterable[Shortlisted]) -> list[Hit]:
        chosen = {each.candidate.id: each for each in shortlist}
        hits = [self._hit(message, chosen[message.id]) for message in self._view.messages(chosen)]
        # Of equals, the later comes first, unless the earliest is wanted.
        hits = hits if self._request.order == "oldest" else hits[::-1]
        if not self._may_add_work():
            return hits
        if wanted := work_to_list(self._request):
            return self._with_listed(hits, wanted)
        return self._with_work_behind(hits) if self._request.wants.kind in KINDS else hits

    def _may_add_work(self) -> bool:
        request, wants = self._request, self._request.wants
        is_left_out = request.kinds and wants.kind not in request.kinds
        is_left_out = is_left_out or not request.viewer.profile.settings.include_work
        return bool(wants.kind) and not (request.named_roles or wants.is_change or is_left_out)

    def _with_listed(self, hits: list[Hit], wanted: Listing) -> list[Hit]:
        """No command holds the words of "which commands did you run yesterday?"."""
        work = islice(work_during(self._view, self._request.counted, wanted), self._request.limit)
        strength = max((hit.strength for hit in hits), default=1.0)
        # What someone says has failed is as good an answer as an error.
        leads = wanted.sort != "error"
        listed = [Hit(each, MEDIUM, True, strength, is_asked_for=leads) for each in work]
        first, rest = (listed, hits) if leads else (hits, listed)
        known = {hit.document.ref for hit in first}
        return first + [hit for hit in rest if hit.document.ref not in known]

    def _hit(self, message: Message, chosen: Shortlisted) -> Hit:
        pool, terms, mask = self._pool, self._pool.terms, chosen.candidate.mask
        document = focused(self._view, message, self._request.query, self._request.wants)
        is_full, strength = message.id in pool.full, sum(chosen.parts.values())
        share = 1.0 if is_full else terms.share(mask)
        text = f"{document.text} {document.keywords}" if document.keywords else document.text
        if message.role == "tool" and not (is_full and pool.counts_output):
            near = terms.mask_of(terms_in(text, terms.in_mask(mask)))
            is_full &= near & terms.full_mask == terms.full_mask
            kept = 1.0 if is_full else terms.share(near) + SCATTERED * (share - terms.share(near))
            strength, share = strength * kept / (share or 1), kept
        elif message.calls:
            text = message.text
        folded = fold(text) if is_full or self._wording.has_forms else ""
        exactness = self._wording.exactness(folded)
        is_verbatim = is_full and self._wording.is_verbatim(folded)
        return Hit(
            document,
            match_score(share, is_full, exactness, is_verbatim),
            is_full,
            strength,
            chosen.parts,
            held=terms.in_mask(mask),
            share=share,
            exactness=exactness,
            is_verbatim=is_verbatim,
            repeats=chosen.repeats,
        )

    def _with_work_behind(self, hits: list[Hit]) -> list[Hit]:
        """A command or a file seldom holds the words in which the user asked for it."""
        by_ref = {hit.document.ref: hit for hit in hits}
        said = [hit for hit in hits if not (hit.document.is_work or hit.document.is_routine)]
        for parent in sorted(said, key=lambda hit: (hit.full, hit.strength))[-_EXCHANGES:]:
            for document in self._work_in(parent):
                own = by_ref.get(document.ref) or Hit(document, 0, False, 0)
                by_ref[document.ref] = own._replace(
                    score=max(own.score, parent.score * _INHERITED),
                    full=own.full or parent.full,
                    strength=max(own.strength, parent.strength * _INHERITED),
                    held=own.held or parent.held,
                    share=parent.share if own.score < parent.score else own.share,
                    is_verbatim=own.is_verbatim or parent.is_verbatim,
                )
        return list(by_ref.values())

    def _work_in(self, parent: Hit) -> list[Document]:
        """Of the wanted kind, what has most words in common with the request and the reply."""
        view, kind, bounds = self._view, self._request.wants.kind, self._request.bounds
        messages = list(exchange(view, parent.document, outputs=kind == "page"))
        spoken = set(key_line(" ".join(m.text for m in messages if not m.is_work)).split())

        def in_common(text: str) -> int:
            return len(spoken.intersection(key_line(text[:500]).split()))

        def shown(message: Message) -> Document:
            if not message.calls:
                return focused(view, message, self._request.query)
            wanted = (call for call in reversed(message.calls) if call.action in KINDS[kind])
            call = max(wanted, key=lambda call: in_common(call.text))
            return one_call(view, message, call)

        work = [
            m
            for m in messages
            if m.is_work and KINDS[kind] & tags_of(m) and bounds.holds(m.timestamp)
        ]
        work.sort(key=lambda message: in_common(message.text))
        return list(map(shown, work[-_PER_EXCHANGE:]))
