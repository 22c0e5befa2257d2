"""The texts from which the model may have had a link. Its own words are never among them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Literal

from hermes_search_core import (
    Mention,
    is_delegation_report,
    is_summary,
    unwrap_tool_result,
    without_recalled_history,
)

from ..capture import Call, addresses_used, as_mapping, parts_of, reaches_the_web
from ..record.shapes import EarlierTurns
from ..record.text import strings_in
from ..settings import Settings
from .evidence import DELEGATE, Earlier, Turn
from .history import prompt_texts, summaries_in, user_texts

_RECALLS = re.compile(r"(?:.*_)?(?:snow|session)_search")
# The model's words that Hermes puts in a user's message: a quoted reply, or its list of tasks.
_OWN_WORDS = re.compile(
    r'\[Replying to your previous message: "(?s:.{0,600}?)"\]\n\n'
    r"|^\[(?:Your active task list|Planning state preserved).*(?:\n.+)*",
    re.M,
)
# One of the user's own earlier messages, as snow-search quotes it before a turn.
_RECALLED_USER = re.compile(r"\n\[[0-9-]{10}, user\b.*")
_MAX_DEPTH = 8

_State = Literal["mentioned", "given"]


def mentions_of(turn: Turn, earlier: Earlier, stored: EarlierTurns) -> Iterator[Mention]:
    """The stronger state first, and in each this turn first. It is read only as far as needed."""
    settings, known_inventions = turn.settings, stored.linked_as("unretrieved")
    written = [known_inventions, *map(_links_written, [*earlier.remembered, *earlier.in_history])]
    reports = earlier.witnessed_reports
    runs = [earlier.remembered, [one for one in earlier.in_history if not _is_among(one, reports)]]
    yield from _of_calls(turn.evidence.own_calls(), settings, "\n".join(filter(None, written)))
    is_report = _is_second_hand(turn.message)
    if is_report and not turn.evidence.has_subagents:
        yield Mention(turn.message, "mentioned", echoes=known_inventions)
    yield from _recalled(turn.evidence.calls, "mentioned")
    for calls in runs:
        yield from _as_earlier(_of_calls(calls, settings, known_inventions))
        yield from _as_earlier(_recalled(calls, "mentioned"))
    said = [one for one in (*earlier.messages, *user_texts(earlier.history)) if one != turn.message]
    for text in said:
        if _is_second_hand(text) and text not in reports:
            yield Mention(text, "mentioned", earlier=True, echoes=known_inventions)
    yield Mention(stored.linked_as("mentioned"), "mentioned", earlier=True)

    yield from _given([turn.message])
    yield from _given(prompt_texts(turn.request))
    yield from _recalled(turn.evidence.calls, "given")
    yield from _as_earlier(_given(said))
    for calls in runs:
        yield from _as_earlier(_recalled(calls, "given"))
    yield Mention(stored.linked_as("given"), "given", earlier=True)

    # Last, since a summary does not tell who had a link first.
    echoes = f"{known_inventions}\n{earlier.summarised_words}"
    for text in summaries_in(turn.history):
        yield Mention(text, "mentioned", earlier=True, echoes=echoes)


def _is_among(call: Call, reports: frozenset[str]) -> bool:
    return call.name == DELEGATE and unwrap_tool_result(str(call.result)) in reports


def _as_earlier(mentions: Iterable[Mention]) -> Iterator[Mention]:
    return (mention._replace(earlier=True) for mention in mentions)


def _is_second_hand(message: str) -> bool:
    """A model wrote it, from pages and results that we may no longer have."""
    return is_summary(message) or is_delegation_report(message)


def _given(texts: Iterable[str]) -> Iterator[Mention]:
    for text in texts:
        if not _is_second_hand(text):
            yield Mention(_OWN_WORDS.sub("", without_recalled_history(text)), "given")
            yield from (Mention(line, "given") for line in _RECALLED_USER.findall(text))


def _of_calls(calls: Iterable[Call], settings: Settings, written: str) -> Iterator[Mention]:
    """A file or a list may give back whatever the model wrote before. The web, only its query."""
    for call in chain.from_iterable(map(parts_of, calls)):
        own = _links_written(call)
        written = f"{written}\n{own}" if own else written
        if _RECALLS.fullmatch(call.name):
            continue
        is_recorded = reaches_the_web(call, settings)
        echoes = own if is_recorded or call.name.startswith("browser") else written
        for text in strings_in(call.result):
            yield Mention(text, "mentioned", echoes=echoes)
        if call.succeeded and not is_recorded:
            yield from (Mention(text, "mentioned") for text in addresses_used(call.args))


def _links_written(call: Call) -> str:
    texts = (text for text in strings_in(as_mapping(call.args)) if _has_link(text))
    return "\n".join(line for text in texts for line in text.split("\n") if _has_link(line))


def _has_link(text: str) -> bool:
    return "://" in text or "www." in text


def _recalled(calls: Iterable[Call], state: _State) -> Iterator[Mention]:
    """What a search of past chats quotes of tools (`mentioned`), or of the user and memory."""
    for call in chain.from_iterable(map(parts_of, calls)):
        if _RECALLS.fullmatch(call.name):
            result = call.result
            found = as_mapping(unwrap_tool_result(result) if isinstance(result, str) else result)
            for entry in _entries(found, _MAX_DEPTH):
                if _state_of(entry) == state:
                    texts = (value for value in entry.values() if isinstance(value, str))
                    yield from (one._replace(state=state) for one in _given(texts))


def _entries(value: object, depth: int) -> Iterator[Mapping[str, object]]:
    if isinstance(value, Mapping):
        yield value
        value = list(value.values())
    if depth and isinstance(value, list):
        for item in value:
            yield from _entries(item, depth - 1)


def _state_of(entry: Mapping[str, object]) -> _State | None:
    role = entry.get("role") or entry.get("matched_role")
    if role == "tool":
        tool = str(entry.get("tool") or entry.get("tool_name"))
        return None if _RECALLS.fullmatch(tool) else "mentioned"
    is_memory = role is None and "source" in entry and "session_id" not in entry
    return "given" if role == "user" or is_memory else None
