import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from hermes_search_core import read_only_address


def test_a_database_opens_read_only_whatever_its_path_holds(tmp_path):
    path = tmp_path / "100% #1 数据.db"
    sqlite3.connect(path).close()
    db = sqlite3.connect(read_only_address(path), uri=True)
    with closing(db), pytest.raises(sqlite3.OperationalError, match="readonly"):
        db.execute("CREATE TABLE t (a)")


@pytest.mark.parametrize(
    ("path", "address"),
    [(r"\\nas\home\state.db", "file:////nas/home/state.db"), (r"C:\a b", "file:///C:/a%20b")],
)
def test_windows_paths_have_no_host_part(path, address):
    assert read_only_address(PureWindowsPath(path)) == f"{address}?mode=ro"
