"""Make the record of a turn that has ended, with an account of each link in its reply."""

from contextlib import suppress

from hermes_search_core import CheckedLink, StoreError, WebUrl, check_links

from .. import store
from ..capture import reaches_the_web
from ..record.building import Reply, build_record
from ..record.masking import masked
from ..record.pages import stored_key
from ..record.shapes import EarlierTurns, Record
from ..record.text import secrets_in
from .evidence import Earlier, Turn
from .mentions import mentions_of
from .retrievals import retrievals_of

_MAX_SCANNED_CHARS = 100_000


def record_of(turn: Turn, earlier: Earlier, reply: str, links: list[WebUrl]) -> Record | None:
    """None if there is nothing to tell: no page, no failed fetch, and no link to account for."""
    evidence = turn.evidence
    known = evidence.secrets | secrets_in([turn.message[:_MAX_SCANNED_CHARS]])
    checked, titles = _checked(turn, earlier, reply, links, known) if links else ([], {})
    record = build_record(
        session_id=turn.session_id,
        turn_id=turn.turn_id,
        pages=evidence.pages,
        failed=[one.url for one in evidence.retrievals if one.state == "failed"],
        reply=Reply(turn.message, checked, titles),
        known=known,
    )
    if not (record["sources"] or record["failed"] or record["links"]):
        return None
    # Each part is masked already, but not of what was recognised elsewhere in the turn.
    return masked(record, known) if known else record


def _checked(
    turn: Turn, earlier: Earlier, reply: str, links: list[WebUrl], known: set[str]
) -> tuple[list[CheckedLink], dict[str, str]]:
    stored = EarlierTurns()
    with suppress(StoreError):
        stored = store.earlier_turns(turn.session_id)
    has_used_web = turn.evidence.used_web or earlier.used_web or stored.recorded
    if not (has_used_web or any(reaches_the_web(c, turn.settings) for c in earlier.in_history)):
        return [], {}
    retrievals, titles = retrievals_of(turn, earlier, stored.pages, links)
    mentions = mentions_of(turn, earlier, stored.unretrieved)
    return check_links(reply, retrievals, mentions, key=stored_key, known=known), titles
