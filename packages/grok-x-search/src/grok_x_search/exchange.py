"""One HTTP request and its reply, which a deadline or an interrupt ends at any point."""

import socket
import ssl
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple

import httpx

from hermes_search_core import UpstreamError, start_thread

from . import __version__
from .body import read_at_most
from .connection import THREAD_NAME, open_client
from .errors import MalformedResponseError, NetworkError, TransientError
from .gateway import Gateway
from .names import PLUGIN_ID, TOOL
from .waiting import result_by

_CONNECT_SECONDS = 10
_ERROR_BODY_BYTES = 16_384
_ERROR_BODY_SECONDS = 5


class Received(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytearray
    """Longer than the cap if the reply was, but then not whole."""


class Exchange:
    """Runs in its own thread: httpx times each wait for the socket, but not their sum."""

    def __init__(self, gateway: Gateway, request: dict[str, object], max_bytes: int) -> None:
        self._gateway = gateway
        self._request = request
        self._max_bytes = max_bytes
        self._head: Future[Received] = Future()
        self._whole: Future[Received] = Future()
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self._is_over = False

    def run(self, deadline: float) -> Received:
        """`deadline` is in `time.monotonic`. Raises TransientError if a retry could help."""
        start_thread(lambda: self._work(deadline - time.monotonic()), THREAD_NAME)
        was_accepted = False
        try:
            head = result_by(self._head, deadline)
            was_accepted = httpx.codes.is_success(head.status)
            if was_accepted:
                return result_by(self._whole, deadline)
            # The status says enough when the text of an error is slow or broken.
            with suppress(TimeoutError, httpx.TransportError, MalformedResponseError):
                return result_by(self._whole, min(deadline, time.monotonic() + _ERROR_BODY_SECONDS))
            return head
        except (TimeoutError, httpx.TransportError) as error:
            raise _explain(error, was_accepted) from None
        finally:
            self._hang_up()

    def _work(self, seconds: float) -> None:
        try:
            self._whole.set_result(self._post(max(seconds, 0.001)))
        except Exception as error:  # raised again in the caller's thread
            (self._whole if self._head.done() else self._head).set_exception(error)

    def _post(self, seconds: float) -> Received:
        headers = {
            "Authorization": f"Bearer {self._gateway.key}",
            "Accept": "application/json",
            "Accept-Encoding": "gzip",
            "User-Agent": f"{PLUGIN_ID}/{__version__}",
        }
        with (
            open_client(self._gateway.endpoint) as client,
            client.stream(
                "POST",
                str(self._gateway.endpoint),
                json=self._request,
                headers=headers,
                timeout=httpx.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS)),
                extensions={"trace": self._keep_socket},
            ) as response,
        ):
            head = Received(response.status_code, response.headers, bytearray())
            self._head.set_result(head)
            limit = self._max_bytes if response.is_success else _ERROR_BODY_BYTES
            return head._replace(body=read_at_most(response, limit))

    def _keep_socket(self, event: str, info: dict[str, Any]) -> None:
        if not event.endswith("connect_tcp.complete"):
            return
        with self._lock:
            if self._is_over:
                # A slow name lookup outlasted the call: do not start a search that nobody reads.
                info["return_value"].close()
            else:
                # A copy, since TLS takes the original over.
                self._socket = info["return_value"].get_extra_info("socket").dup()

    def _hang_up(self) -> None:
        """Close the connection, which also ends the thread if it is still reading."""
        with self._lock:
            self._is_over = True
            if self._socket is not None:
                with self._socket, suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)


def _explain(error: Exception, was_accepted: bool) -> UpstreamError | TransientError:
    """Our own words for a network failure: httpx's can hold the address or the reply."""
    if isinstance(error, TimeoutError | httpx.ReadTimeout | httpx.WriteTimeout):
        return NetworkError(
            f"The search timed out: no whole reply came within {TOOL}.timeout_seconds. It was "
            "not retried, as it may have been billed. Narrow the query, or raise that setting."
        )
    if was_accepted:
        return NetworkError(
            "The connection broke in the middle of the reply. The search was not retried, as it "
            "may have been billed. Try again, or see the gateway's log."
        )
    if _is_caused_by(error, ssl.SSLCertVerificationError):
        return NetworkError(
            "The gateway's TLS certificate is not trusted. Renew it, or name your own "
            "certificate authority in SSL_CERT_FILE."
        )
    # A proxy's 5xx, unlike its 403 or 407, says that it could not reach the gateway.
    if isinstance(error, httpx.ProxyError) and not str(error).startswith("5"):
        return NetworkError("The proxy refused the connection. Check HTTPS_PROXY and NO_PROXY.")
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
        message = (
            "The gateway could not be reached. Check that it is running, "
            f"and check the scheme, host and port of {TOOL}.base_url, and any proxy."
        )
    else:
        message = "The connection broke before any reply came. Try again later."
    return TransientError(NetworkError(message))


def _is_caused_by(error: BaseException | None, kind: type[BaseException]) -> bool:
    while error is not None and not isinstance(error, kind):
        error = error.__cause__ or error.__context__
    return error is not None
