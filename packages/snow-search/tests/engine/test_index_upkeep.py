import json
import os
import shutil
import signal
import sys
import threading
import time

import pytest

from hermes_search_core import Caller
from snow_search import Recall
from snow_search.chats.index import access, manager
from snow_search.chats.index.layout import Layout
from snow_search.chats.index.manager import why_not
from snow_search.chats.index.remote import SEARCHER
from snow_search.chats.index.worker import Worker
from snow_search.chats.location import Location


def files(chats, pattern):
    return sorted(Layout(Location(chats.home)).serving().path.glob(pattern))


def test_near_spellings_are_found_reported_and_not_counted(indexed):
    indexed.apart("Kubernetes is down", "the migration ran", "my environment", "at night", "Москва")
    indexed.search("night")
    indexed.talk("now", "a fresh tomato", "yes", "what about kuberntes")
    slips = {"kuberntes": "Kubernetes", "migratoin": "migration", "enviornmant": "environment"}
    for typed, meant in (slips | {"tomatto": "tomato", "Моска": "Москва"}).items():
        found = indexed.search(typed, asking="now")
        assert (found.near_spellings, found.total) == ({typed: meant}, 0)
        assert found.hits[0].score < 0.7
    assert indexed.texts("light") == []
    assert indexed.search("kubernets", caller=Caller("slack")).near_spellings == {}
    assert indexed.texts("kuberntes") == ["what about kuberntes"]


def test_identifier_parts_and_folded_scripts(indexed):
    indexed.apart("call getUserById", "call get_user", "Straße ＡＰＩ 🚀 อากาศดี", "call getUser")
    assert indexed.texts("getUser")[0] == "call getUser"
    assert len(indexed.texts("getUser")) == 3
    assert indexed.total("strasse api 🚀 อากาศ") == 1


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 4] ^= 0xFF
    with path.open("r+b") as file:
        file.write(data)


def drop_the_segments(path):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"segments": 5}))


def claim_a_newer_format(path):
    data = path.read_bytes()
    at = data.rindex(b'"index_format_version":') + len(b'"index_format_version":')
    path.write_bytes(data[:at] + b"9" + data[at + 1 :])


@pytest.mark.skipif(sys.platform == "win32", reason="a mapped file cannot be changed")
@pytest.mark.parametrize(
    ("pattern", "harm"),
    [
        ("*.idx", flip_a_byte),
        ("*.term", lambda path: path.write_bytes(b"")),
        ("*.fast", lambda path: path.unlink()),
        ("*.idx", claim_a_newer_format),
        ("meta.json", lambda path: path.write_bytes(b"{")),
        ("meta.json", drop_the_segments),
        ("meta.json", lambda path: shutil.rmtree(path.parents[3])),
    ],
)
def test_damage_under_a_live_reader_gives_a_right_answer_and_a_rebuild(indexed, pattern, harm):
    indexed.apart("one puffin", "two puffins")
    assert indexed.total("puffin") == 2
    harm(files(indexed, pattern)[0])
    found = indexed.recall.search("puffin")
    assert (found.total, found.engine) == (2, "fts5")
    assert indexed.total("puffin") == 2


@pytest.fixture
def lingering_builder(monkeypatch):
    """Its work is done, but it counts as running until the event is set."""
    may_end, wait = threading.Event(), Worker._await
    monkeypatch.setattr(Worker, "_await", lambda *both: (wait(*both), may_end.wait(60)))
    yield may_end
    may_end.set()


def test_a_long_backlog_is_searched_by_fts5_until_it_is_indexed(lingering_builder, indexed):
    indexed.say("a", "puffin")
    assert indexed.total("puffin") == 1
    indexed.db.execute("BEGIN")
    for _ in range(2500):
        indexed.say("b", "puffin")
    indexed.db.execute("COMMIT")
    found = indexed.recall.search("puffin")
    lingering_builder.set()
    assert (found.total, found.engine) == (2501, "fts5")
    assert indexed.wait_for_index()["messages"] == 2501
    assert indexed.total("puffin") == 2501


def test_reload_takes_deleted_words_out_of_the_files_and_other_formats_too(indexed):
    import tantivy

    indexed.talk("secret", "zzqxsecret")
    indexed.talk("kept", "puffin")
    indexed.search("puffin")
    stranger = Layout(Location(indexed.home)).folder.parent.with_name("v99")
    stranger.mkdir()

    def is_on_disk():
        generations = Layout(Location(indexed.home)).generations()
        searchers = [tantivy.Index.open(str(each.path)).searcher() for each in generations]
        return any(searcher.doc_freq("keys", "zzqxsecret") for searcher in searchers)

    assert is_on_disk()
    indexed.delete("secret")
    indexed.recall.reload()
    assert indexed.recall.status()["index"]["state"] == "building"
    assert indexed.total("puffin") == 1
    assert not is_on_disk()
    assert not stranger.exists()


def test_a_folder_that_cannot_be_written_leaves_fts5(indexed):
    indexed.say("a", "puffin")
    (indexed.home / "plugin-data").write_bytes(b"a file in the way")
    status = indexed.recall.status()["index"]
    assert (status["state"], "could not be written" in status["reason"]) == ("unavailable", True)
    assert indexed.recall.search("puffin").total == 1
    (indexed.home / "plugin-data").unlink()
    indexed.recall.reload()
    assert indexed.total("puffin") == 1


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() == 0, reason="permissions must bind")
def test_an_index_that_has_become_read_only_is_reported(indexed):
    indexed.say("a", "puffin")
    indexed.search("puffin")
    indexed.recall.close()
    folders = [Layout(Location(indexed.home)).serving().path, Layout(Location(indexed.home)).folder]
    for folder in folders:
        folder.chmod(0o500)
    found = indexed.recall.search("puffin")
    assert (found.total, found.engine) == (1, "fts5")
    assert "read-only" in indexed.recall.status()["index"]["reason"]
    for folder in folders:
        folder.chmod(0o700)


def test_a_search_resumes_an_interrupted_reload(indexed):
    indexed.say("a", "puffin")
    indexed.search("puffin")
    indexed.recall.close()
    (first := Layout(Location(indexed.home)).serving()).retire()
    assert indexed.recall.search("puffin").total == 1
    deadline = time.monotonic() + 120
    while first.path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_without_tantivy_there_is_fts5_and_a_reason(plain, monkeypatch):
    plain.recall = Recall(plain.home)
    plain.say("a", "puffin")
    monkeypatch.setitem(sys.modules, "tantivy", None)
    for module in (manager, access):
        monkeypatch.setattr(module, "why_not", why_not.__wrapped__)
    assert plain.recall.search("puffin").engine == "fts5"
    assert "Tantivy" in plain.recall.status()["index"]["reason"]
    assert not (plain.home / "plugin-data").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_the_index_is_private_and_the_next_process_reuses_it(indexed):
    indexed.say("a", "puffin")
    indexed.search("puffin")
    assert (indexed.home / "plugin-data" / "snow-search").stat().st_mode & 0o077 == 0
    later = Recall(indexed.home)
    assert later.search("puffin").engine == "index"
    later.close()


def test_a_small_index_cleans_itself_up_after_a_deletion(indexed):
    indexed.talk("secret", "zzqxsecret")
    indexed.talk("kept", "puffin")
    indexed.search("puffin")
    first = Layout(Location(indexed.home)).serving().path
    indexed.delete("secret")
    deadline = time.monotonic() + 120
    while first.exists():
        assert indexed.recall.search("zzqxsecret").total == 0
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert indexed.wait_for_index()["messages"] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be stopped")
def test_a_searcher_that_hangs_is_not_waited_for(indexed):
    indexed.say("a", "an otter")
    assert indexed.total("otter") == 1
    with Recall(indexed.home, settings={"timeout_seconds": 0.1}) as recall:
        assert recall.search("otter").engine == "index"
        SEARCHER._process.send_signal(signal.SIGSTOP)
        assert [hit.text for hit in recall.search("otter").hits] == ["an otter"]
