"""See through the addresses by which search engines count clicks."""

import base64
import re
from urllib.parse import parse_qs, unquote

from ._urls import WebUrl, parse_url

# The site, its path, and the parameters that may hold the target.
_BY_PARAMETER = (
    (re.compile(r"(?:\w+\.)?duckduckgo\.com"), "/l", ("uddg",)),
    (re.compile(r"google\.(?:com?\.)?[a-z]{2,3}"), "/url", ("url", "q")),
    (re.compile(r"(?:\w+\.)?bing\.com"), "/ck/a", ("u",)),
    (re.compile(r"(?:\w+\.)?bing\.com"), "/news/apiclick.aspx", ("url",)),
    (re.compile(r"scholar\.google\.(?:com?\.)?[a-z]{2,3}"), "/scholar_url", ("url",)),
)
_PATHS = frozenset(path for _, path, _ in _BY_PARAMETER)
_YAHOO = re.compile(r"/RU=(https?(?::|%3a)[^/]+)/R[KS]=", re.I)


def redirect_target(text: object) -> str | None:
    """Where a search engine's redirect leads. None for any other address."""
    url = parse_url(text)
    target = parse_url(_written_target(url)) if url else None
    return str(target) if target else None


def _written_target(url: WebUrl) -> str | None:
    if url.host.endswith(".search.yahoo.com"):
        found = _YAHOO.search(url.path)
        return unquote(found[1]) if found else None
    path = url.path.rstrip("/")
    for site, redirecting, names in _BY_PARAMETER if path in _PATHS else ():
        if path == redirecting and site.fullmatch(url.domain):
            parameters = parse_qs(url.query)
            value = next((parameters[name][0] for name in names if name in parameters), "")
            return _from_base64(value[2:]) if value.startswith("a1") else value
    return None


def _from_base64(text: str) -> str | None:
    try:
        return base64.urlsafe_b64decode(text + "===").decode()
    except ValueError:
        return None
