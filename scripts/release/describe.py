"""Print what a plugin registers, as JSON: `describe.py MODULE FOLDER...`.

It has a process and an empty home of its own, since `register` may start work in the background.
"""

import json
import os
import sys
from importlib import import_module
from typing import Any


class Recorder:
    """Stands in for Hermes's PluginContext."""

    def __init__(self) -> None:
        kinds = ("tools", "secrets", "hooks", "middleware", "slash_commands", "commands")
        self.seen: dict[str, list[Any]] = {kind: [] for kind in kinds}

    def register_tool(
        self, name: str, *_: object, requires_env: list[str] | None = None, **__: object
    ) -> None:
        self._note("tools", name)
        for variable in requires_env or []:
            self._note("secrets", variable)

    def register_hook(self, hook_name: str, callback: object) -> None:
        self._note("hooks", hook_name)

    def register_middleware(self, kind: str, callback: object) -> None:
        self._note("middleware", kind)

    def register_command(self, name: str, *_: object, **__: object) -> None:
        self._note("slash_commands", name)

    def register_cli_command(self, name: str, *_: object, **__: object) -> None:
        self._note("commands", name)

    def _note(self, kind: str, name: str) -> None:
        if name not in self.seen[kind]:
            self.seen[kind].append(name)


def describe(module: str) -> dict[str, Any]:
    from hermes_search_core import accepted_values, field_schemas

    def explained(fields: dict[str, Any]) -> dict[str, Any]:
        return {name: field | {"accepts": accepted_values(field)} for name, field in fields.items()}

    model = import_module(f"{module}.settings").Settings
    defaults = model().model_dump(mode="json")
    settings = {name: f | {"default": defaults[name]} for name, f in field_schemas(model).items()}
    recorder = Recorder()
    import_module(module).register(recorder)
    schema = import_module(f"{module}.arguments").schema() if recorder.seen["tools"] else None
    return recorder.seen | {
        "settings": explained(settings),
        "schema": schema,
        "arguments": explained(schema["parameters"]["properties"]) if schema else {},
    }


if __name__ == "__main__":
    sys.path[:0] = sys.argv[2:]
    print(json.dumps(describe(sys.argv[1])), flush=True)
    os._exit(0)
