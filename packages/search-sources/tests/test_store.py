import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from search_sources import store
from search_sources.store import connections, database, fulltext

A, B = "https://a.example/page", "https://b.example/page"
OLD_ID = "ss-0123456789ab"
OLD = {
    "v": 1,
    "id": OLD_ID,
    "session_id": "old-chat",
    "turn_id": "t",
    "created": 1_700_000_000,
    "label": "潮汐",
    "total": 75,
    "cited": 1,
    "sources": [
        {
            "url": A,
            "title": "Quokka tides",
            "snippet": "",
            "domain": "a.example",
            "tools": ["web_extract"],
            "queries": ["潮汐"],
            "cited": True,
        }
    ],
}


@pytest.fixture
def old_file(data):
    def write(content, record_id=OLD_ID):
        path = data / "records" / f"{record_id}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    return write


def on_disk(data):
    """Read by another process: closing the file here would drop this one's locks on it."""
    script = (
        "import pathlib, sys\n"
        "for p in pathlib.Path(sys.argv[1]).rglob('*'):\n"
        "    if p.is_file() and not p.name.endswith('-shm'):\n"
        "        sys.stdout.buffer.write(p.read_bytes())"
    )
    return subprocess.check_output([sys.executable, "-c", script, data]).lower()


@pytest.fixture
def first_format(data):
    data.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(data / "sources.db")) as connection:
        connection.executescript(
            (Path(__file__).parent / "data" / "format-1.sql").read_text("utf-8")
        )


def indexed_words(data):
    with closing(sqlite3.connect(data / "sources.db")) as connection:
        connection.execute("CREATE VIRTUAL TABLE temp.w USING fts5vocab(main, source_words, row)")
        return {word for (word,) in connection.execute("SELECT term FROM w")}


@pytest.mark.usefixtures("first_format")
def test_a_database_of_the_first_format_opens(host, data):
    (record,) = store.records()
    assert (record["label"], record["unretrieved"]) == ("tides", ["https://nowhere.example/x"])
    assert [(s["title"], s["cited"], s["read"]) for s in record["sources"]] == [
        ("潮汐的原理", True, False),
        ("Spring tides", False, True),
    ]
    queries = ("潮汐", "海水的漲落", "springs", "cafe")
    assert [len(store.search(query, 9)) for query in queries] == [1, 1, 1, 1]
    assert (store.forget_record(record["id"]), store.count(), indexed_words(data)) == (1, 0, set())


@pytest.mark.usefixtures("first_format")
def test_old_records_are_indexed_by_a_search_and_not_by_a_turn(host, data):
    host.record({"url": A, "title": "Quokka"})
    assert {"quokka", "spring"} & indexed_words(data) == {"quokka"}
    assert store.forget_session("first-format") == 1
    assert [hit["url"] for hit in store.search("tides", 9)] == [A]
    assert b"spring" not in on_disk(data)


def test_the_index_is_built_again_when_cores_words_change(host, data, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(fulltext, "words_version", lambda: "earlier")
        earlier.setattr(fulltext, "key_line", lambda text: "stale")
        ids = [host.record({"url": f"{A}/{n}", "title": "Quokka"})["id"] for n in range(3)]
        assert store.search("quokka", 9) == []
    assert store.forget_record(ids[0]) == 1
    assert [hit["record_id"] for hit in store.search("quokka", 9)] == ids[:0:-1]
    assert "stale" not in indexed_words(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_old_record_opens_and_stays_in_place(old_file, encoding):
    path = old_file(json.dumps(OLD, ensure_ascii=False).encode(encoding))
    before = path.read_bytes()
    added = {"unretrieved": [], "question": "", "attention": 0, "failed": [], "links": []}
    expected = OLD | added | {"sources": [OLD["sources"][0] | {"read": True}]}
    assert store.get(OLD_ID) == expected
    assert [hit["record_id"] for hit in store.search("quokka", 9)] == [OLD_ID]
    assert (store.get(OLD_ID), store.count(), path.read_bytes()) == (expected, 1, before)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"v": 1',
        b"\xff\x00\x01",
        b"[]",
        b"[" * 10**5,
        OLD | {"created": 1e99},
        OLD | {"sources": 3},
    ],
    ids=lambda content: str(content)[-20:],
)
def test_a_damaged_old_record_costs_only_itself(old_file, content, caplog):
    damaged = old_file(content, "ss-ffffffffffff")
    old_file(OLD)
    assert [summary["id"] for summary in store.recent(9)] == [OLD_ID]
    assert store.get("ss-ffffffffffff") is None
    assert caplog.text.count("ss-ffffffffffff.json is damaged") == 1
    assert (store.forget_record("ss-ffffffffffff"), damaged.exists()) == (1, False)


def test_an_old_records_sources_are_cleaned(old_file):
    sources = [7, {"url": "javascript:x"}, {"url": f"{A}?token=abc", "title": "\x1b[31mRed\ud83d"}]
    old_file(OLD | {"sources": sources})
    assert [(s["url"], s["title"]) for s in store.records()[0]["sources"]] == [(A, "Red\ufffd")]


@pytest.mark.parametrize(
    "forget",
    [
        lambda: store.forget_record(OLD_ID),
        lambda: store.forget_session("old-chat"),
        lambda: store.forget_before(1_700_000_001),
    ],
)
@pytest.mark.parametrize("imported", [True, False])
def test_forgetting_leaves_no_trace_on_disk(host, data, old_file, forget, imported):
    kept = host.record(B)
    old_file(OLD)
    if imported:
        store.count()
    assert b"quokka" in on_disk(data)
    assert forget() == 1
    assert (store.records(), store.get(OLD_ID), store.search("quokka", 9)) == ([kept], None, [])
    assert b"quokka" not in on_disk(data)


def test_only_the_newest_turns_are_kept_and_old_files_stay(host, configure, old_file):
    configure(max_turns=2)
    old_file(OLD)
    ids = [host.record({"url": A, "title": f"word{n}"})["id"] for n in range(4)]
    assert [summary["id"] for summary in store.recent(9)] == [ids[3], ids[2], OLD_ID]
    assert (store.search("word1", 9), len(store.search("word2", 9))) == ([], 1)


def test_credentials_are_never_stored(host, data):
    signed = "https://user:hunter2@a.example/f?id=7&X-Amz-Signature=hunter2#access_token=hunter2"
    hit = {"url": signed, "title": f"Copy of {signed}", "snippet": f"{signed} ftp://u:hunter2@h/"}
    reply = f"{signed} and https://b.example/?api_key=hunter2"
    record = host.record(hit, reply=reply, query=f"what is {signed}")
    assert (record["sources"][0]["url"], record["cited"]) == ("https://a.example/f?id=7", 1)
    assert record["unretrieved"] == ["https://b.example/"]
    assert b"hunter2" not in on_disk(data)


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_the_files_are_private(host, data):
    host.record(A)
    assert [p.name for p in [data, *data.rglob("*")] if p.stat().st_mode & 0o077] == []


def test_a_locked_database_costs_neither_the_reply_nor_the_record(host, data):
    host.record(A)
    with closing(sqlite3.connect(data / "sources.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        record = host.begin(platform="desktop").search(B).record()
        assert record["sources"][0]["url"] == B
        assert store.count() == 1
    assert (store.latest_in("local"), store.count()) == (record, 2)
    assert list((data / "waiting").iterdir()) == []


def test_a_full_disk_leaves_the_reply_whole(host, data, caplog, monkeypatch):
    def on_a_full_disk(*arguments):
        connection = connections.connect(*arguments)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    host.record(A)
    monkeypatch.setattr(database, "connect", on_a_full_disk)
    (data / "waiting").write_text("in the way of the fallback")
    turn = host.begin().search(*(f"{B}/{n}" for n in range(500)))
    assert turn.reply('Done.\n\n::search-sources{id="x"}') == "Done."
    assert "disk is full" in caplog.text
    assert store.count() == 1


@pytest.mark.usefixtures("brief_restores")
def test_a_corrupt_database_is_set_aside(host, data, caplog):
    junk = b"not a database " * 500
    (data / "sources.db").write_bytes(junk)
    assert host.begin().search(A).urls() == [A]
    assert [path.read_bytes() for path in data.glob("sources.db.corrupt-*")] == [junk]
    assert "set aside" in caplog.text


@pytest.mark.usefixtures("brief_restores")
def test_damage_deep_in_the_file_is_noticed_when_it_is_read(host, data):
    host.record(A)
    with (data / "sources.db").open("r+b") as file:
        file.seek(4096 * 3)
        file.write(b"\xff" * 4096 * 8)
    assert store.records() == []
    assert len(list(data.glob("sources.db.corrupt-*"))) >= 1
    assert host.begin().search(B).urls() == [B]


@pytest.mark.usefixtures("brief_restores")
def test_routes_and_commands_report_a_database_that_was_set_aside(host, data, client, cli):
    (data / "sources.db").write_bytes(b"not a database " * 500)
    paths = ("/recent", "/health", "/search?q=tides", "/session/chat")
    reported = [client.get(path).json()["set_aside"] for path in paths]
    (aside,) = data.glob("sources.db.corrupt-*")
    assert reported == [[aside.name]] * 4
    assert "was set aside" in cli("list")
    assert aside.name in cli("doctor", status=1)
    aside.unlink()
    assert client.get("/recent").json().keys() == {"records", "next", "revision"}


def test_a_record_from_the_future_is_placed_by_its_order_of_writing(host, configure, monkeypatch):
    now = time.time()

    def record(days):
        with monkeypatch.context() as clock:
            clock.setattr(
                "search_sources.record.building.time", Mock(time=lambda: now + days * 86_400)
            )
            return host.begin().search(A).record()["id"]

    def listed():
        return [summary["id"] for summary in store.recent(9)]

    first, future = record(-2), record(365)
    assert listed() == [future, first]
    last, earliest = record(-1), record(-3)
    assert listed() == [last, future, first, earliest]
    assert store.latest_in("local")["id"] == store.records()[-1]["id"] == last
    configure(max_turns=2)
    assert [record(0), last] == listed()


def test_an_old_file_from_the_future_is_not_the_latest(host, old_file):
    latest = host.record(B)
    old_file(OLD | {"created": time.time() + 1e8})
    assert [summary["id"] for summary in store.recent(9)] == [latest["id"], OLD_ID]


def test_a_database_that_the_user_deleted_starts_afresh(host, data):
    host.record(A)
    for path in data.glob("sources.db*"):
        path.unlink()
    host.record(B)
    assert (store.count(), (data / "sources.db").exists()) == (1, True)


WRITER = """
import json, sys
from search_sources.hooks import Recorder
from search_sources import store
hooks, name, turns = Recorder(None), sys.argv[1], int(sys.argv[2])
print("ready", flush=True)
sys.stdin.readline()
for n in range(turns):
    ids = dict(session_id=name, turn_id=str(n))
    hits = json.dumps([{"url": f"https://a.example/{name}/{n}/{k}"} for k in range(20)])
    hooks.post_tool_call(tool_name="web_search", args={"query": "tides"}, result=hits, **ids)
    hooks.transform_llm_output(response_text="Done.", platform="cli", **ids)
    print(n, flush=True)
"""


def test_four_processes_one_of_them_killed_lose_no_finished_record(data):
    turns = {"one": 40, "two": 40, "three": 40, "victim": 9_000}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    writers = {
        name: subprocess.Popen([sys.executable, "-c", WRITER, name, str(count)], **pipes)
        for name, count in turns.items()
    }
    for writer in writers.values():
        assert writer.stdout.readline() == "ready\n"
    for writer in writers.values():
        writer.stdin.close()  # they all create and migrate the database at once
    finished = {("victim", writers["victim"].stdout.readline().strip()) for _ in range(15)}
    writers["victim"].kill()
    for name, writer in writers.items():
        with writer:
            finished |= {(name, line.strip()) for line in writer.stdout}
    records = store.records()
    assert len(finished) >= 135
    assert finished <= {(record["session_id"], record["turn_id"]) for record in records}
    assert {len(record["sources"]) for record in records} == {20}
    assert database.use(lambda db: db.execute("PRAGMA integrity_check").fetchall()) == [("ok",)]
    assert list(data.glob("*corrupt*")) == []
