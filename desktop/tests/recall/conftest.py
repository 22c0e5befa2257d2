import json
import time
from contextlib import closing

import pytest
from hermes_state import SessionDB

from hermes_search_core import hermes_home
from snow_search.surfaces.homes import current_recall

from .support import DAY


class History:
    """The stand-in's home, written by Hermes's own store."""

    def __init__(self, store):
        self.store, self.now = store, time.time() - 30 * DAY

    def chat(self, name, *texts, days_ago=None, source="cli", title=None):
        """The user and the assistant take turns. Returns the messages' ids."""
        self.now = time.time() - days_ago * DAY - len(texts) if days_ago is not None else self.now
        self.store.create_session(name, source)
        if title:
            self.store.set_session_title(name, title)
        return [self._add(name, ("user", "assistant")[n % 2], text) for n, text in enumerate(texts)]

    def run(self, name, command, exit_code=0):
        function = {"name": "terminal", "arguments": json.dumps({"command": command})}
        call = {"id": f"call-{self.now}", "type": "function", "function": function}
        self._add(name, "assistant", "", tool_calls=[call])
        result = json.dumps({"output": "done", "exit_code": exit_code})
        self._add(name, "tool", result, tool_name="terminal", tool_call_id=call["id"])

    def _add(self, name, role, text, **columns):
        self.now += 0.5
        return self.store.append_message(name, role, text, timestamp=self.now, **columns)


@pytest.fixture
def history(_home):
    settings = {"plugins": {"snow-search": {"index": "off", "meaning": "off"}}}
    (hermes_home() / "config.yaml").write_text(json.dumps(settings))
    with closing(SessionDB(db_path=hermes_home() / "state.db")) as store, current_recall():
        yield History(store)
