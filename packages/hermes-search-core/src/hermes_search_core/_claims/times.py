"""Read times of day however they are written: 5 pm, 17:00, 17h and 17 Uhr."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_HOUR = r"(?:2[0-4]|[01]?[0-9])"
_CLOCK_WORD = r" ?(?:[ap]\.m\.|(?:[ap]\.?m|uhr|o.clock)(?![a-z])|[点时時])"
_TIME = re.compile(
    rf"(?=[0-9])(?<![0-9.$])(?<![0-9]:)(?P<hour>{_HOUR})(?:"
    rf"(?:[:h点时時]|\.(?=[0-9]{{2}}{_CLOCK_WORD}))(?P<minute>[0-5][0-9])(?::[0-5][0-9])?(?![0-9])"
    rf"(?:{_CLOCK_WORD})?|{_CLOCK_WORD}|h(?![a-z0-9])"
    rf"|(?= ?(?:-|to|bis) ?{_HOUR}(?:[:.][0-9]{{2}})?{_CLOCK_WORD}))"  # the 1 of "1-5 pm"
    r"|\b(?:noon|midday|midnight)\b"
)


class Time(NamedTuple):
    start: int
    end: int
    on_dial: tuple[int, int]
    """Hour and minute on a 12-hour dial, since "5:00" may be morning or afternoon."""


def times_in(folded: str) -> Iterator[Time]:
    for found in _TIME.finditer(folded):
        yield Time(*found.span(), (int(found["hour"] or 0) % 12, int(found["minute"] or 0)))
