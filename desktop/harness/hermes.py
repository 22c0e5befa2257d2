"""A real Hermes with the demo's history, and its web dashboard running."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from demo import sample
from demo.harness import Backend, Desktop, Home, Prompt, Services, ToolCall

from .turns import Script

# The plugins whose `setup` adds a tab.
_SETUPS = [("search-sources", "setup"), ("snow-search", "setup", "--no-models")]


@dataclass(frozen=True)
class Hermes:
    """Script `services.model`, then play a turn with `backend.desktop()`."""

    home: Home
    services: Services
    backend: Backend

    def play(self, script: Script, chat: Desktop) -> None:
        """A real turn, in which the model makes the script's searches and fetches."""
        results = [result for found in script.searches.values() for result in found]
        texts = {one.url: one.text or one.description for one in results if one.fetched}
        self.home.write("plugins/scripted-fetch/pages.json", json.dumps(texts))
        calls = [
            *(ToolCall("web_search", {"query": query, "limit": 50}) for query in script.searches),
            *(ToolCall("web_fetch", {"url": url}) for url in (*texts, *script.failures)),
        ]

        def model(prompt: Prompt) -> str | ToolCall:
            if len(prompt.results) == len(calls):
                return script.reply
            call = calls[len(prompt.results)]
            found = script.searches.get(call.arguments.get("query", ""), [])
            self.services.pages = [
                {"url": one.url, "title": one.title, "content": one.description} for one in found
            ]
            return call

        self.services.model = model
        chat.ask(script.question)
        self.services.raise_faults()


def add_tabs(home: Home) -> None:
    for command in _SETUPS:
        home.hermes(*command)


@contextmanager
def running_dashboard() -> Iterator[Hermes]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, Services() as services:
        home = Home(Path(folder), services)
        sample.fill(home)
        add_tabs(home)
        with home.dashboard() as backend:
            yield Hermes(home, services, backend)
