"""Hermes's hooks: gather a turn's pages, then record them with its reply."""

import logging
from contextlib import suppress
from pathlib import Path

from hermes_search_core import (
    ArgumentError,
    StoreError,
    WebUrl,
    closing_fence,
    emit_event,
    find_links,
    hermes_home,
    profile_home,
    safe_hook,
    using_home,
)

from .. import settings, windows
from ..chat.notes import gets_notes, note_on, without_note
from ..install import layout
from ..names import PLUGIN_ID
from ..record.calls import Call
from ..record.chats import chat_of_turn
from ..record.pages import stored_url
from ..record.shapes import MAX_SOURCES, Record
from ..record.subagents import LateSubagents
from ..record.text import strings_in
from .directive import directive_of, without_directives
from .evidence import Earlier, Turn
from .history import texts_of
from .turns import TurnIds, Turns

log = logging.getLogger("search_sources")

_by_home: dict[Path, Turns] = {}


class Recorder:
    """Each public method is the hook or middleware of that name."""

    def __init__(self, ctx: object) -> None:
        self._ctx = ctx
        self._told_to_set_up: set[Path] = set()

    def pre_llm_call(self, **event: object) -> None:
        platform = _text(event, "platform")
        message = "\n".join(texts_of(event.get("user_message")))
        turns = _turns(event)
        with turns.lock:
            turn = turns.begin(_ids(event), platform)
            turn.chat = chat_of_turn(platform)
            turn.message = message
            turn.history = event.get("conversation_history")
            turn.evidence.add(turns.take_reported(turn.session_id, message))

    def llm_request(self, **event: object) -> None:
        """Changes nothing. No hook shows the system prompt, whose links the model may repeat."""
        turns = _turns(event)
        with turns.lock:
            if turn := turns.find(_ids(event)):
                turn.request = event.get("request")

    def post_tool_call(self, **event: object) -> None:
        # Only now: its patterns are slow to compile, and a one-shot run may call no tool.
        from ..capture import opened_in_browser, outcome_of, secrets_sent

        turns = _turns(event)
        with turns.lock:
            turn = turns.of_call(_ids(event))
        if turn is None:
            return
        call = Call(
            name=_text(event, "tool_name"),
            args=event.get("args"),
            result=event.get("result"),
            succeeded=event.get("status") in ("ok", None, ""),
        )
        evidence = turn.evidence
        evidence.calls.append(call)
        outcome = outcome_of(call, turn.settings)
        if outcome is None:
            evidence.retrievals.extend(opened_in_browser(call))
            return
        sent = secrets_sent(call.args)
        with turns.lock:
            evidence.pages.add(outcome.pages)
            evidence.retrievals += outcome.retrievals
            evidence.secrets |= sent
            evidence.used_web = True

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

    def on_session_delete(self, **event: object) -> None:
        """Hermes also reports archiving and its own clean-ups, which nobody asked for."""
        if event.get("reason") != "delete":
            return
        from .. import store

        ids = {*strings_in([event.get("session_id"), event.get("deleted_ids")])} - {""}
        with using_home(_home_of(_text(event, "profile"))):
            if settings.load().values.forget_deleted_chats:
                store.forget_sessions(ids)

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
            earlier = turns.earlier(turn.session_id)
            turns.end(turn)
        if turn.is_subagent or platform == "subagent":
            return reply
        if platform == "desktop":
            self._check_bridge()
        has_notes = gets_notes(platform, turn.settings.link_notes)
        reply = without_note(reply) if has_notes else reply
        record = _record_of(turn, earlier, reply)
        if record is None:
            return reply
        is_saved = self._save(record, turn, platform)
        if is_saved and platform == "desktop" and windows.open_windows():
            return _with_paragraph(reply, directive_of(record))
        note = note_on(record, reply) if has_notes else ""
        return _with_paragraph(reply, note) if note else reply

    def _save(self, record: Record, turn: Turn, platform: str) -> bool:
        from .. import store
        from ..record.building import with_post_sentences, without_chat_text

        keeps_text = turn.settings.keep_chat_text
        record = with_post_sentences(record) if keeps_text else without_chat_text(record)
        try:
            store.save(record, turn.chat or chat_of_turn(platform), turn.settings.max_turns)
        except StoreError as error:
            log.warning("This turn's sources were not recorded. %s", error)
            return False
        emit_event(self._ctx, PLUGIN_ID, "turn.recorded", {"record": record}, turn.session_id)
        return True

    def _check_bridge(self) -> None:
        home = hermes_home()
        # A window's ping shows that the routes answer, perhaps through another profile's bridge.
        if not (home in self._told_to_set_up or layout.has_bridge() or windows.open_windows()):
            self._told_to_set_up.add(home)
            log.warning(
                "Desktop cannot show sources yet. Run `hermes search-sources setup`, "
                "then restart Desktop."
            )


def _record_of(turn: Turn, earlier: Earlier, reply: str) -> Record | None:
    evidence = turn.evidence
    if not (evidence.pages.by_key or turn.settings.record_without_pages):
        return None
    links = _links_in(reply)
    if not (evidence.retrievals or any(not url.is_private for url in links)):
        return None
    # Only now: most turns have neither pages nor links, and the store and words are slow to load.
    from .accounting import record_of

    return record_of(turn, earlier, reply, links)


def _links_in(reply: str) -> list[WebUrl]:
    urls = list(dict.fromkeys(link.url for link in find_links(reply, www=True)))
    return [*filter(None, map(stored_url, urls[:MAX_SOURCES]))]


def _with_paragraph(reply: str, paragraph: str) -> str:
    """Only appends, since Desktop drops a rewrite that does not extend what it streamed."""
    if fence := closing_fence(reply):
        reply += fence if reply.endswith("\n") else f"\n{fence}"
    return f"{reply}\n\n{paragraph}"


def _home_of(profile: str) -> Path:
    with suppress(ArgumentError):  # Hermes calls a home outside its profiles "custom"
        return profile_home(profile)
    return hermes_home()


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
