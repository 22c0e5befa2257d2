"""The `snow_search` tool."""

import logging
from contextlib import nullcontext, suppress

from hermes_search_core import Caller, StoreError, parse_arguments, plugin_enabled, success

from .arguments import Arguments
from .call import BOTH_ENABLED, Call
from .history import in_a_hurry
from .names import EARLIER_PLUGIN_ID
from .reading_on import render_reading
from .result import render
from .search import search
from .settings import current_settings
from .status import reload, status

log = logging.getLogger("snow_search")

_WARM_UP_PATIENCE_SECONDS = 60


def handle(raw_arguments: object, session_id: str) -> str:
    """The result of one call. Raises SearchError."""
    arguments = parse_arguments(Arguments, raw_arguments)
    with in_a_hurry() if arguments.action == "status" else nullcontext():
        return respond(Call(session_id), arguments)


def respond(call: Call, arguments: Arguments) -> str:
    if arguments.action == "status":
        return success(status(call))
    if arguments.action == "reload":
        return success(reload(call))
    if arguments.action == "read":
        return render_reading(call, arguments)
    return render(search(call, arguments), arguments)


def warm_up() -> None:
    """Load what the first search will need, if the settings ask for that."""
    if plugin_enabled(EARLIER_PLUGIN_ID):
        log.warning("%s", BOTH_ENABLED)
    if current_settings().values.deep_search_load_mode != "startup":
        return
    call = Call(caller=Caller(), patience=_WARM_UP_PATIENCE_SECONDS)
    with suppress(StoreError):  # the first search reports it
        call.history.warm_up(call.uses_index, call.settings.session_max)
    status(call, call.patience)
