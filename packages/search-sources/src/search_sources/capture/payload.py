"""Find the data in a tool's text."""

import ast
import json
import re
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from .limits import MAX_STEPS

MAX_DEPTH = 100
MAX_RESULT_CHARS = 10_000_000

_decode = json.JSONDecoder(strict=False).raw_decode
# Patterns that scan whole results start with a newline, which is ten times as fast as `^`.
_JSON_START = re.compile(r'\n(?:[A-Za-z ]{1,30}+: )?[ \t]*+(?=\{\s*+"|\[\s*+["{\[])')
_CUT_JSON = re.compile(r"[\[\s]*+\{")
_FLAT_OBJECT = re.compile(r'\{\s*+"[^{}]*+\}')
_HTML = re.compile(
    r"\s*+(?:<\?xml[^>]*>\s*+)?<(?:!doctype|!--|(?:html|head|body|div|meta|title|script|style|p|a"
    r"|ul|ol|li|h[1-6]|main|section|article|header|nav|span|table)[\s>])",
    re.I,
)
_MAX_FAILED_PARSES = 20
_MAX_LITERAL_CHARS = 200_000


class Found(NamedTuple):
    """A page in a tool's own words."""

    url: str
    title: str = ""
    snippet: str = ""
    alias: str = ""
    raw: object = None
    """The object or the lines that these were read from, with whatever else they hold."""
    whole: object = None
    """The whole result, if it is about this page alone."""


class TooDeepError(Exception):
    """A result is nested past MAX_DEPTH."""


def data_in(text: str, among_prose: bool = False) -> list[Any] | None:
    """The values of JSON, JSON Lines or a Python literal. None if the text is mostly prose.

    With `among_prose`, it is enough that the data holds most of the text's addresses.
    """
    text = text.removeprefix("\ufeff").strip()
    if text.startswith('"') and text.endswith('"'):
        with suppress(ValueError):
            return [json.loads(text)]
    if text in ("{}", "[]", "null"):
        return [None]
    if text.startswith(("{'", "[{'")) and len(text) < _MAX_LITERAL_CHARS:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return [ast.literal_eval(text)]
    if '"' not in text and not text.startswith("[["):
        return None
    lines = f"\n{text}"
    values: list[Any] = []
    position = covered = addresses = failures = 0
    while failures < _MAX_FAILED_PARSES and (start := _JSON_START.search(lines, position)):
        try:
            value, position = _decode(lines, start.end())
        except RecursionError:
            raise TooDeepError from None
        except ValueError:
            if start.end() == 1 and "\n{" not in text and _CUT_JSON.match(text):
                return _rows_that_survived(text)
            position, failures = start.end() + 1, failures + 1
        else:
            values.append(value)
            if len(values) > MAX_STEPS:
                return values
            covered += position - start.end()
            addresses += lines.count("://", start.end(), position)
    is_data = (
        covered * 2 > len(text)
        or (values and text.startswith(("{", "[{", "[\n")))
        or (among_prose and addresses * 2 > text.count("://"))
    )
    return values if is_data else None


def is_html(text: str) -> bool:
    return _HTML.match(text) is not None


def _rows_that_survived(text: str) -> list[Any]:
    """The whole, titled rows of JSON that was cut short."""
    rows = []
    for found in islice(_FLAT_OBJECT.finditer(text), MAX_STEPS):
        with suppress(ValueError, RecursionError):
            if "title" in (row := _decode(found[0])[0]):
                rows.append(row)
    return rows
