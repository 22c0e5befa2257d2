"""Which vectors a request may find, and the hits that they make."""

from collections.abc import Iterator, Sequence

from hermes_search_core import parse_query, terms_in

from ...meaning import Neighbour, Wanted
from ...types import SPOKEN, Hit, Request
from ..hermes.view import View
from ..tags import CRON, KINDS, SAID
from ..work import focused

NEIGHBOURS = 40
_IN_A_PERIOD, _ROUTINE = 15, 4


def parts_for(view: View, request: Request) -> Iterator[Wanted]:
    """The filters that words have. A period and the scheduled runs get places of their own."""
    has_work = request.viewer.profile.settings.include_work
    tags = [sorted(request.named_roles or (SPOKEN | {"tool"} if has_work else SPOKEN))]
    tags += [[tag for kind in request.kinds for tag in KINDS[kind]]] * bool(request.kinds)
    whole = Wanted(NEIGHBOURS, request.bounds, tags, [CRON])
    if view.permitted is None:
        seats = [whole._replace(without_threads=list(view.conversations.unsearched))]
    else:
        seats = [
            whole._replace(threads=list(view.permitted - view.spoken_only)),
            whole._replace(threads=list(view.permitted & view.spoken_only), tags=[*tags, [SAID]]),
        ]
    for seat in (each for each in seats if each.threads != []):
        yield seat
        if request.counted != request.bounds:
            yield seat._replace(limit=_IN_A_PERIOD, period=request.counted)
        if view.conversations.cron:
            yield seat._replace(limit=_ROUTINE, tags=[*seat.tags, [CRON]], without_tags=[])


def hits_for(view: View, request: Request, neighbours: Sequence[Neighbour]) -> Iterator[Hit]:
    """Vectors may be out of date, so each message is read and checked as it now stands."""
    by_place = {(each.thread, each.id): each for each in neighbours}
    for message in view.messages({each.id for each in neighbours}):
        found = by_place.get((message.session_id, message.id))
        if found and view.stands(message) and request.bounds.holds(message.timestamp):
            focus = message.text[found.start : found.end]
            # Of several calls or pages, the one that the passage is from.
            query = parse_query(focus) if message.is_work else request.query
            document = focused(view, message, query)
            held = terms_in(focus, request.query.main_terms)
            yield Hit(document, 0.0, False, held=held, closeness=found.closeness, focus=focus)
