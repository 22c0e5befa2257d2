"""Tell a failure from a result. Hermes reports most of them as successful calls."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .rows import simple_name

_FAILURE = re.compile(
    r"(?!\W{0,8}\[[^\]]*+\]\(http)"  # a link's title may be about an error
    r"[^\w#]{0,8}+(?:(?:[a-z]\w* ){0,3}?(?:error|failed)"
    r"(?: \(?\d{3}\)?)?\s*[:>：]"
    r"|\w*(?:error|exception):|an error occurred|request (?:failed|timed out)|rate limit exceeded"
    r"|error (?:fetching|reading|scraping|extracting|crawling|searching|executing|calling|while)\b"
    r"|(?:failed to|unable to|could not|couldn't) "
    r"(?:fetch|read|load|retrieve|scrape|extract|crawl|search|access|connect|resolve)"
    r"|(?:http(?: error)?[ :]*)?[45]\d\d(?:\s*$|:? (?:not found|forbidden|unauthori[sz]ed"
    r"|client error|server error|bad request|bad gateway|too many|internal |service ))"
    r"|(?:invalid|missing) api key|access denied"
    r"|no (?:search )?(?:results|content)(?: \w+)?(?:\W*$| for| found)"
    r"|(?:搜索|请求|抓取|获取|读取)?(?:失败|错误|出错)[:：])",
    re.I,
)
# A long text that only starts like a failure is more likely a page about one.
_LONG_FAILURE = re.compile(r"(?:(?:search|extract|research|fetch|scrape|api) )?error\b:", re.I)
_MAX_FAILURE_CHARS = 2_000
_COMPLAINT = re.compile(
    r"timed out|timeout (?:after|of|exceeded)|connection (?:refused|reset|closed)"
    r"|\bE(?:NOTFOUND|CONN[A-Z]+)\b|net::ERR_|(?:by|'s) robots\.txt|too many requests"
    r"|rate.limit(?:ed| (?:exceeded|reached))|exceeded your|quota (?:exceeded|used|exhausted)"
    r"|insufficient (?:credits|balance|funds)|invalid url|went wrong"
    r"|api.key (?:is )?(?:not set|invalid|missing|required|expired)"
    r"|(?:fetch|scrape|crawl|search|request|extraction) failed|could not be (?:\w+ed|found|read)\b"
    r"|(?:error|status(?: code)?)[ :!('-]{1,4}(?:[45]\d\d|32\d{3})\b"
    r"|no results (?:were )?found|found (?:0|no) results|no content could"
    r"|^\W*+(?:error ?[]!-]|(?:unauthori[sz]ed|forbidden|(?:page )?not found)(?:[:.!]|$)"
    r"|traceback \()|(?:搜索|请求|抓取|获取|读取)(?:失败|超时)|无法(?:访问|获取|抓取)",
    re.I,
)
_MAX_COMPLAINT_CHARS = 400

# Field names, as `simple_name` spells them.
_ERROR_FIELDS = ("error", "iserror", "errormessage", "blockedbypolicy")
_FAILURE_FLAGS = {
    **dict.fromkeys(("success", "successful", "ok"), False),
    **dict.fromkeys(("failed", "blocked"), True),
}
_STATUS_FIELDS = ("status", "statuscode", "httpstatus", "code", "type")
_FAILED_STATUS = re.compile(
    r"[45]\d\d|error|failed|failure|blocked|timeout|cancell?ed|rejected|not_found|rate_limited",
    re.I,
)


def says_failure(text: str) -> bool:
    """Whether the text starts as an error message does."""
    pattern = _FAILURE if len(text) < _MAX_FAILURE_CHARS else _LONG_FAILURE
    return pattern.match(text.lstrip()[:300].partition("\n")[0]) is not None


def is_complaint(text: str) -> bool:
    """Whether the text is one short paragraph about trouble, too little to be a page."""
    if len(text) > _MAX_COMPLAINT_CHARS:
        return False
    text = text.strip()
    return "\n\n" not in text and not text.startswith("#") and bool(_COMPLAINT.search(text))


def has_failed(data: Mapping[Any, Any], by_status: bool = True) -> bool:
    for name, field in _telling_fields(tuple(data)):
        value = data[name]
        if field in _ERROR_FIELDS:
            failed = bool(value)
        elif field in _FAILURE_FLAGS:
            failed = value is _FAILURE_FLAGS[field]
        else:
            is_status = by_status and isinstance(value, str | int)
            failed = is_status and bool(_FAILED_STATUS.fullmatch(str(value)))
        if failed:
            return True
    return False


@lru_cache(maxsize=512)
def _telling_fields(names: tuple[Any, ...]) -> tuple[tuple[Any, str], ...]:
    telling = (*_ERROR_FIELDS, *_FAILURE_FLAGS, *_STATUS_FIELDS)
    return tuple((name, field) for name in names if (field := simple_name(name)) in telling)
