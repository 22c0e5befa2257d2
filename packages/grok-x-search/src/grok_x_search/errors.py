"""This tool's `error_type` values, beyond core's `configuration`, `validation` and `upstream`."""

from hermes_search_core import ArgumentError, SearchError, UpstreamError


class InvalidSettingError(ArgumentError):
    """A setting that is present but unusable. Reported as `validation`."""


class AuthenticationError(UpstreamError):
    code = "authentication"


class QuotaError(UpstreamError):
    code = "quota"


class GatewayTimeoutError(UpstreamError):
    """The gateway said that it gave up. When we give up, it is a NetworkError."""

    code = "timeout"


class RateLimitError(UpstreamError):
    code = "rate_limit"


class RequestError(UpstreamError):
    code = "request"


class NetworkError(UpstreamError):
    code = "network"


class TooLargeError(UpstreamError):
    code = "response_too_large"


class MalformedResponseError(UpstreamError):
    code = "malformed_response"


class FilterViolationError(UpstreamError):
    code = "filter_violation"


class InterruptError(SearchError):
    code = "interrupted"


class TransientError(Exception):
    """Wraps a failure that another attempt may cure."""

    def __init__(self, error: UpstreamError, retry_after: float | None = None) -> None:
        super().__init__(error.code)
        self.error = error
        self.retry_after = retry_after
