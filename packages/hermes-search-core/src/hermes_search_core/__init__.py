"""URLs, links, citations, secrets, result envelopes and a host adapter for Hermes search plugins.

The names in `__all__` are the public surface; the modules behind them are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._callers import Caller
from ._envelopes import MAX_RESULT_CHARS, failure, success, to_json
from ._errors import (
    ArgumentError,
    ConfigurationError,
    SearchError,
    StoreError,
    UpstreamError,
)
from ._guards import exit_on_failure, safe_hook, safe_tool
from ._hermes import (
    command_caller,
    current_caller,
    data_dir,
    emit_event,
    get_secret,
    has_hook,
    hermes_config,
    hermes_home,
    hermes_timezone,
    is_interrupted,
    plugin_enabled,
    profile_home,
    register_slash_command,
    remember_sender,
    start_thread,
    using_home,
)
from ._text import REDACTED, printable, redact, split_list, valid_unicode
from ._turns import watch_callers

if TYPE_CHECKING:
    from ._access import Access, StoredChat, StoredChats, caller_access, turn_access
    from ._citations.matching import CitationMatch, match_citations
    from ._citations.mentions import mentioned_links
    from ._citations.policy import Citation, CitationPolicy
    from ._citations.sentences import CitedSentence, cited_sentences
    from ._citations.states import Mention, Retrieval
    from ._claims import CheckedLink, Claim, check_links, passage_url, plain_passage
    from ._code import closing_fence, code_spans
    from ._credentials import strip_credentials
    from ._dashboard import DashboardTab, dashboard_files
    from ._doctor import Check, plugin_checks, report_checks
    from ._files import decode_text, make_private, read_only_address, write_whole
    from ._host_files import HostFiles
    from ._identity import document_id, doi_url, page_key, same_page
    from ._inert import inert_text
    from ._links import Link, find_links
    from ._markup import (
        RECALL_TAG,
        is_delegation_report,
        is_summary,
        spoken_text,
        unwrap_tool_result,
        without_recalled_history,
    )
    from ._models import accepted_values, field_schemas, parse_arguments, tool_schema
    from ._owners import owner_warnings, read_owners
    from ._periods.arguments import parse_period
    from ._periods.period import Period
    from ._periods.phrases import PeriodPhrase, find_periods
    from ._periods.spans import calendar_starts
    from ._redirects import redirect_target
    from ._routes import profile_router, request_body
    from ._secrets import Secret, find_secrets, holds_secret, mask_secrets, secrets_version
    from ._settings import LoadedSettings, load_settings
    from ._urls import WebUrl, normalize_url, parse_url
    from ._words import (
        Query,
        Term,
        Tokeniser,
        fold,
        fold_in_place,
        key_line,
        needles,
        parse_query,
        passage,
        stem,
        term_spans,
        terms_in,
        word_forms,
        word_keys,
        words_version,
    )
    from ._x import XLink, parse_x_url

__all__ = [
    "MAX_RESULT_CHARS",
    "RECALL_TAG",
    "REDACTED",
    "Access",
    "ArgumentError",
    "Caller",
    "Check",
    "CheckedLink",
    "Citation",
    "CitationMatch",
    "CitationPolicy",
    "CitedSentence",
    "Claim",
    "ConfigurationError",
    "DashboardTab",
    "HostFiles",
    "Link",
    "LoadedSettings",
    "Mention",
    "Period",
    "PeriodPhrase",
    "Query",
    "Retrieval",
    "SearchError",
    "Secret",
    "StoreError",
    "StoredChat",
    "StoredChats",
    "Term",
    "Tokeniser",
    "UpstreamError",
    "WebUrl",
    "XLink",
    "accepted_values",
    "calendar_starts",
    "caller_access",
    "check_links",
    "cited_sentences",
    "closing_fence",
    "code_spans",
    "command_caller",
    "current_caller",
    "dashboard_files",
    "data_dir",
    "decode_text",
    "document_id",
    "doi_url",
    "emit_event",
    "exit_on_failure",
    "failure",
    "field_schemas",
    "find_links",
    "find_periods",
    "find_secrets",
    "fold",
    "fold_in_place",
    "get_secret",
    "has_hook",
    "hermes_config",
    "hermes_home",
    "hermes_timezone",
    "holds_secret",
    "inert_text",
    "is_delegation_report",
    "is_interrupted",
    "is_summary",
    "key_line",
    "load_settings",
    "make_private",
    "mask_secrets",
    "match_citations",
    "mentioned_links",
    "needles",
    "normalize_url",
    "owner_warnings",
    "page_key",
    "parse_arguments",
    "parse_period",
    "parse_query",
    "parse_url",
    "parse_x_url",
    "passage",
    "passage_url",
    "plain_passage",
    "plugin_checks",
    "plugin_enabled",
    "printable",
    "profile_home",
    "profile_router",
    "read_only_address",
    "read_owners",
    "redact",
    "redirect_target",
    "register_slash_command",
    "remember_sender",
    "report_checks",
    "request_body",
    "safe_hook",
    "safe_tool",
    "same_page",
    "secrets_version",
    "split_list",
    "spoken_text",
    "start_thread",
    "stem",
    "strip_credentials",
    "success",
    "term_spans",
    "terms_in",
    "to_json",
    "tool_schema",
    "turn_access",
    "unwrap_tool_result",
    "using_home",
    "valid_unicode",
    "watch_callers",
    "without_recalled_history",
    "word_forms",
    "word_keys",
    "words_version",
    "write_whole",
]

# Loaded on first use: pydantic alone would add a tenth of a second to Hermes's start.
_LAZY = {
    "_words": (
        "Query",
        "Term",
        "Tokeniser",
        "fold",
        "fold_in_place",
        "key_line",
        "needles",
        "parse_query",
        "passage",
        "stem",
        "term_spans",
        "terms_in",
        "word_forms",
        "word_keys",
        "words_version",
    ),
    "_files": (
        "decode_text",
        "make_private",
        "write_whole",
        "read_only_address",
    ),
    "_markup": (
        "RECALL_TAG",
        "without_recalled_history",
        "is_delegation_report",
        "is_summary",
        "spoken_text",
        "unwrap_tool_result",
    ),
    "_owners": (
        "owner_warnings",
        "read_owners",
    ),
    "_access": (
        "Access",
        "StoredChat",
        "StoredChats",
        "caller_access",
        "turn_access",
    ),
    "_citations.matching": ("CitationMatch", "match_citations"),
    "_citations.mentions": ("mentioned_links",),
    "_citations.policy": ("Citation", "CitationPolicy"),
    "_citations.sentences": ("CitedSentence", "cited_sentences"),
    "_citations.states": ("Mention", "Retrieval"),
    "_code": ("closing_fence", "code_spans"),
    "_credentials": ("strip_credentials",),
    "_doctor": ("Check", "plugin_checks", "report_checks"),
    "_identity": ("document_id", "doi_url", "page_key", "same_page"),
    "_links": ("Link", "find_links"),
    "_models": ("accepted_values", "field_schemas", "parse_arguments", "tool_schema"),
    "_periods.arguments": ("parse_period",),
    "_periods.period": ("Period",),
    "_periods.phrases": ("PeriodPhrase", "find_periods"),
    "_periods.spans": ("calendar_starts",),
    "_secrets": ("secrets_version", "Secret", "find_secrets", "holds_secret", "mask_secrets"),
    "_settings": ("LoadedSettings", "load_settings"),
    "_urls": ("WebUrl", "normalize_url", "parse_url"),
    "_inert": ("inert_text",),
    "_host_files": ("HostFiles",),
    "_routes": ("profile_router", "request_body"),
    "_dashboard": ("DashboardTab", "dashboard_files"),
    "_claims": ("CheckedLink", "Claim", "check_links", "passage_url", "plain_passage"),
    "_redirects": ("redirect_target",),
    "_x": ("XLink", "parse_x_url"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                value = globals()[name] = getattr(import_module(f".{module}", __name__), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
