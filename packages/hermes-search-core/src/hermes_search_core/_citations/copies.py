"""Which page an agent has read when it fetched a reader's, an archive's or a raw copy."""

import re

_WRAPPER = re.compile(
    r"https?://(?:r\.jina\.ai|markdown\.new"
    r"|web\.archive\.org/web(?:/[0-9]{1,14}(?:[a-z]{2}_)?(?=/))?"
    r"|archive\.(?:ph|is|today)/(?:newest|latest|[0-9]{4,14}))/(?:https?:/{1,2})?"
)
_RAW_FILE = re.compile(
    r"https?://(?:raw\.githubusercontent\.com/([^/]++/[^/]++)|github\.com/([^/]++/[^/]++)/raw)"
    r"/(?:refs/(?:heads|tags)/)?([^/?#]++/[^?#]++)"
)
_README = re.compile(r"/readme(?:\.\w+)?$", re.I)
_MOST_WRAPPERS = 3


def originals_of(url: str) -> list[str]:
    """The addresses of the pages that show the same text. Empty unless `url` is a copy's."""
    originals: list[str] = []
    while len(originals) < _MOST_WRAPPERS and (wrapper := _WRAPPER.match(url)):
        url = f"https://{url[wrapper.end() :]}"
        originals.append(url)
    if raw := _RAW_FILE.match(url):
        repository, path = repository_of(url), raw[3]
        originals.append(f"{repository}/blob/{path}")
        # GitHub shows a README on its folder's page.
        if readme := _README.search(path):
            folder = path[: readme.start()]
            originals += [f"{repository}/tree/{folder}", *([] if "/" in folder else [repository])]
    return originals


def repository_of(url: str) -> str:
    """Empty unless `url` is that of a raw file on GitHub."""
    raw = _RAW_FILE.match(url)
    return f"https://github.com/{raw[1] or raw[2]}" if raw else ""
