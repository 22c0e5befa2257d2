"""Make an HTTP client that follows the environment's proxy and CA settings, and logs nothing."""

import logging
import os
import ssl
import threading
from functools import lru_cache
from pathlib import Path
from urllib.request import getproxies, proxy_bypass

import httpx

from hermes_search_core import ConfigurationError, WebUrl

THREAD_NAME = "grok-x-search-request"

_HTTPS_PORT = 443
# In the order in which they count. Hermes reads the first four for its own requests.
_CA_VARIABLES = (
    "HERMES_CA_BUNDLE",
    "SSL_CERT_FILE",
    "REQUESTS_CA_BUNDLE",
    "CURL_CA_BUNDLE",
    "SSL_CERT_DIR",
)
_HTTP_LOGGERS = (
    "httpx",
    "httpcore.connection",
    "httpcore.http11",
    "httpcore.proxy",
    "httpcore.socks",
)


def open_client(endpoint: WebUrl) -> httpx.Client:
    """A client for one attempt, to be used in a thread named THREAD_NAME."""
    for name in _HTTP_LOGGERS:
        logging.getLogger(name).addFilter(_is_not_ours)
    trust = _trust(ca_variable() if endpoint.scheme == "https" else None)
    try:
        return httpx.Client(
            verify=trust, proxy=proxy_for(endpoint), trust_env=False, follow_redirects=False
        )
    except (ValueError, ImportError, httpx.InvalidURL):
        raise ConfigurationError(
            "The proxy cannot be used. Check HTTPS_PROXY and ALL_PROXY; "
            "a SOCKS proxy needs the socksio package."
        ) from None


def proxy_for(endpoint: WebUrl) -> str | None:
    """Not left to httpx, which fails on any proxy variable that it cannot read, used or not."""
    if endpoint.is_loopback:
        return None
    proxies = getproxies()
    proxy = (proxies.get("https") or proxies.get("all") or "").strip()
    names = (f"{endpoint.host}:{endpoint.port or _HTTPS_PORT}", endpoint.host.strip("[]"))
    if not proxy or any(map(proxy_bypass, names)):
        return None
    # Desktop proxy tools write socks:// for SOCKS 5.
    return proxy.replace("socks://", "socks5://", 1) if "://" in proxy else f"http://{proxy}"


def ca_variable() -> str | None:
    """The environment variable that names the trusted certificates, if one does."""
    return next((name for name in _CA_VARIABLES if os.environ.get(name, "").strip()), None)


def _is_not_ours(_: logging.LogRecord) -> bool:
    # httpx logs each URL, and httpcore each reply's headers. Others' requests stay in the log.
    return threading.current_thread().name != THREAD_NAME


def _trust(variable: str | None) -> ssl.SSLContext:
    if variable is None:
        return _load_trust(None, 0)
    path = Path(os.environ[variable].strip()).expanduser()
    try:
        return _load_trust(path, path.stat().st_mtime_ns)
    except OSError:
        raise ConfigurationError(f"{variable} does not name readable CA certificates.") from None


@lru_cache(maxsize=4)
def _load_trust(path: Path | None, _modified: int) -> ssl.SSLContext:
    """Cached, as reading a bundle takes far longer than all the rest of a call."""
    if path is None:
        context = httpx.create_ssl_context(trust_env=False)
        context.load_default_certs()  # where a company installs its own authority
        return context
    if path.is_dir():
        return ssl.create_default_context(capath=path)
    return ssl.create_default_context(cafile=path)
