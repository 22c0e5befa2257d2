"""A Hermes home written through Hermes's own stores, and searched through its tool registry."""

import json
import os
import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

ZONE = "Asia/Shanghai"
NOW = datetime(2026, 6, 19, 15, 0, tzinfo=ZoneInfo(ZONE))  # a Friday


def at(days_ago, hour=10):
    return (NOW.replace(hour=hour) - timedelta(days=days_ago)).timestamp()


def contents(result):
    return [hit["content"] for hit in result["hits"]]


def sources(result):
    return [hit["source"] for hit in result["hits"]]


def sessions(result):
    return [hit.get("session_id") for hit in result["hits"]]


class World:
    def __init__(self, path, index):
        self.path, self.index = path, index
        self._db = self._facts = None
        self.enter()
        self.configure()

    def enter(self):
        os.environ["HERMES_HOME"] = str(self.path)
        return self

    def configure(self, config=(), plugins=(), **settings):
        own = {"index": self.index, "deep_search_load_mode": "ondemand", **settings}
        block = {"enabled": ["snow-search"], "snow-search": own, **dict(plugins)}
        self.write("config.yaml", json.dumps({"timezone": ZONE, "plugins": block, **dict(config)}))

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def skill(self, folder, description, body=""):
        name = folder.rpartition("/")[2]
        text = f"---\nname: {name}\ndescription: {description}\n---\n{body}\n"
        return self.write(f"skills/{folder}/SKILL.md", text)

    @property
    def db(self):
        from hermes_state import SessionDB

        self._db = self._db or SessionDB(db_path=self.path / "state.db")
        return self._db

    @property
    def facts(self):
        from plugins.memory.holographic.store import MemoryStore

        self._facts = self._facts or MemoryStore(db_path=self.path / "memory_store.db")
        return self._facts

    def memory(self, **arguments):
        """Call Hermes's `memory` tool."""
        from tools.memory_tool import MemoryStore, memory_tool

        store = MemoryStore()
        store.load_from_disk()
        return json.loads(memory_tool(store=store, target="memory", **arguments))

    def chat(self, session, start, *texts, source="cli", title=None, **columns):
        """The user and the assistant speak in turn, a minute apart. Returns the message ids."""
        self.db.create_session(session, source, **columns)
        if title:
            self.db.set_session_title(session, title)
        return [
            self.db.append_message(
                session, "assistant" if n % 2 else "user", text, timestamp=start + 60 * n
            )
            for n, text in enumerate(texts)
        ]

    def raw(self, session="asking", **arguments):
        from tools.registry import registry

        return registry.dispatch("snow_search", arguments, task_id=session, session_id=session)

    def call(self, session="asking", **arguments):
        return json.loads(self.raw(session, **arguments))

    def search(self, query="", session="asking", **arguments):
        """A search that must succeed. With `index: auto`, the index is ready first."""
        self.wait_for_index()
        result = self.call(session, query=query, **arguments)
        assert result["success"], result
        return result

    def wait_for_index(self):
        if self.call(action="status")["index"]["state"] == "off":
            self.call(query="hello")  # on demand, a search starts it
        deadline = time.monotonic() + 120
        while (state := self.call(action="status")["index"]["state"]) == "building":
            assert time.monotonic() < deadline, "the index was not built"
            time.sleep(0.02)
        return state

    def indexed_words(self):
        """Every key in the index's files, of deleted messages too."""
        import tantivy

        folders = (meta.parent for meta in (self.path / "plugin-data").rglob("meta.json"))
        searchers = (tantivy.Index.open(str(folder)).searcher() for folder in folders)
        return {key for each in searchers for key, _ in each.terms_with_prefix("keys", "")}

    def close_stores(self):
        for store in (self._db, self._facts):
            if store is not None:
                store.close()
        self._db = self._facts = None

    def close(self):
        from snow_search.surfaces.homes import current_recall

        self.enter()
        current_recall().close()
        self.close_stores()
