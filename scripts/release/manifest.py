"""A bundle's plugin.yaml."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .packages import Package

MARK = "# Built from hermes-search"
"""Tells our bundles from the earlier plugins' directories, which can have the same names."""


def is_bundle(folder: Path) -> bool:
    manifest = folder / "plugin.yaml"
    return manifest.is_file() and manifest.read_bytes().startswith(MARK.encode())


def manifest_text(plugin: Package, description: dict[str, Any]) -> str:
    # No manifest_version: the installer of Hermes 0.19.0 refuses 2, and the fields work without.
    fields = {
        "name": plugin.name,
        "version": plugin.version,
        "description": plugin.project["description"],
        "license": plugin.project["license"],
        "kind": "standalone",
        "provides_tools": description["tools"],
        "provides_hooks": description["hooks"],
        "provides_middleware": description["middleware"],
        "requires_env": [{"name": name, "secret": True} for name in description["secrets"]],
        "python_dependencies": plugin.third_party,
        "config_schema": {name: _form_field(f) for name, f in description["settings"].items()},
    }
    head = f"{MARK}, with a private copy of {plugin.core.name} {plugin.core.version}."
    return "\n".join([head, *_yaml_lines(fields), ""])


def read_field(folder: Path, name: str) -> Any:
    """A top-level value or list from a plugin.yaml that `manifest_text` wrote."""
    text = (folder / "plugin.yaml").read_text(encoding="utf-8")
    rest, *following = text.partition(f"\n{name}:")[2].split("\n")
    if rest.strip():
        return json.loads(rest)
    items = []
    for line in following:
        if not line.startswith("  - "):
            break
        items.append(json.loads(line.removeprefix("  - ")))
    return items


def _form_field(schema: dict[str, Any]) -> dict[str, Any]:
    """A setting as Desktop's form takes it. The form has one type for a field, so the first."""
    first = schema.get("anyOf", [schema])[0]
    field = {
        "type": first.get("type", "string"),
        "description": schema["description"],
        "choices": first.get("enum"),
        "default": schema["default"],
    }
    return {name: value for name, value in field.items() if value is not None}


def _yaml_lines(mapping: dict[str, Any], indent: str = "") -> Iterator[str]:
    """Values are written as JSON, which YAML 1.1 and 1.2 read alike: "off" stays a word."""
    for name, value in mapping.items():
        if value and isinstance(value, dict):
            yield f"{indent}{name}:"
            yield from _yaml_lines(value, indent + "  ")
        elif value and isinstance(value, list):
            yield f"{indent}{name}:"
            yield from (f"{indent}  - {json.dumps(item, ensure_ascii=False)}" for item in value)
        else:
            yield f"{indent}{name}: {json.dumps(value, ensure_ascii=False)}"
