"""Point the READMEs' links at the repository: `python -m release.readmes ADDRESS`.

A package index and the bundles' repository have no docs/ for a relative link to reach. The release
workflow runs this in its own checkout, since only it knows the repository's address.
"""

import posixpath
import re
import sys
from pathlib import Path

from .packages import ROOT

_RELATIVE_LINK = re.compile(r"\]\((?![a-z]+:|#)([^()\s]+)\)")


def make_links_absolute(address: str, root: Path = ROOT) -> None:
    """`address` is where the repository's files are shown, such as `.../blob/<tag>`."""
    for file in root.glob("packages/*/*.md"):
        text = file.read_text(encoding="utf-8")
        folder = file.parent.relative_to(root).as_posix()
        file.write_text(_absolute(text, address, folder), encoding="utf-8", newline="\n")


def _absolute(text: str, address: str, folder: str) -> str:
    def link(found: re.Match[str]) -> str:
        path = posixpath.normpath(f"{folder}/{found[1]}")
        is_picture = path.endswith((".png", ".svg"))
        return f"]({address}/{path}{'?raw=true' * is_picture})"

    return _RELATIVE_LINK.sub(link, text)


if __name__ == "__main__":
    make_links_absolute(sys.argv[1])
