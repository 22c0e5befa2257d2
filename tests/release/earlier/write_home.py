"""Write home.zip: a Hermes home as snow-search 0.1.0 and search-sources 0.3.0 left it.

Run it with that release (commit cdc3ac7) and its `demo` package first on PYTHONPATH. The archive
stands for what users have on their disks, so it is never written again by newer code.
"""

import json
import os
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from demo.harness import Conversation, Home, Services

CONFIG = """\
plugins:
  enabled: [snow-search, search-sources, grok-x-search]
  snow-search:
    owners: [telegram:1001]
    include_skills: false
    session_max: 500
  search-sources:
    exclude_tools: [mcp_private_*]
    max_turns: 250
grok_x_search:
  base_url: http://127.0.0.1:8317/v1
  reasoning_effort: low
  retries: 0
"""
CHATS = [
    Conversation(
        "orchard", 1.76e9, ["Where did we plant the quinces?", "By the 東門 wall."], "Orchard"
    ),
    Conversation("tides", 1.77e9, ["Is the tide gauge back?", "Yes, since Monday."], "Tide gauge"),
]
TURNS = """
import json, sqlite3
from hermes_cli.plugins import discover_plugins, invoke_hook
from hermes_search_core import data_dir

def turn(session, number, query, pages, reply):
    ids = {"session_id": session, "turn_id": f"turn-{number}", "platform": "cli"}
    rows = [{"title": t, "url": u, "description": f"All about {t}."} for t, u in pages]
    result = json.dumps({"success": True, "data": {"web": rows}})
    invoke_hook("pre_llm_call", user_message=query, **ids)
    call = {"tool_name": "web_search", "args": {"query": query}, "result": result}
    invoke_hook("post_tool_call", **call, **ids)
    invoke_hook("transform_llm_output", response_text=reply, **ids)
    invoke_hook("on_session_end", **ids)

discover_plugins()
quince, pear = "https://orchard.example/quince", "https://orchard.example/pear"
turn("orchard", 1, "quince trees", [("Quinces", quince), ("Pears", pear)],
     f"See {quince} and https://orchard.example/invented")
turn("orchard", 2, "榅桲 修剪", [("榅桲的修剪", "https://guoyuan.example/xiujian")], "In winter.")
# While the database is locked, a record goes to waiting/.
lock = sqlite3.connect(data_dir("search-sources") / "sources.db")
lock.execute("BEGIN IMMEDIATE")
gauge = "https://harbour.example/gauge"
turn("tides", 3, "tide gauge", [("The harbour gauge", gauge)], f"It is back: {gauge}")
"""
KEPT = ("config.yaml", "state.db", "memories/*.md", "plugin-data/**/*", "plugins/**/*")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Services() as services:
        home = Home(Path(folder), services)
        home.environment |= {"PYTHONPATH": os.environ["PYTHONPATH"], "PYTHONDONTWRITEBYTECODE": "1"}
        home.write("config.yaml", CONFIG)
        home.write("memories/MEMORY.md", "Prune the quinces in February.\n")
        home.remember(CHATS)
        home.hermes("snow-search", "reload")
        home.hermes("search-sources", "setup")
        home.run("-c", TURNS)
        for database in (home.path / "state.db", *home.path.glob("plugin-data/*/*.db")):
            with closing(sqlite3.connect(database)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        archive = Path(__file__).with_name("home.zip")
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
            for file in sorted(f for pattern in KEPT for f in home.path.glob(pattern)):
                if file.is_file():
                    packed.write(file, file.relative_to(home.path))
        # What that release read back, for newer ones to be held against.
        records = json.loads(home.hermes("search-sources", "export", "--format", "json").stdout)
        text = json.dumps(records, indent=1, ensure_ascii=False)
        archive.with_name("records.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
