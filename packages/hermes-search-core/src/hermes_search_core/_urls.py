"""Read a URL as a browser does, and clean it without changing the page that it opens."""

import ipaddress
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

# The parser behind pydantic's AnyUrl, without the cost of importing pydantic itself.
from pydantic_core import Url

from ._text import valid_unicode

MAX_URL_CHARS = 32_768

_DEFAULT_PORTS = {"http": 80, "https": 443}
_PRIVATE_ZONES = ("localhost", "local", "internal", "intranet", "lan", "home", "corp", "arpa")
_TRACKERS = re.compile(
    r"utm_.*|fbclid|gclid|gclsrc|dclid|gbraid|wbraid|gad_source|gad_campaignid|srsltid|msclkid"
    r"|yclid|ysclid|twclid|ttclid|igsh(?:id)?|li_fat_id|mc_cid|mc_eid|_hsenc|_hsmi|mkt_tok|_ga|_gl",
    re.IGNORECASE,
)
_TRACKER_IN_QUERY = re.compile(f"&(?:{_TRACKERS.pattern})", re.IGNORECASE)


class WebUrl(NamedTuple):
    """The parts of an http(s) URL. `str()` joins them, never with a user name or password."""

    scheme: str
    host: str
    """Lower case; punycode for an international name; in brackets for IPv6."""
    port: int | None
    """None for the scheme's default."""
    path: str
    query: str
    fragment: str
    has_userinfo: bool

    def __str__(self) -> str:
        port = "" if self.port is None else f":{self.port}"
        query = f"?{self.query}" if self.query else ""
        fragment = f"#{self.fragment}" if self.fragment else ""
        return f"{self.scheme}://{self.host}{port}{self.path}{query}{fragment}"

    @property
    def domain(self) -> str:
        """The host without `www.` or a final dot."""
        host = self.host.rstrip(".")
        return host.removeprefix("www.") if host.count(".") > 1 else host

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host.strip("[]")).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def is_private(self) -> bool:
        """Whether the host is on this machine or a private network, by its name alone."""
        rest, _, zone = self.host.rstrip(".").rpartition(".")
        if zone.isdigit() or self.host.startswith("["):
            with suppress(ValueError):
                return not ipaddress.ip_address(self.host.strip("[]")).is_global
        return not rest or zone in _PRIVATE_ZONES


def parse_url(text: object) -> WebUrl | None:
    """Split an http(s) URL by the URL standard. None for anything else.

    A WebUrl is returned as it is, so the functions that call this one need not parse it again.
    """
    if not isinstance(text, str) or len(text) > MAX_URL_CHARS:
        return text if isinstance(text, WebUrl) else None
    try:
        url = Url(valid_unicode(text.strip()))
    except ValueError:
        return None
    scheme, host, port = url.scheme, url.host, url.port
    if scheme not in _DEFAULT_PORTS or not host:
        return None
    parsed = WebUrl(
        scheme,
        host,
        None if port == _DEFAULT_PORTS[scheme] else port,
        url.path or "/",
        url.query or "",
        url.fragment or "",
        bool(url.username or url.password),
    )
    # Percent-encoding lengthens a URL, and what we return must parse again.
    return parsed if len(str(url)) <= MAX_URL_CHARS else None


def normalize_url(text: object) -> str | None:
    """A clean http(s) URL for the same page: no trackers, user name or password. Else None."""
    url = parse_url(text)
    return None if url is None else str(without_trackers(url))


def without_trackers(url: WebUrl) -> WebUrl:
    if "%" not in url.query and not _TRACKER_IN_QUERY.search(f"&{url.query}"):
        return url
    query = drop_parameters(url.query, lambda name, _: _TRACKERS.fullmatch(name) is not None)
    return url._replace(query=query)


def drop_parameters(query: str, unwanted: Callable[[str, str], bool]) -> str:
    """Remove parameters by decoded name and value. The others keep their order and spelling."""
    kept = []
    for parameter in query.split("&"):
        name, _, value = parameter.partition("=")
        if not unwanted(unquote(name), unquote(value)):
            kept.append(parameter)
    return "&".join(kept)
