"""Private keys in PEM form, also indented, quoted, numbered, or cut off at either end."""

from collections.abc import Iterator

from .patterns import Pattern, Span

_MARKER = Pattern(r"PRIVATE KEY(?: BLOCK)? ?-{3,5}")
_BEGIN = Pattern(r"BEGIN [A-Z0-9 ]*$")
_END = Pattern(r"-+ ?END [A-Z0-9 ]*$")
_HEADERS = r"(?:\s*+(?:\d+\|)?[A-Z][A-Za-z-]{2,12}: [^\n]{1,100}\n){0,4}"
_GAP = r"""(?:[\s"'`,>#.…-]|\+ |\d{1,6}[|:→\t]){1,80}+"""
_LINE = r"[\w+/=]{16,}+"
_LAST_LINES = (
    rf"""(?:[\w+/=]{{1,15}}(?:{_GAP}=\w{{4}})?(?={_GAP}END |\Z|\.\.\.|…|")|[\w+/]{{1,15}}==?)"""
)
_BODY = Pattern(
    rf"{_HEADERS}(?:{_GAP})?({_LINE}(?:{_GAP}{_LINE})*+(?:{_GAP}{_LAST_LINES})?"
    rf"|[\w+/=]{{4,15}}(?={_GAP}END ))"
)
_REVERSED_GAP = r"""(?:[\s"'`,>#]|[|:→]\d{1,6}){1,80}+"""
_REVERSED_BODY = Pattern(
    rf"(?:{_REVERSED_GAP})?((?:[\w+/=]{{1,15}}{_REVERSED_GAP})?[\w+/=]{{32,}}+"
    rf"(?:{_REVERSED_GAP}{_LINE})*+)"
)


def key_blocks(text: str) -> Iterator[Span]:
    previous = 0
    for marker in _MARKER.finditer(text):
        label = (text, max(previous, marker.start() - 40), marker.start())
        if _BEGIN.search(*label):
            if body := _BODY.match(text, marker.end()):
                yield body.span(1)
        elif (end := _END.search(*label)) and (
            body := _REVERSED_BODY.match(text[previous : end.start()][::-1])
        ):
            yield end.start() - body.end(1), end.start() - body.start(1)
        previous = marker.end()
