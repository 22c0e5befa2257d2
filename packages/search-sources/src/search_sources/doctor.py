"""Say why no capsule shows."""

from collections.abc import Iterator
from importlib.util import find_spec
from typing import Literal, NamedTuple

from hermes_search_core import StoreError, data_dir, plugin_enabled

from . import PLUGIN_ID, __version__, layout, settings, windows

_SET_UP = "Run `hermes search-sources setup`, then restart Desktop."


class Finding(NamedTuple):
    level: Literal["ok", "note", "problem"]
    text: str


def findings() -> Iterator[Finding]:
    yield from _backend()
    yield from _desktop()
    yield from _records()


def missing_dependency() -> str | None:
    """Hermes 0.19.0 installs a plugin directory without what it depends on."""
    if find_spec("sqlite_utils") is not None:
        return None
    advice = "Install sqlite-utils>=4,<5 in Hermes's environment."
    return f"sqlite-utils is not installed, so no turn is recorded. {advice}"


def _backend() -> Iterator[Finding]:
    if plugin_enabled(PLUGIN_ID):
        yield Finding("ok", f"search-sources {__version__} is enabled.")
    else:
        advice = f"Run `hermes plugins enable {PLUGIN_ID}`."
        yield Finding("problem", f"The plugin is not enabled in this profile. {advice}")
    if not layout.bundle() and find_spec("hermes_cli") is None:
        why = "Hermes loads only what is installed in its own environment."
        yield Finding("note", f"This Python has no Hermes. {why}")
    earlier = layout.earlier_plugins()
    for folder in earlier:
        # Hermes may have loaded that one, and then lacks our command.
        advice = _SET_UP.replace("hermes ", "")
        yield Finding("problem", f"The earlier plugin in {folder} shadows this one. {advice}")
    if not layout.has_bridge():
        advice = "Install the plugin directory again." if layout.bundle() else _SET_UP
        yield Finding("problem", f"The dashboard bridge is missing, so no route answers. {advice}")
    elif not earlier:
        yield Finding("ok", "The dashboard bridge is in place.")
    for warning in settings.load().warnings:
        yield Finding("note", warning)
    for other in layout.plugin_directories():
        rewrites = "transform_llm_output" in other.manifest and other.name != PLUGIN_ID
        if rewrites and plugin_enabled(other.name):
            why = "Only the first rewrite applies, so a reply that it edits may get no capsule."
            yield Finding("note", f"The plugin {other.name} also rewrites replies. {why}")


def _desktop() -> Iterator[Finding]:
    installed, shipped = layout.desktop_file(), layout.shipped_desktop_file()
    versions = set(windows.open_windows().values())
    if not installed.is_file():
        if not versions:  # else Desktop runs on another machine, and has its file there
            yield Finding("problem", f"The Desktop file {installed} is missing. {_SET_UP}")
    elif shipped.is_file() and installed.read_bytes() != shipped.read_bytes():
        yield Finding("problem", f"The Desktop file {installed} is not this version's. {_SET_UP}")
    else:
        yield Finding("ok", "The Desktop file is in place.")
    if not versions:
        yield Finding(
            "problem",
            "No Desktop window has pinged this profile in the last 15 minutes. Start or restart "
            "Desktop, and turn the plugin on under Capabilities > Plugins.",
        )
    elif others := versions - {__version__, ""}:
        running = ", ".join(sorted(others))
        yield Finding("problem", f"A Desktop window runs version {running}. {_SET_UP}")
    else:
        yield Finding("ok", "A Desktop window is open.")


def _records() -> Iterator[Finding]:
    if missing := missing_dependency():
        yield Finding("problem", missing)
        return
    from . import store

    try:
        count = store.count()
    except StoreError as error:
        yield Finding("problem", error.message)
        return
    if count:
        yield Finding("ok", f"Turns recorded: {count:,}.")
    else:
        why = "Only a turn that searched or fetched gets a capsule."
        yield Finding("note", f"No turn has been recorded yet. {why}")
    for path in sorted(data_dir(PLUGIN_ID).glob("*.corrupt-*")):
        if not path.name.endswith(("-wal", "-shm")):
            yield Finding("note", f"A corrupt database was set aside as {path}.")
