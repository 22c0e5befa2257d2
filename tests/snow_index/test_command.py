"""The `snow-search` command, which is over sooner than a build."""

import json
import os
import subprocess
import sys
from contextlib import closing

import pytest
from hermes_state import SessionDB

from snow_search.chats.index.layout import Layout
from snow_search.chats.location import Location

from .helpers import eventually

COMMAND = "from snow_search.cli import main; raise SystemExit(main())"


@pytest.fixture
def index_after(tmp_path):
    with closing(SessionDB(db_path=tmp_path / "state.db")) as db:
        db.create_session("a", "cli")
        db.append_message("a", "user", "a heron")

    def run(action):
        command = [sys.executable, "-c", COMMAND, action, "--json"]
        output = subprocess.check_output(command, env=os.environ | {"HERMES_HOME": str(tmp_path)})
        return json.loads(output)["index"]

    return run


def test_a_build_that_the_command_began_is_finished(tmp_path, index_after):
    assert index_after("status")["state"] == "building"
    eventually(Layout(Location(tmp_path)).serving)


def test_reload_waits_for_the_index_and_removes_it_once_it_is_off(tmp_path, index_after):
    assert index_after("reload")["state"] == "ready"
    (tmp_path / "config.yaml").write_text("plugins: {snow-search: {index: off}}")
    assert index_after("reload")["state"] == "off"
    assert Layout(Location(tmp_path)).size() == 0
