"""What a backup, a restore or a killed process does to the files."""

import json
import os
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from hermes_search_core import StoreError, using_home
from search_sources import store
from search_sources.store import database, rows

PAGE_BYTES = 4_096
posix = pytest.mark.skipif(os.name != "posix", reason="file modes and pipes")

# Version 0.3.0 kept one connection in WAL mode. Each line on its input is a change.
EARLIER_VERSION = """
import json, sqlite3, sys
from sqlite_utils import Database
from search_sources.store import rows, schema
db = Database(sqlite3.connect(sys.argv[1], isolation_level=None))
db.execute("PRAGMA journal_mode = WAL").fetchall()
schema.upgrade(db)
for change in map(json.loads, sys.stdin):
    if isinstance(change, str):
        db.execute(change).fetchall()
    else:
        with db.atomic():
            rows.insert(db, change, "local")
    print(flush=True)
"""
CHECKPOINT = "PRAGMA wal_checkpoint(TRUNCATE)"


def record(number):
    page = {"title": f"Tides {number}", "snippet": f"word{number} " * 60, "domain": "a.example"}
    page |= {"tools": ["web_search"], "queries": ["tides"], "cited": False, "read": False}
    return {
        "v": 1,
        "id": f"ss-{number:012x}",
        "session_id": "chat",
        "turn_id": str(number),
        "created": 1_700_000_000,
        "label": "tides",
        "total": 4,
        "cited": 0,
        "unretrieved": [],
        "question": "",
        "attention": 0,
        "failed": [],
        "links": [],
        "sources": [page | {"url": f"https://a.example/{number}/{n}"} for n in range(4)],
    }


def records(*bounds):
    return [record(number) for number in range(*bounds)]


def save(new):
    for one in new:
        store.save(one, "local", 10_000)


def backup_of(path):
    """As `hermes backup` takes it."""
    copy = path.parents[2] / "backup.db"
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
    content = copy.read_bytes()
    copy.unlink()
    return content


@pytest.fixture
def file(data):
    data.mkdir(parents=True)
    return data / "sources.db"


@pytest.fixture
def other_backup(tmp_path):
    """From another machine, with the records 500 to 529."""
    with using_home(tmp_path / "other"):
        save(records(500, 530))
    return backup_of(tmp_path / "other/plugin-data/search-sources/sources.db")


@contextmanager
def earlier_version(file):
    """Gives a function that makes changes. The process is killed at the end."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", EARLIER_VERSION, file], **pipes) as process:

        def change(*changes):
            for one in changes:
                print(json.dumps(one), file=process.stdin, flush=True)
                assert process.stdout.readline()

        try:
            yield change
        finally:
            process.kill()


def assert_sound(file):
    """One file, in which every page of every record can be found."""
    for one in store.records():
        assert len(store.search(f"word{one['turn_id']}", 9)) == len(one["sources"]) == 4
    assert database.use(lambda db: db.execute("PRAGMA integrity_check").fetchall()) == [("ok",)]
    assert [path.name for path in file.parent.glob("sources.db*")] == [file.name]


def test_the_log_of_a_killed_earlier_version_is_kept(file):
    with earlier_version(file) as change:
        change(*records(20), CHECKPOINT, *records(20, 25))
    assert store.records() == records(25)
    assert_sound(file)


@pytest.mark.parametrize("checkpoints", [0, 1])
def test_a_restore_wins_over_the_log_that_an_earlier_version_left(file, checkpoints):
    with earlier_version(file) as change:
        change(*records(30))
        backup = backup_of(file)
        change(*records(30, 60), *[CHECKPOINT] * checkpoints, *records(60, 70))
    file.write_bytes(backup)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: store.records()[:30], range(4)))
    assert found == [records(30)] * 4
    assert_sound(file)


def test_a_log_that_would_hide_the_whole_backup_does_not(file, other_backup):
    with earlier_version(file) as change:
        change(*records(3))
    file.write_bytes(other_backup)
    assert store.records() == records(500, 530) + records(3)
    assert store.latest_in("local") == record(2)
    assert_sound(file)


def test_a_running_earlier_version_shares_the_database(file):
    with earlier_version(file) as change:
        change(record(0))
        save([record(1)])
        change(record(2))
        assert store.records() == records(3)
    assert store.records() == records(3)
    assert_sound(file)


@posix
def test_a_restore_beside_a_running_earlier_version_is_not_set_aside(file, other_backup):
    with earlier_version(file) as change:
        change(*records(60), CHECKPOINT, *records(60, 70))
        file.write_bytes(other_backup)
        with pytest.raises(StoreError, match="Restart Hermes"):
            store.records()
    assert store.records() == records(500, 530)


def interrupted_write(file, change):
    """The file before and after a transaction, and its journal just before the commit."""
    before = file.read_bytes()

    def write(db):
        db.execute("PRAGMA synchronous = OFF")  # so that the journal is valid from the start
        with database.writing(db):
            change(db)
            db.execute("PRAGMA user_version = 0")  # journals the first page, as a commit does
            return file.with_name("sources.db-journal").read_bytes()

    journal = database.use(write)
    return before, file.read_bytes(), journal


def test_a_write_that_was_killed_at_any_page_leaves_whole_records(file):
    save(records(40))
    for number in range(20):
        store.forget_record(record(number)["id"])  # with free pages, the file does not grow
    before, after, journal = interrupted_write(
        file, lambda db: rows.insert(db, record(40), "local")
    )
    states = {after[:end] + before[end:] for end in range(0, len(after) + 1, PAGE_BYTES)}
    assert len(states) > 10
    for state in states:
        file.write_bytes(state)
        file.with_name("sources.db-journal").write_bytes(journal)
        assert store.records() in (records(20, 40), records(20, 41))
        assert_sound(file)


def test_a_restore_wins_over_the_journal_of_a_killed_process(file, other_backup):
    save(records(10))
    *_, journal = interrupted_write(file, lambda db: rows.insert(db, record(10), "local"))
    file.with_name("sources.db-journal").write_bytes(journal)
    file.write_bytes(other_backup)
    assert store.records() == records(500, 530)
    assert_sound(file)


def test_a_restore_in_the_middle_of_a_write_is_not_written_over(file, other_backup, monkeypatch):
    def restore_once(*arguments):
        monkeypatch.setattr(rows, "insert", insert)
        insert(*arguments)
        file.write_bytes(other_backup)

    save(records(10))
    insert = rows.insert
    monkeypatch.setattr(rows, "insert", restore_once)
    save([record(10)])
    assert store.records() == [*records(500, 530), record(10)]
    assert_sound(file)


@pytest.mark.parametrize("written", [0, PAGE_BYTES * 3])
def test_a_restore_that_is_under_way_is_waited_for(file, other_backup, written):
    def finish():
        time.sleep(0.2)
        with file.open("r+b") as unfinished:
            unfinished.write(other_backup)

    file.write_bytes(other_backup[:written])
    restore = threading.Thread(target=finish)
    restore.start()
    save([record(0)])
    restore.join()
    assert store.records() == [*records(500, 530), record(0)]
    assert_sound(file)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_nothing_is_mapped_during_work_or_open_after_it(file):
    def mapped(db):
        db.execute("SELECT * FROM sources").fetchall()
        return str(file.parent) in Path("/proc/self/maps").read_text()

    save(records(3))
    assert not database.use(mapped)
    assert [path for path in Path("/proc/self/fd").iterdir() if path.resolve() == file] == []


@posix
def test_private_modes_come_back_but_not_to_what_setup_moved(file, data):
    save(records(1))
    for name in ("records/x.json", "sources.db.corrupt-1", "backups/1/tool.sh"):
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).touch()
    for path in [data, *data.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)
    store.count()
    still_open = {path.name for path in [data, *data.rglob("*")] if path.stat().st_mode & 0o077}
    assert still_open == {"1", "tool.sh"}


@posix
def test_a_pipe_among_the_files_blocks_nothing(host, data):
    for name in ("waiting/ss-000000000000.json", "windows/x.json"):
        (data / name).parent.mkdir(exist_ok=True)
        os.mkfifo(data / name)
    assert host.record("https://a.example/")["total"] == 1


def test_a_home_whose_name_means_something_in_a_uri(tmp_path):
    with using_home(tmp_path / "50%41 #1 &mode=ro 潮汐"):
        save(records(1))
        assert store.records() == records(1)
    assert len(list(tmp_path.glob("50%41*/plugin-data/search-sources/sources.db"))) == 1
