"""Prompts, skills and saved calls depend on each tool's released schema, pinned in schemas/.

A new optional argument or value may be added there. Nothing may be removed or narrowed.
"""

import json
from pathlib import Path

import pytest

from release.packages import plugins

PINS = Path(__file__).with_name("schemas")
SHIPPED = {
    plugin.module: file
    for plugin in plugins().values()
    if (file := plugin.source / "tool_schema.json").exists()
}


def without_wording(schema):
    if isinstance(schema, list):
        return [without_wording(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        name: without_wording(value)
        for name, value in schema.items()
        if not (name == "description" and isinstance(value, str))
    }


def is_kept(pinned, shipped, name=""):
    """A later schema may have more arguments and more choices, and nothing else that differs."""
    if name == "enum":
        return set(pinned) <= set(shipped)
    if not isinstance(pinned, dict):
        return pinned == shipped
    has_names = (
        pinned.keys() <= shipped.keys() if name == "properties" else pinned.keys() == shipped.keys()
    )
    return has_names and all(is_kept(value, shipped[key], key) for key, value in pinned.items())


@pytest.mark.parametrize("tool", sorted({*SHIPPED, *(pin.stem for pin in PINS.glob("*.json"))}))
def test_a_tool_keeps_its_released_schema(tool):
    pinned = json.loads((PINS / f"{tool}.json").read_bytes())
    assert is_kept(pinned, without_wording(json.loads(SHIPPED[tool].read_bytes())))
