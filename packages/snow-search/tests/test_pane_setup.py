"""`snow-search setup` puts the Recall pane in place."""

import json
import runpy

import pytest

from snow_search.api import router
from snow_search.cli import main

BRIDGE = "plugins/snow-search/dashboard"
DESKTOP = "desktop-plugins/snow-search/plugin.js"


@pytest.fixture
def command(plugin, capsys):
    plugin.configure(index="off", meaning="off")
    return lambda *words: (main(list(words)), "".join(capsys.readouterr()))


def pane_check(command):
    checks = json.loads(command("doctor", "--json")[1])["checks"]
    return next(check["status"] for check in checks if check["name"] == "pane")


def test_setup_writes_a_tab_with_routes_and_a_desktop_file(plugin, command):
    assert pane_check(command) == "note"
    assert command("setup")[0] == 0
    bridge = plugin.home / BRIDGE
    manifest = json.loads((bridge / "manifest.json").read_text())
    assert (manifest["name"], manifest["tab"]) == ("snow-search", {"path": "/recall"})
    assert runpy.run_path(str(bridge / manifest["api"]))["router"] is router
    assert (bridge / manifest["entry"]).is_file()
    assert pane_check(command) == "ok"

    plugin.write(DESKTOP, "an older version")
    assert pane_check(command) == "problem"
    assert "Kept a copy" in command("setup")[1]
    assert command("setup", "--undo")[0] == 0
    assert list(plugin.home.glob("*plugins/*")) == []


def test_a_plugin_directory_keeps_its_own_bridge(plugin, command):
    plugin.write("plugins/snow-search/plugin.yaml", "name: snow-search\n")
    assert "Capabilities > Plugins" in command("setup")[1]
    assert [(plugin.home / name).exists() for name in (BRIDGE, DESKTOP)] == [False, True]


def test_a_folder_that_cannot_be_made_is_named(plugin, command):
    plugin.write("desktop-plugins", "a file in the way")
    status, said = command("setup")
    assert (status, "desktop-plugins" in said.partition("pane's files:")[2]) == (1, True)
