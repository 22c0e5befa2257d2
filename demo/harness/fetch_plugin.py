"""A Hermes plugin whose one tool reads pages from a file, as a fetch service would from the web.

Hermes's own `web_extract` looks up each host first, which invented pages have no answer to.
"""

import json
from pathlib import Path
from typing import Any

_SCHEMA = {
    "name": "web_fetch",
    "description": "Read a web page.",
    "parameters": {"type": "object", "properties": {"url": {"type": "string"}}},
}


def register(ctx: Any) -> None:
    ctx.register_tool(name="web_fetch", toolset="scripted_fetch", schema=_SCHEMA, handler=_fetch)


def _fetch(arguments: dict[str, str], **_: object) -> str:
    pages = json.loads(Path(__file__).with_name("pages.json").read_bytes())
    url = arguments["url"]
    page = {"content": pages[url]} if url in pages else {"error": "404 Not Found"}
    return json.dumps({"results": [{"url": url, **page}]})
