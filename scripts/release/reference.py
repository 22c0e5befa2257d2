"""Generate docs/reference.md and each tool_schema.json: `python -m release.reference [--check]`."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .packages import ROOT, Package, ReleaseError, plugins

COMMAND = "scripts/test -s reference"

_SECTIONS = {"grok-x-search": "grok_x_search"}
"""Where a plugin's settings are in config.yaml, if not under `plugins.<id>`."""
_REGISTRATIONS = {
    "tools": ("Tool", "`{}`"),
    "commands": ("Command", "`{0}`, or `hermes {0}`"),
    "slash_commands": ("In chat", "`/{}`"),
    "secrets": ("Credential, in `.env`", "`{}`"),
    "hooks": ("Hooks", "`{}`"),
    "middleware": ("Middleware", "`{}`"),
}
_HEAD = f"""\
# Reference

<!-- Generated from the pydantic models by `{COMMAND}`. Edit those. -->

Settings go in Hermes's `config.yaml`. Newer Hermes also has a settings form for plugin
directories; what it saves, under `plugins.entries.<id>.settings`, comes first.
"""


def generated_files(root: Path = ROOT) -> dict[Path, str]:
    files, page = {}, [_HEAD]
    for plugin in plugins(root).values():
        description = plugin.describe()
        page += _plugin_sections(plugin, description)
        if schema := description["schema"]:
            text = json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
            files[plugin.source / "tool_schema.json"] = text
    return files | {root / "docs" / "reference.md": "\n".join(page)}


def stale_files(root: Path = ROOT) -> dict[Path, str]:
    return {
        file: text
        for file, text in generated_files(root).items()
        if not file.exists() or file.read_text(encoding="utf-8") != text
    }


def _plugin_sections(plugin: Package, description: dict[str, Any]) -> Iterator[str]:
    yield f"## {plugin.name}\n"
    yield "".join(
        f"- {label}: {', '.join(map(form.format, description[kind]))}\n"
        for kind, (label, form) in _REGISTRATIONS.items()
        if description[kind]
    )
    yield f"### Settings under `{_SECTIONS.get(plugin.name, f'plugins.{plugin.name}')}`\n"
    yield _table("Setting", description["settings"])
    if schema := description["schema"]:
        yield f"### Arguments of `{schema['name']}`\n"
        yield "The model is told:\n"
        yield "".join(f"> {line}".rstrip() + "\n" for line in schema["description"].split("\n"))
        yield _table("Argument", description["arguments"], schema["parameters"].get("required", ()))


def _table(heading: str, fields: dict[str, Any], required: Iterable[str] = ()) -> str:
    rows = [[heading, "Accepts", "Default", "Meaning"], ["---"] * 4]
    for name, field in fields.items():
        if not field.get("description"):
            raise ReleaseError(f"The {heading.lower()} {name} has no description.")
        default = "required" if name in required else _shown(field.get("default"))
        rows.append([f"`{name}`", field["accepts"], default, field["description"]])
    return "".join(f"| {' | '.join(map(_cell, row))} |\n" for row in rows)


def _shown(default: object) -> str:
    if default is None:
        return "unset"
    return f"`{default if default and isinstance(default, str) else json.dumps(default)}`"


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def main() -> None:
    parser = argparse.ArgumentParser(description="Generate the references from the models.")
    parser.add_argument("--check", action="store_true", help="fail if any is out of date")
    check = parser.parse_args().check
    try:
        stale = stale_files()
    except ReleaseError as error:
        sys.exit(str(error))
    if check and stale:
        names = ", ".join(file.relative_to(ROOT).as_posix() for file in stale)
        sys.exit(f"Out of date: {names}. Run `{COMMAND}`.")
    for file, text in stale.items():
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, encoding="utf-8", newline="\n")
        print(f"Wrote {file.relative_to(ROOT).as_posix()}")


if __name__ == "__main__":
    main()
