"""Send a request, and retry what is transient for as long as the call's time allows."""

import logging
import re
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception_type,
    stop_after_attempt,
    stop_before_delay,
)

from .diagnosis import diagnose
from .errors import TooLargeError, TransientError
from .exchange import Exchange
from .gateway import Gateway
from .names import TOOL
from .redaction import Redactor
from .settings import Settings
from .waiting import pause

log = logging.getLogger(TOOL)

_REQUEST_ID_HEADERS = ("x-request-id", "request-id", "x-openai-request-id")
_REQUEST_ID = re.compile(r"[A-Za-z0-9._:-]{1,200}")
_SECONDS = re.compile(r"[0-9]+(?:\.[0-9]+)?")


class Delivery(NamedTuple):
    body: bytearray
    reference: dict[str, str]
    """`request_id` if the gateway gave one, for the result whether or not the body is good."""


def send(gateway: Gateway, request: dict[str, object], settings: Settings) -> Delivery:
    """The body of a 2xx reply. Raises UpstreamError."""
    deadline = time.monotonic() + settings.timeout_seconds

    def wait(state: RetryCallState) -> float:
        asked = _failure(state).retry_after
        seconds = settings.retry_base_seconds * state.attempt_number if asked is None else asked
        return min(seconds, settings.max_retry_after_seconds)

    retrying = Retrying(
        retry=retry_if_exception_type(TransientError),
        stop=stop_after_attempt(settings.retries + 1) | stop_before_delay(settings.timeout_seconds),
        wait=wait,
        sleep=pause,
        before_sleep=_log_retry,
        reraise=True,
    )
    try:
        return retrying(_attempt, gateway, request, settings.max_response_bytes, deadline)
    except TransientError as last:
        raise last.error from None


def _attempt(
    gateway: Gateway, request: dict[str, object], max_bytes: int, deadline: float
) -> Delivery:
    status, headers, body = Exchange(gateway, request, max_bytes).run(deadline)
    reference = _reference(headers, Redactor(gateway))
    if not httpx.codes.is_success(status):
        kind, advice, is_transient = diagnose(status, body.decode(errors="replace"))
        error = kind(f"HTTP {status}: {advice}", status_code=status, **reference)
        if is_transient and headers.get("x-should-retry", "").lower() != "false":
            raise TransientError(error, _retry_after(headers.get("retry-after", "")))
        raise error
    if len(body) > max_bytes:
        raise TooLargeError(
            f"The reply is larger than {max_bytes} bytes. Narrow the query, "
            f"or raise {TOOL}.max_response_bytes.",
            **reference,
        )
    return Delivery(body, reference)


def _reference(headers: httpx.Headers, redactor: Redactor) -> dict[str, str]:
    for name in _REQUEST_ID_HEADERS:
        value = headers.get(name, "")
        if _REQUEST_ID.fullmatch(value) and redactor.is_harmless(value):
            return {"request_id": value}
    return {}


def _retry_after(value: str) -> float | None:
    if _SECONDS.fullmatch(value):
        return float(value)
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return max(0, (moment - datetime.now(UTC)).total_seconds())


def _failure(state: RetryCallState) -> TransientError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, TransientError)  # nothing else is retried
    return error


def _log_retry(state: RetryCallState) -> None:
    code = _failure(state).error.code
    log.info(
        "Attempt %d failed (%s); retrying in %.1f s.",
        state.attempt_number,
        code,
        state.upcoming_sleep,
    )
