"""The report of each plugin's `doctor` command."""

import json
import sys
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ._hermes import hermes_home, plugin_enabled
from ._text import printable

_COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}
_NAME_CHARS = 10


class Check(NamedTuple):
    name: str
    status: Literal["ok", "note", "problem"]
    message: str


def plugin_checks(plugin_id: str, version: str) -> list[Check]:
    """How every report begins: which home this is, and whether the plugin is on there."""
    home = hermes_home()
    if (home / "config.yaml").exists():
        place = Check("home", "ok", str(home))
    else:
        place = Check("home", "note", f"{home} has no config.yaml. HERMES_HOME names another home.")
    if plugin_enabled(plugin_id):
        return [place, Check("plugin", "ok", f"{plugin_id} {version} is enabled.")]
    advice = f"Run `hermes plugins enable {plugin_id}`."
    message = f"{plugin_id} {version} is not enabled in this profile. {advice}"
    return [place, Check("plugin", "problem", message)]


def report_checks(checks: Iterable[Check], *, as_json: bool = False) -> int:
    """Print each check as it comes. The exit status is 1 if any is a problem."""
    seen = []
    for check in checks:
        seen.append(check._replace(message=_for_this_profile(check.message)))
        if not as_json:
            _print(seen[-1])
    if as_json:
        print(json.dumps({"checks": [check._asdict() for check in seen]}, indent=2), flush=True)
    return int(any(check.status == "problem" for check in seen))


def _for_this_profile(message: str) -> str:
    """Its `hermes` commands name this profile, which need not be the active one."""
    home = hermes_home()
    if home.parent.name != "profiles":
        return message
    first, *commands = message.split("`hermes ")
    named = (each if each.startswith("-p ") else f"-p {home.name} {each}" for each in commands)
    return "`hermes ".join([first, *named])


def _print(check: Check) -> None:
    from rich.console import Console
    from rich.text import Text

    encoding = sys.stdout.encoding or "utf-8"
    line = Text.assemble(
        (f"{check.status:<9}", _COLOURS[check.status]),
        (f"{check.name:<{_NAME_CHARS}} ", "bold"),
        printable(check.message).encode(encoding, "replace").decode(encoding),
    )
    Console(soft_wrap=True).print(line)
