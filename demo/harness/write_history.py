"""Store the conversations on standard input. Runs in Hermes's interpreter, not in ours."""

import json
import sys
from collections.abc import Iterator
from itertools import cycle
from typing import Any

from hermes_state import SessionDB


def rows(messages: list[str | dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Texts are the user's and the assistant's in turn. The rest are commands and their results."""
    roles = cycle(("user", "assistant"))
    for number, message in enumerate(messages):
        if isinstance(message, str):
            yield {"role": next(roles), "content": message}
            continue
        name, arguments = f"call-{number}", json.dumps({"command": message.pop("command")})
        call = {"id": name, "function": {"name": "terminal", "arguments": arguments}}
        yield {"role": "assistant", "content": "", "tool_calls": [call]}
        result = json.dumps(message)
        yield {"role": "tool", "content": result, "tool_name": "terminal", "tool_call_id": name}


if __name__ == "__main__":
    store = SessionDB()
    for conversation in json.load(sys.stdin):
        session = conversation["id"]
        store.create_session(session, conversation["source"], **conversation["columns"])
        for number, row in enumerate(rows(conversation["messages"])):
            store.append_message(session, **row, timestamp=conversation["started_at"] + 60 * number)
        if conversation["title"]:
            store.set_session_title(session, conversation["title"])
    store.close()
