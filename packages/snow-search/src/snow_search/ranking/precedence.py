"""What no strength makes up for: the rules that come before any score."""

from collections.abc import Callable

from ..types import Request

TIMELY_SHARE = 0.3
"""So much of the question, inside the period, beats all of it outside."""
TELLING_SHARE = 0.5
"""A chat with less of the question gives way to a scheduled run that has all of it."""
_DIRECTIONS = {"relevance": 0, "newest": 1, "oldest": -1}

Precedence = Callable[[bool, float | None, bool, float, float], tuple[float, ...]]


def precedence_for(request: Request, *, has_full_run: bool) -> Precedence:
    """Greater comes first: chats, then the period, full matches, exact forms and the time order."""
    period = request.counted if request.question.period else None
    direction = _DIRECTIONS[request.order]

    def precedence(
        is_routine: bool, time: float | None, is_full: bool, share: float, exactness: float
    ) -> tuple[float, ...]:
        is_timely = period is not None and period.holds(time) and share >= TIMELY_SHARE
        if period is None:
            is_telling = not has_full_run or is_full or share >= TELLING_SHARE
            tier = 2 * is_full if is_routine else 1 + 2 * is_telling
        else:
            tier = 2 * (is_full and is_timely) if is_routine else 1 + 2 * is_timely
        if not is_full:
            return tier, is_timely, False
        return tier, is_timely, True, exactness, (time or 0) * direction

    return precedence
