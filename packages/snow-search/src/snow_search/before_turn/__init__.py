"""Recall before a turn: a few excerpts, unasked, when the history clearly bears on a message."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ..recall import Recall
from ..types import Answer, Document, Hit
from .block import MOST_EXCERPTS, Excerpt, block_of, excerpt_of
from .held import Held
from .needs import needs_in
from .strength import is_strong

_ONLY_CHATS = {f"include_{name}": False for name in ("facts", "memory", "skills", "soul")}


def recalled(recall: Recall, message: str, conversation: Sequence[object], session_id: str) -> str:
    """What to add to the user's message, which is mostly nothing. Raises StoreError."""
    held = Held(conversation, message, session_id)
    for need in needs_in(message):
        answer = recall.search(need.text, words_only=True, **_ONLY_CHATS)
        documents = {each.ref: each for each in _worth_quoting(answer, need.refers_back)}
        excerpts: Iterator[Excerpt] = (excerpt_of(each, answer) for each in documents.values())
        if new := list(islice((each for each in excerpts if each not in held), MOST_EXCERPTS)):
            return block_of(new)
    return ""


def _worth_quoting(answer: Answer, refers_back: bool) -> Iterator[Document]:
    """The best first. Tool output may lead to what was said and done, but is never quoted."""
    strong = [hit for hit in answer.hits if is_strong(hit, answer, refers_back=refers_back)]
    for hit in strong:
        yield from (each.document for each in answer.hits if each.document.ref == hit.later)
        if hit.document.role == "tool":
            yield from _calls_behind(hit)
        else:
            yield hit.document
        if hit.document.role == "tool" or hit.text.rstrip().endswith(("?", "？")):
            yield from _reply_to(hit)
    for hit in strong:
        yield from _reply_to(hit)


def _calls_behind(output: Hit) -> Iterator[Document]:
    """The call that fetched a page, or those that worked after an error."""
    for each in output.context:
        is_cure = int(each.ref) > int(output.document.ref)
        if each.is_work and each.role != "tool" and (is_cure or "url" in each.fields):
            yield each


def _reply_to(hit: Hit) -> list[Document]:
    if hit.document.role == "assistant" and not hit.document.is_work:
        return []
    after = (each for each in hit.context if int(each.ref) > int(hit.document.ref))
    return [each for each in after if each.role == "assistant" and not each.is_work][:1]
