"""The one module that imports Hermes. It detects features, and never patches the host.

Outside a Hermes process it reads the home's files instead: importing Hermes is slow, and
loading its config creates files.
"""

import contextvars
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import tzinfo
from pathlib import Path
from typing import Any

from . import _standalone
from ._callers import Caller
from ._errors import ArgumentError, ConfigurationError, StoreError

log = logging.getLogger("hermes_search_core")

_sender: contextvars.ContextVar[Caller | None] = contextvars.ContextVar("sender", default=None)
_chosen_home: contextvars.ContextVar[Path | None] = contextvars.ContextVar("home", default=None)


def _in_hermes() -> bool:
    return "hermes_constants" in sys.modules


def hermes_home() -> Path:
    """The active profile's home. It can differ from turn to turn, so never keep it."""
    if chosen := _chosen_home.get():
        return chosen
    if not _in_hermes():
        return _standalone.home()
    import hermes_constants

    home: Path = hermes_constants.get_hermes_home()
    return home


@contextmanager
def using_home(home: Path) -> Iterator[None]:
    """Within this, the home, config, settings and data folders are those of `home`."""
    with ExitStack() as stack:
        stack.callback(_chosen_home.reset, _chosen_home.set(home))
        if _in_hermes():
            import hermes_constants as host

            stack.callback(host.reset_hermes_home_override, host.set_hermes_home_override(home))
        yield


def profile_home(name: str) -> Path:
    """The home of the profile with this name. Raises ArgumentError if there is none."""
    home, name = hermes_home(), name.strip().lower()
    root = home.parent.parent if home.parent.name == "profiles" else home
    if name == "default":
        return root
    if not (_standalone.is_profile_name(name) and (root / "profiles" / name).is_dir()):
        raise ArgumentError("profile: there is no profile with this name.")
    return root / "profiles" / name


def hermes_config() -> Mapping[str, Any]:
    """The active profile's whole config. It is shared with Hermes: do not change it."""
    if not _in_hermes():
        return _standalone.config(hermes_home())
    import hermes_cli.config as host

    config: Mapping[str, Any] = getattr(host, "load_config_readonly", host.load_config)()
    return config


def hermes_timezone() -> tzinfo | None:
    """The time zone that Hermes is set to. None stands for the machine's, as in `datetime`."""
    # Not hermes_time, which keeps the first profile's zone for the whole process.
    name = os.environ.get("HERMES_TIMEZONE", "").strip() or hermes_config().get("timezone")
    if not isinstance(name, str) or not name.strip():
        return None
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name.strip())
    except (KeyError, ValueError, OSError):
        return None  # Hermes warns about the name itself, and does the same


def plugin_enabled(plugin_id: str) -> bool:
    plugins = hermes_config().get("plugins")

    def listed(key: str) -> bool:
        ids = plugins.get(key) if isinstance(plugins, Mapping) else None
        return isinstance(ids, list) and plugin_id in ids

    return listed("enabled") and not listed("disabled")


def has_hook(name: str) -> bool:
    """Whether this Hermes calls the hook. It logs a warning for any other that is registered."""
    hooks = getattr(sys.modules.get("hermes_cli.plugins"), "VALID_HOOKS", None)
    return hooks is None or name in hooks


def get_secret(name: str) -> str | None:
    """A credential of the active profile, and never of another. None if it is unset or blank."""
    if _in_hermes():
        from agent import secret_scope

        try:
            value = secret_scope.get_secret(name, None)
        except secret_scope.UnscopedSecretError:
            message = f"{name} cannot be read: Hermes serves several profiles and named none."
            raise ConfigurationError(message) from None
    else:
        value = _standalone.variable(hermes_home(), name)
    return (value or "").strip() or None


def data_dir(plugin_id: str, *, create: bool = True) -> Path:
    """`<home>/plugin-data/<id>`, private to the user. Raises StoreError if it cannot be made."""
    if not plugin_id or not plugin_id.replace("-", "").replace("_", "").isalnum():
        raise ValueError(f"{plugin_id!r} is not a plugin id")
    folder = hermes_home() / "plugin-data" / plugin_id
    if create:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if os.name == "posix" and folder.stat().st_mode & 0o077:
                folder.chmod(0o700)
        except OSError as error:
            message = f"The folder plugin-data/{plugin_id} cannot be made: {error.strerror}."
            raise StoreError(message) from error
    return folder


def start_thread(target: Callable[[], object], name: str) -> threading.Thread:
    """Run `target` in a daemon thread that keeps the caller's profile and secrets."""
    context = contextvars.copy_context()
    thread = threading.Thread(target=context.run, args=(target,), name=name, daemon=True)
    thread.start()
    return thread


def register_slash_command(
    ctx: Any, name: str, handler: Callable[..., object], description: str, args_hint: str = ""
) -> None:
    """`ctx.register_command`, for a lower-case name that is none of Hermes 0.19.0's own.

    To rule out such a clash, that version imports prompt_toolkit, which takes several times as
    long as loading our plugins. Only there is the entry written directly.
    """
    version = getattr(sys.modules.get("hermes_cli"), "__version__", None)
    entries = getattr(getattr(ctx, "_manager", None), "_plugin_commands", None)
    details = {"description": description, "args_hint": args_hint}
    if version == "0.19.0" and "hermes_cli.commands" not in sys.modules and entries is not None:
        entries[name] = {"handler": handler, "plugin": ctx.manifest.name, **details}
    else:
        ctx.register_command(name, handler, **details)


def is_interrupted() -> bool:
    """Whether the user has stopped the turn. Ask in the thread that Hermes called the tool in."""
    # If nothing has imported the module, nothing can have interrupted.
    signals = sys.modules.get("tools.interrupt")
    return bool(getattr(signals, "is_interrupted", bool)())


def session_variable(name: str) -> str:
    # If nothing has imported the module, nothing can have set its variables.
    context = sys.modules.get("gateway.session_context")
    return str(getattr(context, "get_session_env", os.getenv)(name, "") or "")


def current_caller() -> Caller:
    """Who the running turn belongs to, by the gateway's context. Without one, a local caller."""
    names = ("PLATFORM", "USER_ID", "CHAT_ID", "CHAT_TYPE", "THREAD_ID", "KEY")
    return Caller(*[session_variable(f"HERMES_SESSION_{name}") for name in names]).with_chat_type()


def remember_sender(event: object = None, **_: object) -> None:
    """A `pre_gateway_dispatch` hook. Register it, or `command_caller` cannot know the sender."""
    source = getattr(event, "source", None)
    platform = getattr(source, "platform", None)
    names = ("user_id", "chat_id", "chat_type", "thread_id")
    sender = Caller(
        str(getattr(platform, "value", platform) or ""),
        *(str(getattr(source, name, None) or "") for name in names),
    )
    _sender.set(sender if sender.platform else None)


def dispatched_sender() -> Caller | None:
    """Whose message the gateway is handling. A task that the message started inherits this."""
    return _sender.get()


def command_caller() -> Caller | None:
    """Who typed a slash command. None where a gateway's user might have: refuse the command."""
    caller = _sender.get() or current_caller()
    return None if not caller.platform and may_serve_strangers() else caller


def may_serve_strangers() -> bool:
    """Whether this process is a gateway, or a plugin host, which cannot tell whom it serves."""
    if os.environ.get("HERMES_PLUGIN_HOST_PROCESS") == "1":
        return True
    module = sys.modules.get("gateway.run")
    # The CLI imports that module too. Where we cannot tell, assume the stricter case.
    runner = getattr(module, "_gateway_runner_ref", lambda: module)
    return runner() is not None


def delivery_targets(job: Mapping[str, Any]) -> list[Caller] | None:
    """The chats that a cron job reports to. None if this Hermes cannot say."""
    try:
        from cron.scheduler import _resolve_delivery_targets
    except ImportError:
        return None
    return [
        Caller(str(target["platform"]).lower(), chat_id=str(target["chat_id"]))
        for target in _resolve_delivery_targets(job)
    ]


def emit_event(
    ctx: object, plugin_id: str, event: str, payload: dict[str, Any], session_id: str = ""
) -> bool:
    """Push `plugin.<id>.<event>` to Desktop if this Hermes can. True does not mean it arrived."""
    try:
        to_session = getattr(ctx, "emit_to_session", None)
        if session_id and to_session is not None and to_session(session_id, event, payload):
            return True
        # No other process has a window to tell. There the broadcast would import that module,
        # which sends all later output, the CLI's reply included, to standard error.
        if "tui_gateway.server" not in sys.modules:
            return False
        from hermes_cli.plugin_events import broadcast_plugin_event

        broadcast_plugin_event(plugin_id, event, payload)
    except ImportError:
        return False
    except Exception as error:
        log.warning("The event %s.%s was not sent: %s", plugin_id, event, type(error).__name__)
        return False
    return True
