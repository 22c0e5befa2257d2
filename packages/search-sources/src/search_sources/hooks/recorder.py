"""Hermes's hooks: gather a turn's pages, then record them with its reply."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from hermes_search_core import (
    StoreError,
    emit_event,
    hermes_home,
    mentioned_links,
    parse_url,
    safe_hook,
)

from .. import settings, windows
from ..capture import addresses_used, pages_of_call, secrets_sent
from ..install import layout
from ..names import PLUGIN_ID
from ..record.building import build_record
from ..record.chats import chat_of_turn
from ..record.masking import masked
from ..record.shapes import Record
from ..record.subagents import LateSubagents
from ..record.text import secrets_in, strings_in
from .directive import with_directive, without_directives
from .origins import given_texts, prompt_texts
from .turns import Turn, TurnIds, Turns

log = logging.getLogger("search_sources")

_MAX_SCANNED_CHARS = 100_000

_by_home: dict[Path, Turns] = {}


class Recorder:
    """Each public method is the hook or middleware of that name."""

    def __init__(self, ctx: object) -> None:
        self._ctx = ctx
        self._told_to_set_up: set[Path] = set()

    def pre_llm_call(self, **event: object) -> None:
        platform = _text(event, "platform")
        message = "\n".join(strings_in(event.get("user_message")))
        turns = _turns(event)
        with turns.lock:
            turn = turns.begin(_ids(event), platform)
            turn.chat = chat_of_turn(platform)
            turn.message = message
            turn.history = event.get("conversation_history")
            turn.evidence.texts.append(message)
            turn.evidence.add(turns.take_reported(turn.session_id, message))

    def llm_request(self, **event: object) -> None:
        """Changes nothing. No hook shows the system prompt, whose links the model may repeat."""
        turns = _turns(event)
        with turns.lock:
            if turn := turns.find(_ids(event)):
                turn.request = event.get("request")

    def post_tool_call(self, **event: object) -> None:
        turns = _turns(event)
        with turns.lock:
            turn = turns.of_call(_ids(event))
        if turn is None:
            return
        args, result = event.get("args"), event.get("result")
        turn.evidence.texts.extend(strings_in(result))
        if event.get("status") not in ("ok", None, ""):
            return
        name = _text(event, "tool_name")
        pages = pages_of_call(name, args, result, turn.settings)
        if pages is None:
            turn.evidence.texts.extend(addresses_used(args))
        else:
            sent = secrets_sent(args)
            with turns.lock:
                turn.evidence.pages.add(pages)
                turn.evidence.secrets |= sent

    def transform_llm_output(self, **event: object) -> str | None:
        written = _text(event, "response_text")
        reply = without_directives(written)
        # Guarded again, so that copied directives go even if recording fails.
        reply = safe_hook(self._finish)(reply, event) or reply
        # None leaves the rewrite to another plugin, and Hermes would ignore an empty one.
        return None if reply == written else reply or " "

    def on_session_end(self, **event: object) -> None:
        """Despite its name, this ends every turn."""
        turns = _turns(event)
        with turns.lock:
            turns.abandon(_ids(event))

    def subagent_start(self, **event: object) -> None:
        turns = _turns(event)
        with turns.lock:
            turns.subagent_started(
                _text(event, "child_session_id"), _parent(event), _text(event, "child_goal")
            )

    def subagent_stop(self, **event: object) -> None:
        turns = _turns(event)
        with turns.lock:
            turns.subagent_stopped(
                _text(event, "child_session_id"), _parent(event), _text(event, "child_summary")
            )

    def _finish(self, reply: str, event: dict[str, object]) -> str:
        platform = _text(event, "platform")
        turns = _turns(event)
        with turns.lock:
            turn = turns.of_reply(_text(event, "session_id"), _text(event, "turn_id"), platform)
            if turn is None:
                return reply
            earlier = turns.earlier_text(turn.session_id)
            turns.end(turn)
        if turn.is_subagent or platform == "subagent":
            return reply
        if platform == "desktop":
            self._check_bridge()
        record = self._record(turn, reply, earlier, platform)
        if record and platform == "desktop" and windows.open_windows():
            return with_directive(reply, record)
        return reply

    def _record(self, turn: Turn, reply: str, earlier: str, platform: str) -> Record | None:
        if not turn.evidence.pages.by_key:
            return None
        from .. import store  # only now: most turns have no pages, and sqlite-utils is slow to load

        record = build_record(
            turn.session_id,
            turn.turn_id,
            turn.evidence.pages,
            reply,
            lambda links: _from_nowhere(links, _origins(turn, earlier, store.urls_of)),
        )
        # Each page is masked already, but not of what was recognised elsewhere in the turn.
        if known := turn.evidence.secrets | secrets_in([turn.message[:_MAX_SCANNED_CHARS]]):
            record = masked(record, known)
        try:
            chat = turn.chat or chat_of_turn(platform)
            store.save(record, chat, turn.settings.max_turns)
        except StoreError as error:
            log.warning("This turn's sources were not recorded. %s", error)
            return None
        emit_event(self._ctx, PLUGIN_ID, "turn.recorded", {"record": record}, turn.session_id)
        return record

    def _check_bridge(self) -> None:
        home = hermes_home()
        # A window's ping shows that the routes answer, perhaps through another profile's bridge.
        if not (home in self._told_to_set_up or layout.has_bridge() or windows.open_windows()):
            self._told_to_set_up.add(home)
            log.warning(
                "Desktop cannot show sources yet. Run `hermes search-sources setup`, "
                "then restart Desktop."
            )


def _from_nowhere(links: Sequence[str], texts: Iterable[str]) -> list[str]:
    # An address on this machine or its network is something to open, not a source.
    public = [link for link in links if (url := parse_url(link)) and not url.is_private]
    mentioned = mentioned_links(public, texts)
    return [link for link in public if link not in mentioned]


def _origins(turn: Turn, earlier: str, stored: Callable[[str], list[str]]) -> Iterator[str]:
    """Everything from which the model may have had a link."""
    yield from turn.evidence.texts
    yield earlier
    yield from given_texts(turn.history)
    yield from prompt_texts(turn.request)
    with suppress(StoreError):
        yield "\n".join(stored(turn.session_id))


def _turns(event: dict[str, object]) -> Turns:
    home = hermes_home()
    own = _by_home.get(home) or _by_home.setdefault(
        home, Turns(lambda: settings.load().values, LateSubagents(home))
    )
    if len(_by_home) == 1 or "child_goal" in event:
        return own
    # Hermes 0.19.0 runs a subagent on a thread that has lost its parent's profile.
    child = _text(event, "child_session_id") or _text(event, "session_id")
    candidates = [own, *reversed(list(_by_home.values()))]
    return next((turns for turns in candidates if turns.expects_subagent(child)), own)


def _text(event: dict[str, object], name: str) -> str:
    value = event.get(name)
    return value if isinstance(value, str) else ""


def _ids(event: dict[str, object]) -> TurnIds:
    return TurnIds(
        session_id=_text(event, "session_id"),
        turn_id=_text(event, "turn_id"),
        task_id=_text(event, "task_id"),
    )


def _parent(event: dict[str, object]) -> TurnIds:
    return TurnIds(
        session_id=_text(event, "parent_session_id"), turn_id=_text(event, "parent_turn_id")
    )
