import itertools
import json
import re

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

import search_sources
from search_sources import store, windows
from search_sources.api import router
from search_sources.capture import pages_of_call
from search_sources.cli import main
from search_sources.settings import Settings


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    path = tmp_path / "home"
    path.mkdir()
    monkeypatch.setenv("HERMES_HOME", str(path))
    monkeypatch.setenv("HERMES_TIMEZONE", "UTC")
    for name in ("PLATFORM", "CHAT_ID", "THREAD_ID", "KEY"):
        monkeypatch.delenv(f"HERMES_SESSION_{name}", raising=False)
    return path


@pytest.fixture(autouse=True)
def _no_hook_fails(caplog):
    """Hooks log their faults instead of raising, which would hide them from a test."""
    yield
    assert [r.exc_text for r in caplog.get_records("call") if r.exc_info] == []


@pytest.fixture
def data(home):
    return home / "plugin-data" / "search-sources"


@pytest.fixture
def configure(home):
    def write(**settings):
        plugins = {"enabled": ["search-sources"], "search-sources": settings}
        (home / "config.yaml").write_text(json.dumps({"plugins": plugins}))

    return write


@pytest.fixture
def brief_restores(monkeypatch):
    """Shortens the wait to see whether a damaged database is still being written."""
    monkeypatch.setattr("search_sources.store.database._RESTORE_SECONDS", 0.05)


@pytest.fixture
def client():
    app = FastAPI()
    app.include_router(router)
    return TestClient(app)


@pytest.fixture
def cli(capsys):
    def run(*arguments, status=0):
        assert main(arguments) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


@pytest.fixture
def pages():
    def titled_urls(tool, args, result):
        text = result if isinstance(result, str) else json.dumps(result)
        merged = {}
        for page in pages_of_call(tool, args, text, Settings()) or []:
            merged[page.url] = merged.get(page.url) or page.title
        return list(merged.items())

    return titled_urls


@pytest.fixture
def host():
    windows.ping("window", search_sources.__version__)
    return Host()


class Host:
    """Takes the plugin's registrations, and calls its hooks as Hermes 0.19.0 does."""

    def __init__(self):
        self.hooks, self.commands = {}, {}
        self.numbers = itertools.count(1)
        search_sources.register(self)

    def register_hook(self, name, callback):
        self.hooks[name] = callback

    register_middleware = register_hook

    def register_command(self, name, handler, description, args_hint=""):
        self.commands[name] = handler

    def register_cli_command(self, name, help, setup_fn, handler_fn):
        pass

    def begin(self, session="chat", platform="desktop", message="Look it up.", history=()):
        turn = Turn(self, session, f"turn-{next(self.numbers)}", platform)
        context = {"user_message": message, "conversation_history": list(history)}
        self.hooks["pre_llm_call"](platform=platform, **context, **turn.ids)
        return turn

    def record(self, *hits, reply="Done.", session="chat", platform="desktop", query="tides"):
        """Play a turn that finds `hits`, and return its record."""
        self.begin(session, platform).search(*hits, query=query).reply(reply)
        return store.get(store.recent(1)[0]["id"])


class Turn:
    def __init__(self, host, session, turn_id, platform):
        self.host, self.hooks, self.platform = host, host.hooks, platform
        self.ids = {"session_id": session, "turn_id": turn_id, "task_id": f"task-{session}"}

    def call(self, tool, args, result, status="ok"):
        result = result if isinstance(result, str) else json.dumps(result)
        call = {"tool_name": tool, "args": args, "result": result, "status": status}
        self.hooks["post_tool_call"](**call, **self.ids)
        return self

    def search(self, *hits, query="tides"):
        rows = [{"url": hit} if isinstance(hit, str) else hit for hit in hits]
        return self.call("web_search", {"query": query}, {"success": True, "data": {"web": rows}})

    def fetch(self, url, text="", title="", error=None):
        row = {"url": url, "title": title, "content": text, "error": error}
        return self.call("web_extract", {"urls": [url]}, {"results": [row]})

    def reply(self, text="Done.", **more):
        """The hook's own answer: None if it left the reply alone."""
        surface = {"session_id": self.ids["session_id"], "platform": self.platform}
        edited = self.hooks["transform_llm_output"](response_text=text, **surface, **more)
        self.end()
        return edited

    def record(self, text="Done.", **more):
        """The record that the reply's directive names."""
        found = re.search(r'::search-sources\{id="([^"]+)"', self.reply(text, **more) or "")
        return found and store.get(found[1])

    def urls(self, text="Done.", **more):
        record = self.record(text, **more)
        return [source["url"] for source in record["sources"]] if record else []

    def end(self):
        self.hooks["on_session_end"](**self.ids)

    def delegate(self, child, goal):
        self.hooks["subagent_start"](child_session_id=child, child_goal=goal, **self._as_parent())
        return self.host.begin(child, "subagent", goal)

    def collect(self, child, summary="Found it."):
        """End a subagent's turn, and report it as stopped while this turn is the parent's."""
        edited = child.reply(summary)
        stopped = {"child_session_id": child.ids["session_id"], "child_summary": summary}
        self.hooks["subagent_stop"](**stopped, **self._as_parent())
        return edited

    def _as_parent(self):
        return {"parent_session_id": self.ids["session_id"], "parent_turn_id": self.ids["turn_id"]}
