"""What no strength makes up for: the rules that come before any score."""

from collections.abc import Callable

from ..types import Request

TIMELY_SHARE = 0.3
"""So much of the question, inside the period, beats all of it outside."""
_DIRECTIONS = {"relevance": 0, "newest": 1, "oldest": -1}

Precedence = Callable[[bool, float | None, bool, float, float], tuple[float, ...]]


def precedence_for(request: Request) -> Precedence:
    """Greater comes first: chats, then the period, full matches, exact forms and the time order."""
    period = request.counted if request.question.period else None
    direction = _DIRECTIONS[request.order]

    def precedence(
        is_routine: bool, time: float | None, is_full: bool, share: float, exactness: float
    ) -> tuple[float, ...]:
        is_timely = period is not None and period.holds(time) and share >= TIMELY_SHARE
        if not is_full:
            return not is_routine, is_timely, False
        return not is_routine, is_timely, True, exactness, (time or 0) * direction

    return precedence
