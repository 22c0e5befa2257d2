"""Where requests go and with which key, checked before anything is sent."""

import re
from dataclasses import dataclass, field

from hermes_search_core import ConfigurationError, WebUrl, get_secret, parse_url

from .errors import InvalidSettingError
from .names import KEY_VARIABLE, TOOL

ROUTE = "/responses"

# A URL parser would quietly repair or drop some of these.
_FORBIDDEN = re.compile(r"[\x00-\x20\x7f-\x9f\\?#]|//[^/]*@")


@dataclass(frozen=True, slots=True)
class Gateway:
    endpoint: WebUrl = field(repr=False)
    key: str = field(repr=False)


def parse_endpoint(base_url: str | None) -> WebUrl:
    """The URL to post to. An error never repeats the value, which may hold a password."""
    if base_url is None:
        raise ConfigurationError(
            f"{TOOL}.base_url is not set. For xAI itself, put "
            f"`{TOOL}: {{base_url: https://api.x.ai/v1}}` in Hermes's config.yaml. For a gateway, "
            "put its address there."
        )
    url = parse_url(base_url)
    if url is None:
        problem = "must be a full URL that begins with https://"
    elif url.has_userinfo or _FORBIDDEN.search(base_url):
        problem = "must hold no user name, password, query, fragment, space or control character"
    elif url.scheme != "https" and not url.is_loopback:
        problem = "must use HTTPS, unless its host is localhost or a loopback address"
    else:
        return url._replace(path=url.path.rstrip("/").removesuffix(ROUTE) + ROUTE)
    raise InvalidSettingError(f"{TOOL}.base_url {problem}.")


def read_key() -> str:
    key = get_secret(KEY_VARIABLE)
    if key is None:
        raise ConfigurationError(
            f"{KEY_VARIABLE} is not set. Put the key in the .env file of this Hermes profile."
        )
    if not (key.isascii() and key.isprintable()):
        raise ConfigurationError(
            f"{KEY_VARIABLE} holds a line break or another character that no key has. "
            "Paste it again."
        )
    return key
