import json
import sqlite3
from contextlib import closing

import pytest

import snow_search


class Context:
    """Records what the plugin registers."""

    def __init__(self):
        self.commands, self.hooks = {}, {}

    def register_tool(self, **tool):
        self.tool = tool

    def register_command(self, name, handler, **_):
        self.commands[name] = handler

    def register_cli_command(self, name, *_, **__):
        self.cli_name = name

    def register_hook(self, name, callback):
        self.hooks[name] = callback

    register_middleware = register_hook


class Plugin:
    """The plugin, registered for a home that has no chats."""

    def __init__(self, home):
        self.home, self.context = home, Context()
        snow_search.register(self.context)

    def write(self, name, content):
        file = self.home / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def configure(self, config=(), **settings):
        self.write(
            "config.yaml", json.dumps({"plugins": {"snow-search": settings}, **dict(config)})
        )

    def add_facts(self, *facts):
        with closing(sqlite3.connect(self.home / "memory_store.db")) as db, db:
            db.execute(
                "CREATE TABLE IF NOT EXISTS facts (fact_id INTEGER PRIMARY KEY, content, category,"
                " tags, trust_score DEFAULT 0.5, updated_at DEFAULT CURRENT_TIMESTAMP)"
            )
            db.executemany("INSERT INTO facts (content) VALUES (?)", [(fact,) for fact in facts])

    def call(self, **arguments):
        return json.loads(self.context.tool["handler"](arguments, session_id="asking", task_id="t"))

    def found(self, query, **arguments):
        return [hit["content"] for hit in self.call(query=query, **arguments)["hits"]]


@pytest.fixture(scope="session", autouse=True)
def _never_the_users_models(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SNOW_SEARCH_CACHE", str(tmp_path_factory.mktemp("no-models")))
        yield


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    monkeypatch.setenv("HERMES_HOME", str(tmp_path))
    # A late warm-up would run in whichever home a later test has set.
    monkeypatch.setattr(snow_search, "_warm_up", lambda: None)
    return Plugin(tmp_path)
