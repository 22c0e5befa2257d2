"""Print what an interpreter has, as JSON. Runs in that interpreter, and imports none of it."""

import json
import os
import re
import sys
import sysconfig
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path


def _name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def _folder(module: str) -> Path | None:
    spec = find_spec(module)
    return Path(spec.origin).parent if spec and spec.origin else None


def _pins(installed: dict[str, metadata.Distribution]) -> dict[str, str]:
    """The versions of Hermes and of all that it stands on, extras included."""
    waiting = [
        name
        for name, distribution in installed.items()
        if distribution.entry_points.select(group="console_scripts", name="hermes")
    ] or [name for name, distribution in installed.items() if not _is_ours(distribution)]
    pins = {}
    while waiting:
        name = waiting.pop()
        if name in installed and name not in pins:
            pins[name] = installed[name].version
            waiting += map(_name, installed[name].requires or [])
    return pins


def _is_ours(distribution: metadata.Distribution) -> bool:
    return "hermes-search-core" in map(_name, [distribution.name, *(distribution.requires or [])])


def _pip_wheel() -> str:
    """The pip that `venv` would install. It also runs straight from its wheel."""
    folder = _folder("ensurepip")
    wheels = [*(folder.glob("_bundled/pip-*.whl") if folder else ())]
    wheels += Path(sysconfig.get_config_var("WHEEL_PKG_DIR") or os.devnull).glob("pip-*.whl")
    return str(wheels[0]) if wheels else ""


def main() -> None:
    installed = {_name(d.name): d for d in metadata.distributions() if "Name" in d.metadata}
    hermes = _folder("hermes_cli")
    belongs_to_system = (
        sys.prefix == sys.base_prefix
        and Path(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED").exists()
    )
    facts = {
        "has_hermes": hermes is not None,
        "has_package_manager": bool(hermes and (hermes.parent / "pm/environments.py").exists()),
        "has_pydantic": _folder("pydantic") is not None,
        "has_pip": _folder("pip") is not None,
        "pip_wheel": _pip_wheel(),
        "is_writable": os.access(sysconfig.get_path("purelib"), os.W_OK) and not belongs_to_system,
        "pins": _pins(installed),
        "ours": [name for name, distribution in installed.items() if _is_ours(distribution)],
        "entry_points": {
            entry.name: name
            for name, distribution in installed.items()
            for entry in distribution.entry_points.select(group="hermes_agent.plugins")
        },
    }
    print(json.dumps(facts))


if __name__ == "__main__":
    main()
