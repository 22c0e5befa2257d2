"""Store the conversations on standard input. Runs in Hermes's interpreter, not in ours."""

import json
import sys

from hermes_state import SessionDB

if __name__ == "__main__":
    store = SessionDB()
    for conversation in json.load(sys.stdin):
        session = conversation["id"]
        store.create_session(session, conversation["source"], **conversation["columns"])
        for number, text in enumerate(conversation["messages"]):
            role = "assistant" if number % 2 else "user"
            store.append_message(
                session, role, text, timestamp=conversation["started_at"] + 60 * number
            )
        if conversation["title"]:
            store.set_session_title(session, conversation["title"])
    store.close()
