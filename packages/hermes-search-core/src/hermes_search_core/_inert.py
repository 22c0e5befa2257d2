"""Show outside text in a chat, where it must not link, ping anyone or attach a file."""

import re

from ._text import printable

# Hermes's gateway acts on these even inside code: it sends files, pictures and voice notes.
_ACTIVE_IN_CODE = re.compile(r"(?<=MEDIA):|(?<=!)\[|\[(?=\[\w+\]\])|<(?=img\s)", re.I)
_ACTIVE = re.compile(r"[\[\]<>`*@]|:(?=[/\\:])|(?<=MEDIA):|(?<![\w/])/(?=\S)|(?<=www)\.", re.I)
_FULL_WIDTH = 0xFEE0


def inert_text(text: str, *, as_code: bool = False) -> str:
    """One line, with its active characters in full width, since no escape works in every app.

    `as_code` puts it between backticks instead, so that a command or path can still be copied.
    """
    line = " ".join(printable(text).split())
    if as_code:
        return "`" + _ACTIVE_IN_CODE.sub(_widened, line.replace("`", "'")) + "`" if line else ""
    return _ACTIVE.sub(_widened, line)


def _widened(found: re.Match[str]) -> str:
    return chr(ord(found[0]) + _FULL_WIDTH)
