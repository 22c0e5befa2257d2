"""Keep earlier turns' results out of requests to the model. The stored history stays whole."""

import operator
import re
from itertools import takewhile
from typing import Any

from ..names import NOTE

CLEARED = "[Earlier snow_search result removed to save context. Search again if it is needed.]"

# Results are known by how they open: the call may be named tool_call, and newer Hermes strips
# names from tool messages. The second form is that of hermes-snow-search, in resumed chats.
_OURS = re.compile(
    rf'\s*\{{"success": ?true, ?(?:"note": ?"{re.escape(NOTE)}"'
    r'|"query": "(?:[^"\\]|\\.)*+", "hits": \[\{.*"stores_available": \{)',
    re.DOTALL,
)


_THINKING = frozenset({"thinking", "redacted_thinking"})
_REMEMBERED_TURNS = 256

_questions: dict[str, int] = {}
"""For each recent turn, a hash of the message that opened it."""
_cleared_before: set[tuple[str, int]] = set()


def clear_old_results(
    request: object = None,
    turn_id: str = "",
    api_call_count: int = 0,
    *,
    session_id: str = "",
    **_: object,
) -> dict[str, object] | None:
    """`llm_request` middleware for Chat Completions, Responses and Anthropic requests."""
    if not isinstance(request, dict):
        return None
    changed = False
    for key in ("messages", "input"):
        items = request.get(key)
        if not isinstance(items, list):
            continue
        turn = _turn_start(items, turn_id, is_first_request=api_call_count <= 1)
        # The items may be Hermes's live history, so they are replaced and never edited.
        fresh = [*map(_cleared, items[:turn]), *items[turn:]]
        for n in range(turn):
            if fresh[n] is not items[n] and not _may_clear(items, n, session_id):
                fresh[n] = items[n]
        if any(map(operator.is_not, fresh, items)):
            request[key] = fresh
            changed = True
    return {"request": request} if changed else None


def _may_clear(items: list[Any], at: int, session_id: str) -> bool:
    """Claude refuses its own signed thinking back if anything before it has changed."""
    from ..settings import current_settings  # only now, as it loads pydantic

    if not current_settings().values.clear_old_results:
        return False
    later, name = items[at + 1 :], (session_id, _fingerprint(items[at]))
    if name in _cleared_before:  # what later turns signed, they signed without the result
        later = list(takewhile(lambda item: not _is_from_user(item), later))
    if any(map(_is_signed, later)):
        return False
    _cleared_before.add(name)
    return True


def _is_signed(item: object) -> bool:
    if not isinstance(item, dict) or item.get("role") != "assistant":
        return False
    blocks = item["content"] if isinstance(item.get("content"), list) else ()
    kinds = (block.get("type") for block in blocks if isinstance(block, dict))
    return bool(item.get("reasoning_details")) or not _THINKING.isdisjoint(map(str, kinds))


def _turn_start(items: list[Any], turn_id: str, *, is_first_request: bool) -> int:
    """Not simply the last user message: Hermes adds its own to nudge a model within a turn."""
    asked = [n for n in reversed(range(len(items))) if _is_from_user(items[n])]
    if not asked:
        return 0
    if is_first_request:
        _questions[turn_id] = _fingerprint(items[asked[0]])
        for old in list(_questions)[:-_REMEMBERED_TURNS]:
            _questions.pop(old, None)
    question = _questions.get(turn_id)
    return next((n for n in asked if question in (None, _fingerprint(items[n]))), asked[0])


def _fingerprint(message: dict[str, Any]) -> int:
    content = message.get("content")
    if isinstance(content, list):  # a cache marker turns text into parts, for a while
        parts = (part for part in content if isinstance(part, dict))
        content = "".join(str(part.get("text") or part.get("tool_use_id", "")) for part in parts)
    return hash(str(content))


def _is_from_user(item: object) -> bool:
    if not isinstance(item, dict) or item.get("role") != "user":
        return False
    content = item.get("content")
    # Anthropic carries tool results in user messages.
    return not isinstance(content, list) or not any(map(_is_result_block, content))


def _is_result_block(block: object) -> bool:
    return isinstance(block, dict) and block.get("type") == "tool_result"


def _cleared(item: Any) -> Any:
    """`item` itself if it holds no result of ours, else a copy without it."""
    if not isinstance(item, dict):
        return item
    key = "output" if item.get("type") == "function_call_output" else "content"
    old = item.get(key)
    if key == "output" or item.get("role") == "tool" or _is_result_block(item):
        new = _cleared_output(old)
    elif item.get("role") == "user" and isinstance(old, list):
        new = [_cleared(block) for block in old]
    else:
        return item
    return item if new == old else {**item, key: new}


def _cleared_output(output: object) -> object:
    if isinstance(output, str):
        return CLEARED if _OURS.match(output) else output
    if isinstance(output, list):  # text parts, which may carry cache markers
        return [
            {**part, "text": _cleared_output(part["text"])}
            if isinstance(part, dict) and "text" in part
            else part
            for part in output
        ]
    return output
