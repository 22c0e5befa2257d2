"""Read JSON of any size, one element at a time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

import ijson

from .conversations import Skipped

MAX_RECORD_CHARS = 64_000_000
"""For one conversation of an export, or one line of a log."""
MAX_DEPTH = 200

_CHUNK_CHARS = 1 << 18
# Half an emoji is valid JSON, and is left wherever a text was cut. It would stop ijson.
_SURROGATES = re.compile(r"\\(?:\\|u[dD](?:[89abAB]\w\w\\u[dD][c-fC-F]\w\w|([89a-fA-F]\w\w)))")
_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

Event = tuple[str, Any]


class BrokenJsonError(ValueError):
    """Nothing after this place can be read."""


def elements(text: IO[str]) -> Iterator[object]:
    """Those of an array, or the one object that the text is. `Skipped` for one past a limit."""
    builder, depth, top, size = ijson.ObjectBuilder(), 0, None, 0
    for events, chars in _batches(text):
        if (size := size + chars) > MAX_RECORD_CHARS and depth > (top or 0):
            builder = None
        for event, value in events:
            if top is None and (top := int(event == "start_array")):
                depth = 1
                continue
            if event in _STEPS:
                depth += _STEPS[event]
                if depth > MAX_DEPTH:
                    builder = None
                elif depth < top:
                    continue
            if builder:
                builder.event(event, value)
            if depth == top:
                yield builder.value if builder else Skipped("too_large")
                builder, size = ijson.ObjectBuilder(), 0


def leading_keys(text: IO[str], chars: int) -> Iterator[tuple[str, ...]]:
    """For each key near the start, the keys that lead to it and itself. Arrays add none."""
    path: list[str] = []
    with suppress(BrokenJsonError):
        for events, size in _batches(text):
            for event, value in events:
                if event == "start_map":
                    path.append("")
                elif event == "end_map":
                    path.pop()
                elif event == "map_key":
                    path[-1] = value
                    if len(path) <= MAX_DEPTH:
                        yield tuple(path)
            if (chars := chars - size) < 0:
                return


def _batches(text: IO[str]) -> Iterator[tuple[list[Event], int]]:
    """The events of each piece of the text, and its length."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events)
    try:
        for piece in _pieces(text):
            parser.send(_SURROGATES.sub(_mended, piece).encode())
            yield events, len(piece)
            events.clear()
        parser.close()
    except ijson.JSONError as error:
        yield events, 0
        raise BrokenJsonError("it is cut off or damaged") from error
    finally:
        with suppress(ijson.JSONError):  # the reader may have stopped in the middle
            parser.close()


def _pieces(text: IO[str]) -> Iterator[str]:
    """Each ends with a quotation mark if it can, so that no escape is cut in two."""
    rest = ""
    while chunk := text.read(max(_CHUNK_CHARS, len(rest) // 4)):
        piece, mark, rest = (rest + chunk).rpartition('"')
        if len(rest) > MAX_RECORD_CHARS:
            raise BrokenJsonError(f"one value has more than {MAX_RECORD_CHARS:,} characters")
        if mark:
            yield piece + mark
    if rest:
        yield rest


def _mended(escape: re.Match[str]) -> str:
    return r"\ufffd" if escape[1] else escape[0]
