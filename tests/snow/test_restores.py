"""Wrong clocks, edits in place, backups and clones."""

import os
import shutil
import sys
import time
from contextlib import suppress

import psutil
import pytest

from .world import World, at, contents, sessions

YEAR = 365 * 86_400


def test_a_stamp_in_the_future_is_placed_by_its_order_of_writing(world):
    world.chat("first", at(5), "a heron at first", "Yes")
    world.chat("wrong", time.time() + YEAR, "a heron by a wrong clock", "Yes")
    assert sessions(world.search("heron", sort="newest")) == ["wrong", "first"]
    world.chat("last", at(2), "a heron at last", "Yes")
    world.chat("imported", at(9), "a heron long ago", "Yes")
    order = ["last", "wrong", "first", "imported"]
    assert sessions(world.search("heron", sort="newest")) == order
    assert sessions(world.search("what did we do this month?")) == order
    assert set(sessions(world.search("where did we leave off"))) == {"last"}


@pytest.mark.parametrize("goes_on", [False, True])
def test_a_row_that_is_edited_in_place_is_found_by_its_new_words(world, goes_on):
    asked, reply = world.chat("a", at(2), "summarise the heron notes", "")
    assert world.search("heron")["total"] == 1
    for number, text in ((asked, "summarise the otter notes"), (reply, "An otter swims")):
        world.db._conn.execute("UPDATE messages SET content = ? WHERE id = ?", (text, number))
    if goes_on:
        world.db.append_message("a", "user", "thanks")
    assert (world.search("otter")["total"], world.search("heron")["hits"]) == (2, [])


def test_machine_text_is_neither_found_nor_quoted(world):
    steer = "[OUT-OF-BAND USER MESSAGE — a direct message]\nuse tabs\n[/OUT-OF-BAND USER MESSAGE]"
    reply = 'Tabs it is.\n\n::search-sources{id="a1" n="3" c="1"}'
    world.chat("a", at(2), steer, reply, "Cronjob Response: tabs\n(job_id: 1)", "Noted")
    assert sorted(contents(world.search("tabs"))) == ["Tabs it is.", "use tabs"]
    assert [world.search(word)["counts"]["deep_messages"] for word in ("sources", "band")] == [0, 0]


@pytest.mark.parametrize("index", ["auto"], indirect=True)
@pytest.mark.parametrize("setting", ["auto", "off"])
@pytest.mark.parametrize("has_chats", [False, True])
def test_a_clones_copy_of_the_index_is_removed(world, tmp_path_factory, setting, has_chats):
    world.chat("a", at(2), "zzqxheron", "Yes")
    world.search("heron")
    clone = World(tmp_path_factory.mktemp("clone"), setting)
    shutil.copytree(world.path / "plugin-data", clone.path / "plugin-data")
    assert "zzqxheron" in clone.indexed_words()
    if has_chats:
        clone.chat("b", at(1), "an otter", "Yes")
    assert clone.call(query="zzqxheron")["total"] == 0
    assert "zzqxheron" not in clone.indexed_words()
    clone.close()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
@pytest.mark.parametrize("index", ["auto"], indirect=True)
def test_a_restored_index_is_made_private_again(world, tmp_path_factory):
    world.chat("a", at(2), "a heron", "Yes")
    world.search("heron")
    world.close()
    new = World(shutil.copytree(world.path, tmp_path_factory.mktemp("new") / "home"), "auto")
    ours = [*(new.path / "plugin-data").rglob("*")]
    for path in ours:
        path.chmod(0o755)
    assert new.search("heron")["total"] == 1
    assert not any(path.stat().st_mode & 0o077 for path in ours if path.exists())
    new.close()


@pytest.mark.skipif(sys.platform == "win32", reason="a mapped file cannot be changed")
@pytest.mark.parametrize("index", ["auto"], indirect=True)
def test_files_that_are_cut_short_during_a_search_do_not_end_the_host(world, monkeypatch):
    from snow_search.chats.index.snapshot import Snapshot

    world.chat("a", at(2), *[f"heron number{n}" for n in range(400)])
    assert world.search("heron")["search_info"]["engine"] == "index"
    with monkeypatch.context() as patch:  # as if it happened just after the check
        patch.setattr(Snapshot, "is_current", lambda _: True)
        for file in (world.path / "plugin-data").rglob("*.*"):
            if file.is_file():
                os.truncate(file, 0)
        result = world.call(query="heron")
    assert (result["total"], result["search_info"]["engine"]) == (400, "fts5")
    world.call(query="heron")
    assert world.search("heron")["search_info"]["engine"] == "index"


@pytest.mark.skipif(sys.platform != "linux", reason="lists mapped files")
def test_nothing_in_the_home_stays_open_when_idle(world, monkeypatch):
    from snow_search.chats.index.remote import SEARCHER

    def held():
        files = []
        for each in (psutil.Process(), *psutil.Process().children()):
            with suppress(psutil.Error, OSError):  # a builder may have just ended
                files += each.open_files() + each.memory_maps()
        return [file.path for file in files if str(world.path) in file.path]

    monkeypatch.setattr("snow_search.background.IDLE_SECONDS", 2)
    SEARCHER.end()
    world.chat("a", at(2), "a heron", "Yes")
    world.facts.add_fact("a heron is grey")
    world.close_stores()
    assert world.search("heron")["total"] == 2
    assert held()
    deadline = time.monotonic() + 60
    while held():
        assert time.monotonic() < deadline
        time.sleep(0.1)
    world.chat("b", at(1), "another heron", "Yes")
    assert world.call(query="heron")["total"] == 3
    SEARCHER.end()
