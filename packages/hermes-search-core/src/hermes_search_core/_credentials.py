"""Take tokens, keys and signatures out of a URL before it is stored or shown."""

import re
from urllib.parse import unquote

from ._secrets.addresses import (
    grants_access,
    is_secret_parameter,
    is_signing_parameter,
    secrets_in_path,
)
from ._secrets.escapes import through_percents
from ._secrets.patterns import Span, replace_spans
from ._secrets.vendors import vendor_keys
from ._urls import drop_parameters, parse_url, without_trackers

_NESTED_USERINFO = re.compile(
    r"(?:(?<=://)|(?<=%3A%2F%2F))(?:(?!%2F|%3F)[^/?#@]){1,512}(?:@|%40)", re.IGNORECASE
)
_NESTED_PARAMETER = re.compile(r"[?&#;~]([\w.-]+)=([^&#;~]*)")
_JAVA_SESSION = re.compile(r";jsessionid=[^/;]*", re.IGNORECASE)


def strip_credentials(text: object) -> str | None:
    """`normalize_url`, and without the parts that grant access. The page may no longer open."""
    url = parse_url(text)
    if url is None:
        return None
    url = without_trackers(url)
    # Readers and archives carry a whole URL in their path.
    path = _JAVA_SESSION.sub("", url.path)
    if "@" in path or "%40" in path:
        path = _NESTED_USERINFO.sub("", path)
    path = _without_secret_segments(url.host, path)
    query, fragment = _without_secret_parameters(url.query, path), url.fragment
    if fragment:
        # A single-page app's fragment has a path and a query of its own.
        route, _, parameters = fragment.partition("?")
        route = _without_secret_parameters(route, path)
        fragment = _without_secret_segments(f"{url.host}{path}#", route)
        if parameters := _without_secret_parameters(parameters, f"/{fragment}"):
            fragment += f"?{parameters}"
    return str(url._replace(path=path, query=query, fragment=fragment))


def _without_secret_segments(before: str, path: str) -> str:
    spans = through_percents(before + path, _secret_segments)
    offset = len(before)
    inside = [(start - offset, end - offset) for start, end in spans if start >= offset]
    return replace_spans(path, inside, "") if inside else path


def _secret_segments(address: str) -> list[Span]:
    return [*secrets_in_path(address), *vendor_keys(address)]


def _without_secret_parameters(query: str, path: str) -> str:
    if "=" not in query:
        return query
    on_granting_page = grants_access(path)

    def is_unwanted(name: str, value: str) -> bool:
        return bool(value) and (
            is_secret_parameter(name, value, on_granting_page=on_granting_page)
            or is_signing_parameter(name)
            or _holds_a_secret(value)
        )

    return drop_parameters(query, is_unwanted)


def _holds_a_secret(value: str) -> bool:
    """Whether a parameter's value is a vendor's key, or another address with a secret."""
    if "/" not in value and "=" not in value:
        return any(vendor_keys(value))
    return bool(_NESTED_USERINFO.search(value) or _secret_segments(value)) or any(
        is_secret_parameter(name, unquote(inner))
        for name, inner in _NESTED_PARAMETER.findall(value)
    )
