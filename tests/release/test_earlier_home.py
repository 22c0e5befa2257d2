"""A home that the last release wrote (see earlier/write_home.py) opens whole."""

import json
import zipfile
from pathlib import Path

import pytest

from demo.harness import Home

EARLIER = Path(__file__).with_name("earlier")
RECORDS = json.loads((EARLIER / "records.json").read_bytes())

SETTINGS = """
import json
from grok_x_search.settings import load as grok
from search_sources.settings import load as sources
from snow_search.settings import current_settings as snow
loaded = {"grok_x_search": grok(), "search-sources": sources(), "snow-search": snow()}
print(json.dumps({name: each.values.model_dump(mode="json") for name, each in loaded.items()}))
assert not [warning for each in loaded.values() for warning in each.warnings]
"""


@pytest.fixture
def home(tmp_path, services):
    home = Home(tmp_path, services)
    with zipfile.ZipFile(EARLIER / "home.zip") as archive:
        archive.extractall(home.path)
    return home


def command(home, module, *arguments):
    program = f"import sys; from {module}.cli import main; sys.exit(main())"
    return json.loads(home.run("-c", program, *arguments).stdout)


def known_part(value, earlier):
    """`value` without the fields that have been added since `earlier` was written."""
    if isinstance(earlier, dict):
        return {name: known_part(value[name], earlier[name]) for name in earlier}
    if isinstance(earlier, list):
        return [known_part(*pair) for pair in zip(value, earlier, strict=True)]
    return value


def test_every_record_reads_as_it_did_and_can_be_searched(home):
    assert len(RECORDS) == 3
    assert len(list(home.path.glob("plugin-data/search-sources/waiting/*"))) == 1
    exported = command(home, "search_sources", "export", "--format", "json")
    assert known_part(exported, RECORDS) == RECORDS
    for words, title in (("pear", "Pears"), ("修剪", "榅桲的修剪"), ("gauge", "The harbour gauge")):
        hits = command(home, "search_sources", "search", words, "--json")
        assert [hit["title"] for hit in hits] == [title]


def test_the_bridge_that_it_set_up_still_serves_the_records(home):
    with home.serve() as backend:
        for record in RECORDS:
            served = backend.http.get(f"/api/plugins/search-sources/record/{record['id']}").json()
            assert known_part(served, record) == record


def test_chats_are_found_beside_the_old_index_and_after_it_is_replaced(home):
    def found():
        hits = command(home, "snow_search", "--json", "quince 东门")["hits"]
        return json.dumps(hits, ensure_ascii=False)

    history = (home.path / "state.db").read_bytes()
    (old,) = home.path.glob("plugin-data/snow-search/index/*/*/complete")
    assert "東門 wall" in found()
    assert command(home, "snow_search", "--json", "reload")["index"]["state"] == "ready"
    assert not old.exists()
    assert "東門 wall" in found()
    assert (home.path / "state.db").read_bytes() == history


def test_its_settings_hold_without_a_warning(home):
    written = {
        "grok_x_search": {"reasoning_effort": "low", "retries": 0},
        "search-sources": {"exclude_tools": ["mcp_private_*"], "max_turns": 250},
        "snow-search": {"owners": ["telegram:1001"], "include_skills": False, "session_max": 500},
    }
    assert known_part(json.loads(home.run("-c", SETTINGS).stdout), written) == written
