"""A small ChatGPT export to import in the demo. All of it is invented.

`python -m demo.sample_export FOLDER` writes it.
"""

import json
import sys
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

QUESTION = "what was the sourdough hydration?"
ANSWER = "Use 72% hydration for that flour: 360 g of water to 500 g, and 100 g of starter."

# The title, how many days ago it was, and each message's author, recipient and text.
_CHATS = [
    (
        "Sourdough that keeps spreading",
        410,
        [
            ("user", "all", "My sourdough spreads flat. What hydration suits a weak flour?"),
            ("assistant", "all", ANSWER),
            ("user", "all", "That worked, the loaf finally held its shape."),
            ("assistant", "all", "Good. Shorten the last proof by an hour in summer."),
        ],
    ),
    (
        "Paying off the bicycle loan",
        250,
        [
            ("user", "all", "What is the monthly payment on 1,800 at 6% over two years?"),
            ("assistant", "python", "round(1800 * 0.005 / (1 - 1.005**-24), 2)"),
            ("tool", "all", "79.78"),
            ("assistant", "all", "The bicycle loan costs 79.78 a month, or 114.72 in interest."),
        ],
    ),
    (
        "京都旅行计划",
        120,
        [
            ("user", "all", "十一月去京都看红叶，住在哪一带比较方便？"),
            ("assistant", "all", "建议住在乌丸御池附近，两条地铁线都经过那里。"),
        ],
    ),
]


def write(folder: Path) -> Path:
    """The archive, as ChatGPT would send it."""
    path = folder / "chatgpt-export.zip"
    today = datetime.now().replace(hour=19, minute=0, second=0, microsecond=0)
    chats = [
        conversation(f"sample-{number}", title, (today - timedelta(days)).timestamp(), turns)
        for number, (title, days, turns) in enumerate(_CHATS, 1)
    ]
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("conversations.json", json.dumps(chats))
        archive.writestr("user.json", json.dumps({"id": "user-sample"}))
    return path


def conversation(
    name: str, title: str, began: float, turns: list[tuple[str, str, str]]
) -> dict[str, Any]:
    """In ChatGPT's format, with the messages a minute apart."""
    parent, tool = f"{name}-root", None
    mapping: dict[str, Any] = {parent: {"id": parent, "message": None, "parent": None}}
    for place, (role, recipient, text) in enumerate(turns):
        node = f"{name}-{place}"
        content: dict[str, Any] = {"content_type": "text", "parts": [text]}
        if role == "tool" or recipient != "all":
            kind = "execution_output" if role == "tool" else "code"
            content = {"content_type": kind, "text": text}
        message = {
            "id": node,
            "author": {"role": role, "name": tool if role == "tool" else None, "metadata": {}},
            "create_time": began + 60 * place,
            "update_time": None,
            "content": content,
            "status": "finished_successfully",
            "weight": 1.0,
            "metadata": {},
            "recipient": recipient,
        }
        mapping[parent]["children"] = [node]
        mapping[node] = {"id": node, "message": message, "parent": parent, "children": []}
        parent, tool = node, recipient
    return {
        "title": title,
        "create_time": began,
        "update_time": began + 60 * len(turns),
        "mapping": mapping,
        "current_node": parent,
        "conversation_id": name,
        "id": name,
    }


if __name__ == "__main__":
    print(write(Path(sys.argv[1] if sys.argv[1:] else ".")))
