"""Choose the few candidates whose text is worth reading, by their terms alone."""

from collections import Counter

from ..chats.candidates import MaskWeights
from ..chats.gathering import Pool
from ..chats.hits import Shortlisted
from ..types import Request
from .precedence import precedence_for
from .signals import BEFORE_READING
from .signals.period import closeness

OUTPUTS_READ = 6


def shortlist(request: Request, pool: Pool) -> list[Shortlisted]:
    candidates, weights = pool.candidates, MaskWeights(pool.terms.weights)
    rows = list(zip(*[signal(pool, weights) for signal in BEFORE_READING.values()], strict=True))
    has_full_run = any(each.id in pool.full and each.session in pool.routine for each in candidates)
    precedence, period = precedence_for(request, has_full_run=has_full_run), request.question.period

    def rank(position: int) -> tuple[tuple[float, ...], float, int]:
        each = candidates[position]
        is_full = each.id in pool.full
        share = 1.0 if is_full or not (period or has_full_run) else pool.terms.share(each.mask)
        is_routine, is_exact = each.session in pool.routine, each.id in pool.exact
        first = precedence(is_routine, each.timestamp, is_full, share, is_exact)
        strength = sum(rows[position]) * (closeness(each.timestamp, period) if period else 1)
        return first, strength, each.id

    # Output has places of its own: it is slow to read, and must not push out what was said.
    messages = pool.shortlist_size + len(pool.exact)
    room = {False: messages, True: pool.shortlist_size if pool.counts_output else OUTPUTS_READ}
    repeats = Counter(each.likeness for each in candidates)
    chosen = []
    for position in sorted(range(len(candidates)), key=rank, reverse=True):
        each = candidates[position]
        count = repeats.pop(each.likeness, 0) if each.likeness and request.is_concise else 1
        if count and room[is_output := each.id in pool.output_ids]:
            room[is_output] -= 1
            chosen.append(
                Shortlisted(each, dict(zip(BEFORE_READING, rows[position], strict=True)), count)
            )
    return chosen
