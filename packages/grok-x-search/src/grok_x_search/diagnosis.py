"""Say what an upstream error means and what to do about it, never in upstream's words."""

import re
from typing import NamedTuple

from hermes_search_core import UpstreamError

from .errors import (
    AuthenticationError,
    GatewayTimeoutError,
    QuotaError,
    RateLimitError,
    RequestError,
)
from .names import KEY_VARIABLE, TOOL


class Diagnosis(NamedTuple):
    kind: type[UpstreamError]
    advice: str
    is_transient: bool = False


_WRONG_KEY = Diagnosis(
    AuthenticationError,
    f"The API key was refused. Set {KEY_VARIABLE} to a current key for this gateway.",
)
_NO_CREDITS = Diagnosis(
    QuotaError,
    "The account's credits are spent, or its spending limit is reached. "
    "Add credits or raise the limit; trying again will not help.",
)
_NO_SUBSCRIPTION = Diagnosis(
    QuotaError,
    "The account has no active subscription that covers this, or has used it up. "
    "Renew it, or use a key with credits; trying again will not help.",
)
_UNKNOWN_MODEL = Diagnosis(
    RequestError,
    f"The model is unknown there, or closed to this key. Set {TOOL}.model to a Grok model "
    "that the gateway offers.",
)
_WRONG_EFFORT = Diagnosis(
    RequestError,
    f"The model does not take this reasoning effort. Change or remove {TOOL}.reasoning_effort.",
)
_NO_X_SEARCH = Diagnosis(
    RequestError,
    "The gateway refused the X search tool or its options. "
    "Use a gateway that passes them to xAI's Responses API unchanged.",
)
_RATE_LIMITED = Diagnosis(
    RateLimitError, "The rate limit is reached. Wait a while before searching again.", True
)
_REDIRECTED = Diagnosis(
    RequestError,
    "The gateway answered with a redirect, which is never followed. "
    f"Set {TOOL}.base_url to the final address.",
)
_UNAVAILABLE = Diagnosis(
    UpstreamError, "The gateway or xAI failed. Try again later, or see the gateway's log.", True
)
_REFUSED = Diagnosis(
    RequestError,
    f"The request was refused. Check {TOOL}.model, and that the gateway supports xAI's X search.",
)
_NO_ROUTE = Diagnosis(
    RequestError,
    f"The route or the model was not found. Check {TOOL}.base_url, which usually ends in /v1, "
    f"and {TOOL}.model.",
)
_BROKEN_TLS = Diagnosis(
    UpstreamError, "TLS failed between the gateway and its CDN. Fix the gateway's certificate."
)
_BY_STATUS = {
    401: _WRONG_KEY,
    402: _NO_CREDITS,
    403: Diagnosis(
        AuthenticationError,
        f"Access was denied. Check that {KEY_VARIABLE} may use this model and that the account "
        "is not blocked. A query that breaks xAI's policy is refused in the same way.",
    ),
    404: _NO_ROUTE,
    405: _NO_ROUTE,
    408: Diagnosis(
        GatewayTimeoutError, "The gateway timed out. Try again, or narrow the query.", True
    ),
    429: _RATE_LIMITED,
    525: _BROKEN_TLS,
    526: _BROKEN_TLS,
}

# Each sign is sought in the error's text in lower case, with spaces for _ and -.
_SIGNS = (
    (
        _NO_CREDITS,
        r"spending limit|usage exhausted|monthly (?:\w+ )?limit"
        r"|insufficient (?:\w+ )?(?:quota|credit|balance|funds)"
        r"|(?:out of|no|used all|exhausted|have any) (?:\w+ ){0,3}(?:credits|available resources)"
        r"|credits? (?:\w+ ){0,3}(?:exhausted|spent|depleted|too low)|budget (?:\w+ ){0,2}exceeded"
        r"|(?:额度|余额)(?:不足|已?用[尽完])",
        (400, 403, 429),
    ),
    (
        _WRONG_KEY,
        r"(?:incorrect|invalid|expired) api ?key|api ?key (?:\w+ ){0,2}(?:invalid|incorrect)"
        r"|bad credentials|unauthenticated",
        (400, 403),
    ),
    # Some gateways call the API key a subscription key.
    (_NO_SUBSCRIPTION, r"subscri(?:ption(?! key)|be)|supergrok|premium\+|订阅", (402, 403)),
    (_WRONG_EFFORT, r"reasoning.?effort", (400, 422)),
    (
        _UNKNOWN_MODEL,
        r"(?:unknown|invalid|unsupported|no such) (?:provider for )?model"
        r"|model\b.{0,80}?(?:not found|not exist)|no available channel|无可用渠道",
        (400, 404, 422),
    ),
    (_NO_X_SEARCH, r"\bx search\b", (400, 422)),
    (_RATE_LIMITED, r"rate limit|model cooldown|resource exhausted", ()),
)


def diagnose(status: int, text: str) -> Diagnosis:
    """The meaning of a reply whose status is not 2xx."""
    if known := recognise(text, status):
        return known
    if status in _BY_STATUS:
        return _BY_STATUS[status]
    if status < 400:
        return _REDIRECTED
    if status < 500:
        return _REFUSED
    # Gateways say this with a 5xx both of a wrong name and while no account has the model.
    if recognise(text) is _UNKNOWN_MODEL:
        return _UNAVAILABLE._replace(advice=_UNKNOWN_MODEL.advice)
    return _UNAVAILABLE


def recognise(text: str, status: int | None = None) -> Diagnosis | None:
    """What an error's text shows. Without a status, as inside a 200, every sign counts."""
    words = re.sub("[_-]", " ", text[:16_384].lower())
    for diagnosis, sign, statuses in _SIGNS:
        if (status is None or status in statuses) and re.search(sign, words):
            return diagnosis
    return None
