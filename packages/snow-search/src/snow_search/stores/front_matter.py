"""Split a SKILL.md into its front matter and its body."""

import re
from typing import Any

from hermes_search_core import split_list

_FENCED = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_LINE = re.compile(r"^[ \t]*(name|description|tags|platforms)[ \t]*:[ \t]*(.+)$", re.MULTILINE)
_MAX_YAML_CHARS = 20_000


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Broken YAML is read line by line, as Hermes reads it, and stays part of the body."""
    fenced = _FENCED.match(text)
    if fenced and (fields := _parse(fenced[1])) is not None:
        return fields, text[fenced.end() :]
    if not text.lstrip().startswith("---"):
        return {}, text
    lines = _LINE.findall(fenced[1] if fenced else text[:_MAX_YAML_CHARS])
    return {name: value.strip().strip("\"'") for name, value in reversed(lines)}, text


def _parse(block: str) -> dict[str, Any] | None:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    if len(block) > _MAX_YAML_CHARS:
        return None
    try:
        fields = YAML(typ="base").load(block)  # every scalar stays text
    except (YAMLError, RecursionError, TypeError, ValueError):
        return None
    return fields if isinstance(fields, dict) else None


def words(value: object) -> list[str]:
    """A list, whether it was written as one or as text with commas."""
    value = split_list(value)
    if not isinstance(value, list):
        return []
    texts = (str(word).strip("\"' ") for word in value if isinstance(word, str | int))
    return [text for text in texts if text]
