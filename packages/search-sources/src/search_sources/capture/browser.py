"""A page that Hermes's own browser opened. It may be a private one, so nothing of it is kept."""

from hermes_search_core import Retrieval, unwrap_tool_result

from ..record.calls import Call
from ..record.pages import stored_url
from .payload import Found
from .request import as_mapping
from .walls import is_wall


def opened_in_browser(call: Call) -> list[Retrieval]:
    """So that a link is not called failed when the agent got past a failed fetch this way."""
    if call.name != "browser_navigate" or not call.succeeded or not isinstance(call.result, str):
        return []
    page = as_mapping(unwrap_tool_result(call.result))
    shown = Found("", str(page.get("title") or ""), raw=page.get("snapshot"))
    if page.get("success") is not True or is_wall(shown):
        return []
    urls = (one.get("url") for one in (as_mapping(call.args), page))
    opened = {stored_url(url) for url in urls if isinstance(url, str)}
    return [Retrieval(str(url), "read") for url in opened if url]
