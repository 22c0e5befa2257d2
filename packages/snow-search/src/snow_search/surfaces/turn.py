"""The `pre_llm_call` hook's work, which runs beside the turn and may be given up on."""

from collections.abc import Sequence

from hermes_search_core import SearchError, spoken_text

from .. import deadline
from ..before_turn import recalled
from ..before_turn.held import texts_in
from .homes import current_recall


def recall_for_turn(
    session_id: str, message: object, conversation: Sequence[object], seconds: float
) -> str:
    recall = current_recall().asked_by(session_id=session_id).overheard()
    if not (recall.settings.recall_before_turn and recall.settings.reads_messages):
        return ""
    text = spoken_text("\n".join(texts_in(message)), "user")
    try:
        with deadline.within(seconds):
            return recalled(recall, text, conversation, session_id)
    except SearchError:  # a search that is asked for reports it
        return ""
