"""The `snow_search` tool."""

import logging
from contextlib import nullcontext

from hermes_search_core import ArgumentError, parse_arguments, plugin_enabled, success

from ..arguments import Arguments
from ..chats.hermes.database import in_a_hurry
from ..names import BOTH_ENABLED, EARLIER_PLUGIN_ID
from ..recall import Recall
from ..settings import current_settings
from ..types import Answer, Ref
from .forgetting import render_forgotten
from .homes import current_recall
from .reading import render_reading
from .result import few_warnings, render

log = logging.getLogger("snow_search")

STATUS_PATIENCE_SECONDS = 0.5
_MESSAGES_READ = 20


def handle(raw_arguments: object, session_id: str) -> str:
    """The result of one call. Raises SearchError."""
    arguments = parse_arguments(Arguments, raw_arguments)
    with in_a_hurry() if arguments.action == "status" else nullcontext():
        return respond(current_recall().asked_by(session_id=session_id), arguments)


def respond(recall: Recall, arguments: Arguments) -> str:
    if arguments.action == "read":
        return render_reading(read(recall, arguments), arguments.query)
    if arguments.action == "search":
        return render(recall.search(arguments), arguments)
    if arguments.action == "forget":
        return render_forgotten(recall.forget(_named(arguments)), recall.now().tzinfo)
    if arguments.action == "reload":
        recall.reload()
    report = recall.status(
        patience=STATUS_PATIENCE_SECONDS if arguments.action == "status" else None
    )
    return success(report | {"warnings": few_warnings(report["warnings"])})


def _named(arguments: Arguments) -> Ref:
    if not (ref := arguments.message_id or arguments.session_id):
        raise ArgumentError(
            f"message_id: is needed to {arguments.action}, or a session_id. Every chat hit has one."
        )
    return ref


def read(recall: Recall, arguments: Arguments) -> Answer:
    return recall.read(
        _named(arguments),
        limit=arguments.named_limit or _MESSAGES_READ,
        roles=arguments.role_filter,
        reveal=arguments.reveal,
    )


def warm_up() -> None:
    """Load what the first search will need, if the settings ask for that."""
    if plugin_enabled(EARLIER_PLUGIN_ID):
        log.warning("%s", BOTH_ENABLED)
    settings = current_settings().values
    if settings.recall_before_turn:
        from .turn import recall_for_turn

        # A first search compiles patterns and starts a process, which a turn cannot wait for.
        recall_for_turn("", "What was the usual harbour address?", (), settings.timeout_seconds)
    if settings.deep_search_load_mode == "startup":
        current_recall().warm_up()
