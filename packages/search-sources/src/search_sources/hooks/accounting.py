"""Make the record of a turn that has ended, with an account of each link in its reply."""

from contextlib import suppress
from itertools import islice

from hermes_search_core import StoreError, WebUrl, check_links

from .. import store
from ..capture import reaches_the_web
from ..record.building import Reply, build_record
from ..record.masking import masked
from ..record.pages import stored_key
from ..record.shapes import EarlierTurns, Record
from ..record.text import secrets_in
from .evidence import Earlier, Turn
from .history import calls_in, own_words, summaries_in, user_texts
from .mentions import mentions_of
from .retrievals import retrievals_of

_MAX_SCANNED_CHARS = 100_000
_LATELY = 20


def record_of(turn: Turn, earlier: Earlier, reply: str, links: list[WebUrl]) -> Record | None:
    """None if there is nothing to tell: no page, no failed fetch, and no link to account for."""
    evidence = turn.evidence
    known = evidence.secrets | secrets_in([turn.message[:_MAX_SCANNED_CHARS]])
    said = Reply(turn.message, links=[], titles={})
    stored = _stored(turn.session_id) if links else EarlierTurns()
    earlier = _with_history(earlier, turn) if links else earlier
    if links and (stored.recorded or _has_used_web(turn, earlier)):
        retrievals, titles, secrets = retrievals_of(turn, earlier, stored.pages, links)
        known |= secrets | _said_lately(earlier)
        mentions = mentions_of(turn, earlier, stored)
        checked = check_links(reply, retrievals, mentions, key=stored_key, known=known)
        said = Reply(turn.message, checked, titles)
    record = build_record(
        session_id=turn.session_id,
        turn_id=turn.turn_id,
        pages=evidence.pages,
        failed=[one.url for one in evidence.retrievals if one.state == "failed"],
        reply=said,
        known=known,
    )
    if not (record["sources"] or record["failed"] or record["links"]):
        return None
    # Each part is masked already, but not of what was recognised elsewhere.
    return masked(record, known) if known else record


def _stored(session_id: str) -> EarlierTurns:
    with suppress(StoreError):
        return store.earlier_turns(session_id)
    return EarlierTurns()


def _with_history(earlier: Earlier, turn: Turn) -> Earlier:
    history = turn.history if isinstance(turn.history, list) else []
    if any(summaries_in(history)):
        replaced, is_whole = store.compacted(turn.session_id)
        history = [*replaced, *history]
        # Otherwise the model may have had a link from the part that was not read.
        if is_whole:
            earlier = earlier._replace(summarised_words="\n".join(own_words(replaced)))
    return earlier._replace(history=history, in_history=calls_in(history))


def _has_used_web(turn: Turn, earlier: Earlier) -> bool:
    in_history = (reaches_the_web(call, turn.settings) for call in earlier.in_history)
    return turn.evidence.used_web or earlier.used_web or any(in_history)


def _said_lately(earlier: Earlier) -> set[str]:
    """The secrets in the user's latest messages and in summaries. A reply may repeat them bare."""
    latest = {*earlier.messages[-_LATELY:], *islice(user_texts(earlier.history), _LATELY)}
    texts = [text[: _MAX_SCANNED_CHARS // _LATELY] for text in latest]
    summaries = "\n".join(summaries_in(earlier.history))[-_MAX_SCANNED_CHARS:]
    return secrets_in([*texts, summaries])
