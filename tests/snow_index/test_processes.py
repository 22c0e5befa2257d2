"""Several real processes on one home, and what can happen to them."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing, suppress

import psutil
import pytest
from hermes_state import SessionDB

from snow_search.chats.index.layout import Layout
from snow_search.chats.location import Location

from .helpers import BothEngines, Neighbour, eventually, search, search_the_index

MESSAGES = 25_000
HERONS = MESSAGES // 50


@pytest.fixture(scope="module")
def long_history(tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "state.db"
    SessionDB(db_path=path).close()
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany(
            "INSERT INTO sessions (id, source, started_at, message_count) VALUES (?,'cli',1,100)",
            [(f"s{n}",) for n in range(MESSAGES // 100)],
        )
        db.executemany(
            "INSERT INTO messages (session_id, role, content, timestamp) VALUES (?, 'user', ?, ?)",
            [
                (f"s{n // 100}", f"{'note' if n % 50 else 'heron'} {n} {hash((n,)):x}", n)
                for n in range(MESSAGES)
            ],
        )
    return path


@pytest.fixture
def history(tmp_path, long_history):
    shutil.copy(long_history, tmp_path)
    with closing(BothEngines(tmp_path)) as history:
        yield history


def committed(home):
    """The names of the first generation's segments."""
    for generation in Layout(Location(home)).generations():
        with suppress(FileNotFoundError):
            meta = json.loads((generation.path / "meta.json").read_bytes())
            return {segment["segment_id"] for segment in meta["segments"]}
    return set()


def test_another_process_takes_over_from_a_killed_one_and_resumes(tmp_path, history):
    with Neighbour(tmp_path) as first:
        assert first.ask("heron")["total"] == HERONS
        builders = eventually(psutil.Process(first.process.pid).children)
        eventually(Layout(Location(tmp_path)).generations)
        assert search(history, "heron").counts["deep_messages"] == HERONS
        eventually(lambda: committed(tmp_path), pause=0.005)
        (begun,) = Layout(Location(tmp_path)).generations()
    assert search_the_index(history, "heron").counts["deep_messages"] == HERONS
    assert Layout(Location(tmp_path)).serving().path == begun.path

    def has_ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    eventually(lambda: all(map(has_ended, builders)))


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved")
def test_a_build_outlasts_the_deletion_of_its_folder_and_ends_as_one_segment(tmp_path, history):
    search(history, "heron")
    eventually(lambda: committed(tmp_path), pause=0.005)
    (tmp_path / "plugin-data").rename(tmp_path / "bin")
    eventually(lambda: history.index()["state"] != "building")
    assert (history.index()["state"], history.index()["messages"]) == ("ready", MESSAGES)
    assert len(committed(tmp_path)) == 1


def test_a_build_that_was_handed_over_outlives_its_process(tmp_path, history):
    hand_over = (
        "import atexit, snow_search.chats.index.worker as worker; worker._SHORT_RUN_SECONDS = 0.1;"
        "atexit.register(lambda: recall.close(lets_work_go_on=True))"
    )
    with Neighbour(tmp_path, hand_over) as neighbour:
        neighbour.ask("heron")
        eventually(Layout(Location(tmp_path)).generations, pause=0.005)
        neighbour.process.communicate()
    assert eventually(Layout(Location(tmp_path)).serving).progress() == (1.0, MESSAGES)


def test_a_killed_builder_is_started_again(tmp_path, history):
    with Neighbour(tmp_path) as neighbour:
        neighbour.ask("heron")
        (builder,) = eventually(psutil.Process(neighbour.process.pid).children)
        eventually(Layout(Location(tmp_path)).generations, pause=0.005)
        with suppress(psutil.NoSuchProcess):
            builder.kill()
        eventually(Layout(Location(tmp_path)).serving)
        answer = neighbour.ask("heron")
    assert (answer["engine"], answer["total"], answer["messages"]) == ("index", HERONS, MESSAGES)


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_hermes_writes_throughout_a_build_and_every_process_sees_it(tmp_path, history, journal):
    with closing(SessionDB(db_path=tmp_path / "state.db")) as db:
        assert db._conn.execute(f"PRAGMA journal_mode = {journal}").fetchone()[0] == journal.lower()
        db.create_session("live", "cli")
        written = []

        def write_until_ready():
            written.append(db.append_message("live", "user", "one more heron"))
            return history.index()["state"] == "ready"

        with Neighbour(tmp_path) as neighbour:
            neighbour.ask("heron")
            eventually(write_until_ready, pause=0.01)
            assert neighbour.ask("heron")["total"] == HERONS + len(written)
            db.delete_session("s0")
            assert neighbour.ask("heron")["total"] == HERONS + len(written) - 2
        assert (
            search_the_index(history, "heron").counts["deep_messages"] == HERONS + len(written) - 2
        )


@pytest.mark.skipif(sys.platform == "win32", reason="no limit on a file's size")
def test_a_full_disk_is_reported_and_leaves_no_half_index(tmp_path, history):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))"
    with Neighbour(tmp_path, limit) as neighbour:
        eventually(lambda: neighbour.ask("heron")["state"] == "unavailable", pause=0.1)
        answer = neighbour.ask("heron")
    assert (answer["total"], answer["engine"]) == (HERONS, "fts5")
    assert "could not be written" in answer["reason"]
    assert search_the_index(history, "heron").counts["deep_messages"] == HERONS


def restore_by_sqlite(backup, live):
    with closing(sqlite3.connect(backup)) as source, closing(sqlite3.connect(live)) as target:
        source.backup(target)


def restore_by_copy(backup, live):
    for suffix in ("-wal", "-shm"):
        live.with_name(live.name + suffix).unlink(missing_ok=True)
    shutil.copyfile(backup, live)


def restore_by_rename(backup, live):
    for suffix in ("", "-wal", "-shm"):
        live.with_name(live.name + suffix).unlink(missing_ok=True)
    backup.rename(live)


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be replaced")
@pytest.mark.parametrize("restore", [restore_by_sqlite, restore_by_copy, restore_by_rename])
def test_a_restored_backup_that_reuses_ids_is_noticed(tmp_path, restore):
    live, backup = tmp_path / "state.db", tmp_path / "backup.db"
    for path, animal in ((live, "heron"), (backup, "otter")):
        with closing(SessionDB(db_path=path)) as db:
            db.create_session("same", "cli")
            db.append_message("same", "user", "a badger", timestamp=1.0)
            db.append_message("same", "user", f"a {animal}")
    with Neighbour(tmp_path) as neighbour:
        eventually(lambda: neighbour.ask("heron")["engine"] == "index")
        restore(backup, live)
        answers = [neighbour.ask(animal) for animal in ("heron", "otter", "badger")]
    assert [(a["total"], a["engine"]) for a in answers] == [
        (0, "index"),
        (1, "index"),
        (1, "index"),
    ]
