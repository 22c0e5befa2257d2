"""A history written by Hermes, and an endpoint whose vectors know a few synonyms."""

import json
import re
import sqlite3
import threading
import time
from contextlib import closing

from snow_search import Recall

from .checkpoints import TOPICS

START = 1_780_000_000.0
DAY = 86_400
OWES, OVERDUE = "Who owes me money?", "The Norvik invoice is overdue."

_SYNONYMS = [
    {"owes", "money", "invoice", "overdue", "unpaid"},
    {"pet", "axolotl"},
    {"erase", "rm"},
]
_PLACES = {word: 1 + len(_SYNONYMS) + topic for word, topic in TOPICS.items() if word[3:]}
_PLACES |= {word: 1 + place for place, words in enumerate(_SYNONYMS) for word in words}


class Embeddings:
    """Give `respond` to a server. While `is_free` is clear it hangs, as it does past `limit`."""

    def __init__(self):
        self.texts, self.keys, self.failure, self.limit = [], set(), None, None
        self.is_free = threading.Event()
        self.is_free.set()

    def respond(self, path, headers, body):
        assert path == "/v1/embeddings"
        if self.limit and len(self.texts) > self.limit:
            self.is_free.clear()
        self.is_free.wait(60)
        if self.failure:
            return self.failure[0], {}, self.failure[1]
        texts = json.loads(body)["input"]
        self.texts += texts
        self.keys.add(headers.get("Authorization"))
        data = [{"index": at, "embedding": _vector(text)} for at, text in enumerate(texts)]
        return 200, {}, json.dumps({"data": data[::-1]}).encode()


def _vector(text):
    places = [_PLACES[word] for word in re.findall(r"\w+", text.lower()) if word in _PLACES]
    # A question and a text that have no known word are not alike either.
    places = places or [0 if text.endswith("?") else 31]
    return [float(places.count(place)) for place in range(32)]


def until(condition):
    deadline = time.monotonic() + 240
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


class World:
    def __init__(self, home, **settings):
        from hermes_state import SessionDB

        self.home, self.now, self.recall = home, START, None
        self.db = SessionDB(db_path=home / "state.db")
        self.settings = {"timeout_seconds": 120, "index": "off", "owners": ["telegram:1"]}
        self.configure(**settings)

    def configure(self, **settings):
        if self.recall:
            self.recall.close()
        self.settings |= settings
        config = json.dumps({"plugins": {"snow-search": self.settings}})
        (self.home / "config.yaml").write_text(config)
        self.recall = Recall(self.home, settings=self.settings)

    def say(self, session, text, role="user", source="cli", owner=None, **columns):
        if self.db.get_session(session) is None:
            self.db.create_session(session, source, **(owner or {}))
        self.now += DAY
        return self.db.append_message(session, role, text, timestamp=self.now, **columns)

    def call(self, session, command, output, **whose):
        function = {"name": "terminal", "arguments": json.dumps({"command": command})}
        calls = [{"id": "call", "type": "function", "function": function}]
        self.say(session, "", "assistant", tool_calls=calls, **whose)
        result = json.dumps({"output": output, "exit_code": 0})
        self.say(session, result, "tool", tool_name="terminal", tool_call_id="call")

    def settled(self):
        def state():
            meaning = self.recall.status()["meaning"]
            return meaning["state"] != "building" and meaning

        return until(state)

    def search(self, query=OWES, caller=None, asking="", **options):
        assert self.settled()["state"] == "ready"
        recall = self.recall.asked_by(caller, session_id=asking) if caller else self.recall
        return recall.search(query, **options)

    def found(self, query=OWES, **options):
        return [hit.text for hit in self.search(query, **options).hits]

    @property
    def files(self):
        return sorted(self.home.glob("plugin-data/snow-search/vectors/*/*.db"))

    def stored_vectors(self):
        def count(file):
            with closing(sqlite3.connect(file)) as db:
                return db.execute("SELECT count(*) FROM vectors").fetchone()[0]

        return sum(map(count, self.files))

    def close(self):
        self.recall.close()
        self.db.close()
