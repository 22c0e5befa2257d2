"""The line in a reply that Desktop draws as the capsule."""

import re
from bisect import bisect_right

from hermes_search_core import code_spans

from ..record.shapes import Record

_NAME = "::search-sources"
_DIRECTIVE = re.compile(rf"{_NAME}\{{[^{{}}\n]{{0,1024}}\}}|^{_NAME}(?=[ \t]*\r?$)", re.M)
_REST_OF_LINE = re.compile(r"[ \t]*+(?:\r?\n|\Z)")
_MAX_PASSES = 5
_BLANK_LINE = re.compile(r"[ \t]*+\r?\n")


def directive_of(record: Record) -> str:
    counts = f'n="{record["total"]}" c="{record["cited"]}"'
    if record["unretrieved"]:
        counts += f' u="{len(record["unretrieved"])}"'
    if record["attention"] > len(record["unretrieved"]):
        counts += f' a="{record["attention"]}"'
    return f'{_NAME}{{id="{record["id"]}" {counts}}}'


def without_directives(reply: str) -> str:
    """Remove the copies that a model wrote, with the room that they took. Code is left alone."""
    # Removing one can join the text around it into another.
    for _ in range(_MAX_PASSES):
        if _NAME not in reply or (shorter := _remove_once(reply)) == reply:
            break
        reply = shorter
    return reply


def _remove_once(reply: str) -> str:
    code = [edge for span in code_spans(reply) for edge in span]
    kept: list[str] = []
    position = 0
    for found in _DIRECTIVE.finditer(reply):
        if bisect_right(code, found.start()) % 2:
            continue
        gap = reply[position : found.start()]
        if before := gap.rstrip(" \t"):
            kept.append(before)
        position = found.end()
        starts_line = not kept or kept[-1].endswith("\n")
        if rest := _REST_OF_LINE.match(reply, position):
            if starts_line:
                position = rest.end()
                starts_paragraph = not kept or kept[-1].endswith(("\n\n", "\n\r\n"))
                if starts_paragraph and (blank := _BLANK_LINE.match(reply, position)):
                    position = blank.end()
        elif starts_line:
            position += reply[position] == " "
        elif reply[position].isalnum() and gap != before:
            kept.append(" ")
    if not position:
        return reply
    tail = reply[position:]
    return "".join(kept) + tail if tail.strip() else "".join(kept).rstrip("\r\n")
