"""Find the data in a tool's text, and tell a failure from a result."""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

MAX_DEPTH = 100
MAX_RESULT_CHARS = 10_000_000

_decode = json.JSONDecoder(strict=False).raw_decode
# Patterns that scan whole results start with a newline, which is ten times as fast as `^`.
_JSON_START = re.compile(r'\n(?:[A-Za-z ]{1,30}+: )?[ \t]*+(?=\{\s*+"|\[\s*+["{\[])')
_CUT_JSON = re.compile(r"[\[\s]*+\{")
_FLAT_OBJECT = re.compile(r'\{\s*+"[^{}]*+\}')
_HTML = re.compile(
    r"\s*+(?:<\?xml[^>]*>\s*+)?<(?:!doctype|!--|(?:html|head|body|div|meta|title|script|style|p|a"
    r"|ul|ol|li|h[1-6]|main|section|article|header|nav|span|table)[\s>])",
    re.I,
)
_FAILURE = re.compile(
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
_FAILED_STATES = frozenset(
    {"error", "failed", "failure", "blocked", "timeout", "cancelled", "canceled", "not_found"}
)
_STATUS_NAMES = ("status", "statusCode", "status_code", "http_status", "code")
_MAX_FAILED_PARSES = 20
_MAX_LITERAL_CHARS = 200_000


class Found(NamedTuple):
    """A page in a tool's own words."""

    url: str
    title: str = ""
    snippet: str = ""
    alias: str = ""


class TooDeepError(Exception):
    """A result is nested past MAX_DEPTH."""


def unwrapped(text: str) -> str:
    """The payload inside the warning that Hermes wraps around the model's copy."""
    if not text.startswith("<untrusted_tool_result"):
        return text
    return text.partition("\n\n")[2].rstrip().removesuffix("</untrusted_tool_result>")


def data_in(text: str, among_prose: bool = False) -> list[Any] | None:
    """The values of JSON, JSON Lines or a Python literal. None if the text is mostly prose.

    With `among_prose`, it is enough that the data holds most of the text's addresses.
    """
    text = text.removeprefix("\ufeff").strip()
    if text.startswith('"') and text.endswith('"'):
        with suppress(ValueError):
            return [json.loads(text)]
    if text in ("{}", "[]", "null"):
        return [None]
    if text.startswith(("{'", "[{'")) and len(text) < _MAX_LITERAL_CHARS:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return [ast.literal_eval(text)]
    if '"' not in text and not text.startswith("[["):
        return None
    lines = f"\n{text}"
    values: list[Any] = []
    position = covered = addresses = failures = 0
    while failures < _MAX_FAILED_PARSES and (start := _JSON_START.search(lines, position)):
        try:
            value, position = _decode(lines, start.end())
        except RecursionError:
            raise TooDeepError from None
        except ValueError:
            if start.end() == 1 and "\n{" not in text and _CUT_JSON.match(text):
                return _rows_that_survived(text)
            position, failures = start.end() + 1, failures + 1
        else:
            values.append(value)
            covered += position - start.end()
            addresses += lines.count("://", start.end(), position)
    is_data = (
        covered * 2 > len(text)
        or (values and text.startswith(("{", "[{", "[\n")))
        or (among_prose and addresses * 2 > text.count("://"))
    )
    return values if is_data else None


def is_html(text: str) -> bool:
    return _HTML.match(text) is not None


def says_failure(text: str) -> bool:
    pattern = _FAILURE if len(text) < _MAX_FAILURE_CHARS else _LONG_FAILURE
    return pattern.match(text.lstrip()[:300].partition("\n")[0]) is not None


def has_failed(data: Mapping[Any, Any]) -> bool:
    if data.get("error") or data.get("isError") or data.get("blocked_by_policy"):
        return True
    if data.get("success") is False or data.get("ok") is False or data.get("successful") is False:
        return True
    for name in _STATUS_NAMES:
        status = data.get(name)
        if isinstance(status, str) and status.lower() in _FAILED_STATES:
            return True
        if isinstance(status, int) and 400 <= status < 600:
            return True
    return False


def _rows_that_survived(text: str) -> list[Any]:
    """The whole, titled rows of JSON that was cut short."""
    rows = []
    for found in _FLAT_OBJECT.finditer(text):
        with suppress(ValueError, RecursionError):
            if "title" in (row := _decode(found[0])[0]):
                rows.append(row)
    return rows
