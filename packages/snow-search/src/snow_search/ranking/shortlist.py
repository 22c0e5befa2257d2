"""Choose the few candidates whose text is worth reading, by their terms alone."""

from ..chats.candidates import Candidate
from ..chats.gathering import Pool
from ..types import Request
from .precedence import precedence_for
from .signals import BEFORE_READING
from .signals.period import closeness
from .signals.weights import MaskWeights


def shortlist(request: Request, pool: Pool) -> list[tuple[Candidate, dict[str, float]]]:
    """The best candidates, each with the parts that add up to its strength."""
    candidates, weights = pool.candidates, MaskWeights(pool.terms.weights)
    rows = list(
        zip(*[signal(candidates, weights) for signal in BEFORE_READING.values()], strict=True)
    )
    chosen = list(range(len(candidates)))
    if len(chosen) > (size := pool.shortlist_size + len(pool.exact)):
        precedence, period = precedence_for(request), request.question.period

        def rank(position: int) -> tuple[tuple[float, ...], float]:
            number, session, _, time, _, mask = candidates[position]
            is_full = number in pool.full
            share = 1.0 if is_full or not period else pool.terms.share(mask)
            first = precedence(session in pool.routine, time, is_full, share, number in pool.exact)
            return first, sum(rows[position]) * (closeness(time, period) if period else 1)

        chosen = sorted(chosen, key=rank)[-size:]
    return [(candidates[n], dict(zip(BEFORE_READING, rows[n], strict=True))) for n in chosen]
