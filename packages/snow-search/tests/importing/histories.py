"""Invented chats, in each assistant's own format."""

import io
import json
from datetime import UTC, datetime
from zipfile import ZIP_DEFLATED, ZipFile

START = 1_700_000_000.0


def iso(minute):
    return datetime.fromtimestamp(START + 60 * minute, UTC).isoformat().replace("+00:00", "Z")


def zipped(files, compression=ZIP_DEFLATED):
    data = io.BytesIO()
    with ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return data.getvalue()


def gpt_message(role, content, minute=None, *, name=None, **fields):
    if isinstance(content, str):
        content = {"content_type": "text", "parts": [content]}
    return {
        "author": {"role": role, "name": name},
        "create_time": None if minute is None else START + 60 * minute,
        "content": content,
        "recipient": "all",
        "metadata": {},
        **fields,
    }


def gpt_tree(name, nodes, current, **fields):
    """`nodes` has each node's parent and message."""
    mapping = {key: {"parent": parent, "message": said} for key, (parent, said) in nodes.items()}
    return {
        "title": f"About {name}",
        "create_time": START,
        "mapping": {"root": {"parent": None, "message": None}, **mapping},
        "current_node": current,
        "conversation_id": name,
        **fields,
    }


def gpt_chat(name, *messages, **fields):
    """Plain texts are the user's and the assistant's in turn."""
    nodes, parent = {}, "root"
    for place, said in enumerate(messages):
        if isinstance(said, str):
            said = gpt_message(("user", "assistant")[place % 2], said, place)
        nodes[f"n{place}"], parent = (parent, said), f"n{place}"
    return gpt_tree(name, nodes, parent, **fields)


def claude_message(uuid, sender, text, minute=0, **fields):
    blocks = [{"type": "text", "text": text}]
    said = {"uuid": uuid, "sender": sender, "created_at": iso(minute), "text": text}
    return {**said, "content": blocks, "attachments": [], "files": [], **fields}


def claude_chat(name, *messages):
    times = {"created_at": iso(0), "updated_at": iso(0)}
    return {"uuid": name, "name": f"About {name}", **times, "chat_messages": list(messages)}


def code_line(uuid, role, content, minute=0, *, session="s1", reply=None, **fields):
    message = {"role": role, "content": content, **({"id": reply} if reply else {})}
    line = {"parentUuid": None, "isSidechain": False, "sessionId": session, "type": role}
    return {**line, "message": message, "uuid": uuid, "timestamp": iso(minute), **fields}


def codex_line(stream, minute=0, **payload):
    return {"timestamp": iso(minute), "type": stream, "payload": payload}


def codex_item(role, *parts, minute=0):
    kind = "output_text" if role == "assistant" else "input_text"
    content = [{"type": kind, "text": text} for text in parts]
    return codex_line("response_item", minute, type="message", role=role, content=content)


def codex_turn(question, answer, minute=0):
    return [
        codex_item("user", question, minute=minute),
        codex_line("event_msg", minute, type="user_message", message=question),
        codex_line("event_msg", minute, type="agent_message", message=answer),
        codex_item("assistant", answer, minute=minute),
    ]


def codex_log(name, *lines, **meta):
    return [codex_line("session_meta", id=name, timestamp=iso(0), **meta), *lines]
