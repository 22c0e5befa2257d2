"""The errors that a tool reports, each with a stable code.

SearchError                 internal
    ArgumentError           validation
    ConfigurationError      configuration
    StoreError              store_unavailable
    UpstreamError           upstream

A plugin adds a code with a subclass that sets `code`.
"""

from typing import ClassVar


class SearchError(Exception):
    """A failure in our own words. The message and `details` reach the model."""

    code: ClassVar[str] = "internal"

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.message = message
        self.details = details


class ArgumentError(SearchError):
    """The call cannot be understood. The message names the argument."""

    code = "validation"


class ConfigurationError(SearchError):
    """A setting or secret is missing or unusable."""

    code = "configuration"


class StoreError(SearchError):
    """A file or database cannot be read or written."""

    code = "store_unavailable"


class UpstreamError(SearchError):
    """A remote service failed."""

    code = "upstream"
