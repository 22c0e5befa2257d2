"""What a tool call did, and whether it worked. Other assistants' tool names are known too."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from pydantic_core import from_json

from hermes_search_core import unwrap_tool_result, valid_unicode

from ..values import Action, Call

RECALL_TOOLS = ("snow_search", "session_search")
"""Their calls and results only repeat the history, forgotten and private parts included."""

_ACTIONS: dict[Action, re.Pattern[str]] = {
    "command": re.compile(r"terminal|bash|shell|exec|python|^run"),
    "page": re.compile(r"web|browser|fetch|scrape|crawl|x_search|tavily|brave|exa_"),
    "write": re.compile(r"(?:write|edit|create)_?(?:file|$)|patch|str_replace"),
    "read": re.compile(r"read_?(?:file|$)|search_files|^(?:grep|glob|ls)$"),
}
_SUBJECTS = ("command", "cmd", "code", "path", "file_path", "url", "urls", "query", "pattern")
# A result's text is under these names, which say nothing themselves.
_UNNAMED = frozenset(
    "output content text result results data web error old_string new_string diff patch input "  # noqa: SIM905
    "title url description".split()
)
_PATCHED_FILE = re.compile(r"^\*\*\* (?:Update|Add|Delete) File: (.+)", re.MULTILINE)
_FAILED = re.compile(
    rb'"(?<!\\")(?:exit_code": ?-?[1-9]|error": ?(?:true|"[^"]|\{)|success": ?false'
    rb'|status": ?"(?:error|failed|timeout))'
)
_BARE_FAILURE = re.compile(rb"(?:Error|Traceback)\b")
_FETCHED = re.compile(rb'"(?<!\\")(?:content": ?"[^"]|error": ?null)')
EDGE_BYTES = 600
"""A result says how it went at its start or at its end. Hermes's warning fills half the start."""
_PREVIEW = re.compile(
    r"<persisted-output>\n.*\n(.*)\n(?:.*\n)+?Preview \(.*\n((?s:.*?))(?:\n\.\.\.)?\n</persisted-"
)
_PAGE_HEADING = re.compile(
    r"^(?:(?:[Tt]itle:|#|\d+\.) (.*)\n)? *(?:URL:|url:|Contents of) (https?://\S+?):?$", re.M
)


@lru_cache(maxsize=256)
def action_of(tool: str) -> Action:
    return next((action for action, name in _ACTIONS.items() if name.search(tool.lower())), "other")


def calls_in(stored: bytes) -> list[Call]:
    listed = parsed(stored.decode(errors="replace"))
    if not isinstance(listed, list):
        return []
    return [call for each in listed if isinstance(each, dict) and (call := _call(each)).tool]


def _call(stored: dict[str, object]) -> Call:
    function = stored.get("function")
    tool, arguments = _named(function if isinstance(function, dict) else stored)
    if tool == "tool_call" and isinstance(arguments, dict) and "name" in arguments:  # deferred
        tool, arguments = _named(arguments)
    rest = dict(arguments) if isinstance(arguments, dict) else {"input": arguments}
    action, subject = action_of(tool), ""
    if name := next((name for name in _SUBJECTS if rest.get(name)), None):
        value = rest.pop(name)
        subject = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    lines = list(_lines(rest, ""))
    if action == "write" and not subject:
        subject = " ".join(_PATCHED_FILE.findall("\n".join(lines)))
    # What the common tools are called says nothing that their arguments do not.
    head = [tool] * (action == "other" or not subject) + [subject] * bool(subject)
    text = valid_unicode("\n".join(head + lines))
    return Call(str(stored.get("id") or ""), tool, action, valid_unicode(subject), text)


def _named(function: dict[str, object]) -> tuple[str, object]:
    arguments = function.get("arguments")
    if isinstance(arguments, str):
        arguments = decoded_or_same(arguments)
    return valid_unicode(str(function.get("name") or "")), arguments


def has_failed(start: bytes, end: bytes) -> bool:
    if b'"results": [' in start and _FETCHED.search(start + end):
        return False  # one page of several is enough
    if b'not an error)"' in end:  # as Hermes explains the status of a grep without matches
        return False
    return bool(_FAILED.search(start) or _FAILED.search(end) or _BARE_FAILURE.match(start))


def result_text(stored: str) -> str:
    """JSON as lines of `name: value`, without its escapes and its numbers and flags."""
    return valid_unicode("\n".join(_lines(_payload(stored), "")))


def _payload(stored: str) -> object:
    text = unwrap_tool_result(stored)
    if not (oversized := _PREVIEW.match(text)):
        return _without_numbers(decoded_or_same(text))
    saved_to, preview = oversized.groups()
    try:
        return [_without_numbers(from_json(preview, allow_partial="trailing-strings")), saved_to]
    except ValueError:
        return [preview, saved_to]


def _without_numbers(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {name: item for name, item in value.items() if not isinstance(item, int | float)}


def pages_in(stored: str) -> Iterator[tuple[str, str, str]]:
    """The address, the title and the text of each page in a result."""
    waiting = [_payload(stored)]
    for value in map(decoded_or_same, waiting):
        if isinstance(value, str):
            _, *parts = _PAGE_HEADING.split(valid_unicode(value))
            for title, url, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
                yield url, (title or "").strip("* "), text.strip()
        elif isinstance(value, dict) and isinstance(
            url := value.get("url", value.get("link")), str
        ):
            rest = {n: item for n, item in value.items() if n not in ("url", "link", "title")}
            title, text = str(value.get("title") or ""), "\n".join(_lines(rest, ""))
            yield valid_unicode(url), valid_unicode(title), valid_unicode(text)
        elif isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value


def _lines(value: object, name: str, depth: int = 0) -> Iterator[str]:
    if depth > 50:
        yield json.dumps(value, ensure_ascii=False)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _lines(item, key, depth + 1)
    elif isinstance(value, list):
        for item in value:
            yield from _lines(item, name, depth + 1)
    elif name == "result" and (inner := decoded_or_same(value)) is not value:  # an MCP server's
        yield from _lines(inner, "", depth + 1)
    elif value not in (None, ""):
        yield f"{name}: {value}" if name and name not in _UNNAMED else str(value)


def decoded_or_same(value: object) -> object:
    """Hermes may append a note to a result, after its JSON."""
    if not (isinstance(value, str) and value.startswith(("{", "["))):
        return value
    try:
        inner, end = _DECODER.raw_decode(value)
    except (ValueError, RecursionError):
        return value
    return [inner, value[end:].strip()] if value[end:].strip() else inner


_DECODER = json.JSONDecoder()


def parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
