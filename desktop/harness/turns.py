"""Plays turns through the plugin's own hooks, in the order that Hermes calls them."""

import json
import os
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from unittest import mock

import search_sources
from search_sources import api, install, windows


@dataclass(frozen=True)
class Result:
    url: str
    title: str = ""
    description: str = ""
    fetched: bool = False
    text: str = ""
    """What a fetch gives, if not the description."""


@dataclass(frozen=True)
class Script:
    question: str
    searches: Mapping[str, Sequence[Result]]
    reply: str = "Done."
    session: str = "chat-1"
    failures: Sequence[str] = ()
    """Addresses that the agent fetches, and that give 404."""


@dataclass(frozen=True)
class Played:
    question: str
    reply: str
    """As Desktop gets it: with the directive, if a window has pinged."""
    record: dict[str, Any]


class _Host:
    def __init__(self) -> None:
        self.hooks: dict[str, Callable[..., Any]] = {}

    def register_hook(self, name: str, hook: Callable[..., Any]) -> None:
        self.hooks[name] = hook

    register_middleware = register_hook

    def register_command(self, *_: object, **__: object) -> None:
        """Commands play no part in a turn."""

    register_cli_command = register_command


@contextmanager
def scratch_home() -> Iterator[None]:
    """An empty $HERMES_HOME, with the plugin set up in it, until the block ends."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        mock.patch.dict(os.environ, HERMES_HOME=home),
    ):
        list(install.set_up())
        yield


def play(script: Script, at: float | None = None, ping: bool = True) -> Played:
    """Record one turn in $HERMES_HOME.

    `at` backdates it, in Unix seconds. `ping` pings as a window would, just before.
    """
    host = _Host()
    search_sources.register(host)
    ids = {"session_id": script.session, "turn_id": uuid.uuid4().hex, "task_id": "task"}

    def call(tool: str, args: object, result: object) -> None:
        text = json.dumps(result)
        host.hooks["post_tool_call"](tool_name=tool, args=args, result=text, status="ok", **ids)

    with mock.patch("time.time", time.time if at is None else lambda: at):
        if ping:
            windows.ping("another-window", search_sources.__version__)
        host.hooks["pre_llm_call"](user_message=script.question, platform="desktop", **ids)
        for query, results in script.searches.items():
            rows = [{"url": r.url, "title": r.title, "description": r.description} for r in results]
            call("web_search", {"query": query}, {"success": True, "data": {"web": rows}})
            for r in results:
                if r.fetched:
                    page = {"url": r.url, "title": r.title, "content": r.text or r.description}
                    call("web_extract", {"urls": [r.url]}, {"results": [page]})
        for url in script.failures:
            call("web_extract", {"urls": [url]}, {"results": [{"url": url, "error": "404"}]})
        reply = host.hooks["transform_llm_output"](
            response_text=script.reply, session_id=script.session, platform="desktop"
        )
        host.hooks["on_session_end"](**ids)

    summaries: Any = api.session(script.session)["records"]
    records = (api.record(summary["id"]) for summary in summaries)
    record = next(record for record in records if record["turn_id"] == ids["turn_id"])
    return Played(script.question, reply or script.reply, record)
