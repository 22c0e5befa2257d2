"""Hermes's own backup, import, restart and profiles, around `hermes serve`."""

import json
import os
import threading
import time

import pytest

from demo.harness import Home, ToolCall

ROUTES = "/api/plugins/search-sources"
MOON = "https://moon.example/phases"

# Records turns through the hooks. It is killed at the end, if asked as version 0.3.0 would be:
# in WAL mode, with a checkpoint behind it and more turns in the log.
RECORD = """
import json, os, sqlite3, sys
from hermes_search_core import data_dir
from search_sources.hooks import Recorder
name, count, *as_earlier = sys.argv[1:]
if as_earlier:
    kept = sqlite3.connect(data_dir("search-sources") / "sources.db")
    kept.execute("PRAGMA journal_mode = WAL")
    kept.execute("PRAGMA wal_autocheckpoint = 0")
    kept.execute("SELECT * FROM records").fetchall()
hooks = Recorder(None)
for n in range(int(count)):
    ids = dict(session_id=name, turn_id=str(n))
    hits = [{"url": f"https://a.example/{name}/{n}/{k}", "content": "x " * 99} for k in range(8)]
    call = dict(tool_name="web_search", args={"query": name}, result=json.dumps(hits))
    hooks.post_tool_call(**call, **ids)
    hooks.transform_llm_output(response_text="Done.", platform="cli", **ids)
    if as_earlier and n == int(count) // 2:
        kept.execute("PRAGMA wal_checkpoint(TRUNCATE)")
os._exit(0)
"""


@pytest.fixture
def home(tmp_path, services):
    services.pages = [{"title": "Phases", "url": MOON, "content": "New and full."}]
    home = Home(tmp_path, services, ["search-sources"])
    home.hermes("search-sources", "setup")
    return home


def back_up(home):
    home.run("-c", RECORD, "saved", "30")
    home.hermes("backup", "-o", str(home.folder / "backup.zip"))


def restore(home):
    home.hermes("import", "--force", str(home.folder / "backup.zip"))


def labels(backend, **parameters):
    answer = backend.http.get(f"{ROUTES}/recent", params={"limit": 100, **parameters}).json()
    assert "set_aside" not in answer
    return [record["label"] for record in answer["records"]]


def test_an_import_beside_a_running_hermes_brings_the_backup_back(home):
    back_up(home)
    with home.serve() as backend:
        assert labels(backend) == ["saved"] * 30
        home.run("-c", RECORD, "later", "60")
        assert len(labels(backend)) == 90
        restore(home)
        assert labels(backend) == ["saved"] * 30
        home.run("-c", RECORD, "after", "1")
        assert labels(backend) == ["after"] + ["saved"] * 30

        (home.path / "profiles" / "work").mkdir(parents=True)
        assert labels(backend, profile="work") == []
        assert len(labels(backend, profile="default")) == 31


def test_an_import_over_the_log_of_a_killed_earlier_version(home):
    data = home.path / "plugin-data" / "search-sources"
    back_up(home)
    home.run("-c", RECORD, "later", "30", "as earlier")
    assert (data / "sources.db-wal").stat().st_size
    (data / "setup.json").unlink()  # so that the import makes it, with its default mode
    restore(home)
    listed = json.loads(home.hermes("search-sources", "list", "--json", "--limit=99").stdout)
    assert [record["label"] for record in listed] == ["saved"] * 30
    assert [path.name for path in data.glob("sources.db*")] == ["sources.db"]
    if os.name == "posix":
        assert [path for path in [data, *data.iterdir()] if path.stat().st_mode & 0o077] == []


def test_a_late_subagents_pages_arrive_after_a_restart(home, services):
    parent_is_busy, stopped = threading.Event(), threading.Event()

    def model(prompt):
        if "[ASYNC DELEGATION" in prompt.question:
            return f"My helper found {MOON}"
        if prompt.question.startswith("Research the moon"):
            assert parent_is_busy.wait(120)
            return "Found it." if prompt.results else ToolCall("web_search", {"query": "moon"})
        if prompt.question == "Think for long.":  # which holds up the delivery
            parent_is_busy.set()
            stopped.wait(120)
            return "Too late."
        delegate = ToolCall("delegate_task", {"goal": "Research the moon"})
        return "I have asked a helper." if prompt.results else delegate

    services.model = model
    with home.serve() as backend, backend.desktop() as desktop:
        desktop.ask("Delegate this.")
        desktop.request("prompt.submit", session_id=desktop.session_id, text="Think for long.")
        deadline = time.monotonic() + 120
        while not any(home.path.glob("plugin-data/search-sources/subagents/*.json")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
    stopped.set()
    with home.serve() as backend, backend.desktop() as window:
        window.request("session.resume", session_id=desktop.stored_session_id)
        assert window.next_reply() == f"My helper found {MOON}"
        whole = backend.http.get(f"{ROUTES}/session/{desktop.stored_session_id}").json()
    assert [(source["url"], source["cited"]) for source in whole["sources"]] == [(MOON, True)]
