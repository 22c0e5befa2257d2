"""Take tokens, keys and signatures out of a URL before it is stored or shown."""

import re
from functools import lru_cache
from typing import Literal

from ._urls import drop_parameters, parse_url, without_trackers

# Matched against a parameter's name in lower case, without punctuation.
_SECRET_NAME = re.compile(
    r"(?:token|secret|password|passwd|passphrase|signature|credentials?|sessionid|sessid|jwt"
    r"|passcode|accesscode"
    r"|(?:api|app|access|auth|secret|private|subscription|license|session|resource)key(?:id)?)"
    r"(?:v[0-9])?$"
    r"|^(?:xamz|xgoog|xoss|qsign|oauth)"
    r"|^(?:sig|sign|hmac|pw|pwd|pass|auth|tempauth|authorization|authcode|bearer|otp|rlkey|keypairid"
    r"|samlresponse|clientassertion|passticket|exportkey)$"
)
# These also name ordinary things (`?key=Enter`, `?code=404`), so the value decides.
_AMBIGUOUS_NAMES = frozenset({"key", "code", "session", "sid", "ticket", "appid", "policy", "ak"})
_OPAQUE_VALUE = re.compile(
    r"(?=.*\d)(?=.*[A-Za-z])[\w.~+/=-]{12,}|[\w-]{32,}|(?:sk-|xai-|AIza)[\w-]{20,}", re.ASCII
)
_WEB_TOKEN = re.compile(r"eyJ[\w-]{8,}\.[\w-]{8,}\.")
_NESTED_USERINFO = re.compile(
    r"(?:(?<=://)|(?<=%3A%2F%2F))(?:(?!%2F|%3F)[^/?#@]){1,512}(?:@|%40)", re.IGNORECASE
)
_NESTED_PARAMETER = re.compile(r"[?&#;~]([\w.-]+)=([^&#;~]*)")
# A Java session, and the token of a Telegram bot.
_PATH_SECRET = re.compile(r";jsessionid=[^/;]*|(?<=/bot)[0-9]++:[\w-]{30,}", re.IGNORECASE)


def strip_credentials(text: object) -> str | None:
    """`normalize_url`, and without parameters that grant access. The page may no longer open."""
    url = parse_url(text)
    if url is None:
        return None
    url = without_trackers(url)
    # Readers and archives carry a whole URL in their path.
    path = _PATH_SECRET.sub("", url.path)
    if "@" in path or "%40" in path:
        path = _NESTED_USERINFO.sub("", path)
    query, fragment = drop_parameters(url.query, _is_secret), url.fragment
    if fragment:
        # A single-page app's fragment has a query of its own.
        route, _, parameters = fragment.partition("?")
        fragment, parameters = (drop_parameters(part, _is_secret) for part in (route, parameters))
        if parameters:
            fragment += f"?{parameters}"
    return str(url._replace(path=path, query=query, fragment=fragment))


def _is_secret(name: str, value: str) -> bool:
    if not value:
        return False
    if _names_a_secret(name, value) or _WEB_TOKEN.match(value):
        return True
    return ("/" in value or "=" in value) and (
        _NESTED_USERINFO.search(value) is not None
        or any(_names_a_secret(*pair) for pair in _NESTED_PARAMETER.findall(value))
    )


def _names_a_secret(name: str, value: str) -> bool:
    verdict = _judge_name(name)
    return verdict == "secret" or (verdict == "ambiguous" and bool(_OPAQUE_VALUE.fullmatch(value)))


@lru_cache(maxsize=1024)
def _judge_name(name: str) -> Literal["secret", "ambiguous", "plain"]:
    name = re.sub(r"[^a-z0-9]", "", name.lower())
    if name in _AMBIGUOUS_NAMES:
        return "ambiguous"
    return "secret" if _SECRET_NAME.search(name) else "plain"
