"""Hermes loads each plugin by its entry point, and survives its faults."""

import json
import os
import sys

import pytest

from demo.harness import PLUGINS, Home, call_then_quote

OUR_PACKAGES = ("hermes_search_core", *(name.replace("-", "_") for name in PLUGINS))

LIST_PLUGINS = """
import json
from hermes_cli.plugins import discover_plugins, get_plugin_manager
discover_plugins()
print(json.dumps(get_plugin_manager().list_plugins()))
"""

# Stands between Hermes and our hooks' work, and makes all of that work raise.
BREAK_THEN_ASK = """
import sys
from search_sources.hooks import Recorder

def broken(name):
    def fail(*args, **kwargs):
        with open("failed-hooks.txt", "a") as file:
            print(name, file=file)
        raise RuntimeError("a planted fault")
    return fail

for name in ("pre_llm_call", "post_tool_call", "transform_llm_output", "on_session_end"):
    setattr(Recorder, name, broken(name))
from hermes_cli.main import main
sys.argv = ["hermes", "-z", "Look it up"]
main()
"""

LOAD_AND_LIST = """
import argparse, json, os, sys
import hermes_cli.main
from hermes_cli.plugins import discover_plugins, get_plugin_manager
discover_plugins()
manager = get_plugin_manager()
for command in manager._cli_commands.values():
    command["setup_fn"](argparse.ArgumentParser())
commands = {name: sorted(entry) for name, entry in manager._plugin_commands.items()}
print(json.dumps([list(sys.modules), commands]), flush=True)
os._exit(0)
"""


def loaded(home):
    listed = json.loads(home.run("-c", LIST_PLUGINS).stdout.splitlines()[-1])
    return {p["name"] for p in listed if p["enabled"] and not p["error"]} & set(PLUGINS)


@pytest.mark.usefixtures("unmanaged_hermes")
def test_plugins_enable_is_all_that_it_takes(tmp_path, services):
    home = Home(tmp_path, services, plugins=[])
    assert loaded(home) == set()
    for plugin in PLUGINS:
        home.hermes("plugins", "enable", plugin, "--no-allow-tool-override")
    assert loaded(home) == set(PLUGINS)


@pytest.mark.skipif("HERMES_SEARCH_PYTHON" in os.environ, reason="it knows what 0.19.0 imports")
def test_loading_imports_no_library_and_none_of_the_work(tmp_path, services, home):
    def load(home, first=""):
        # However slow this machine is, the warm-up is not part of loading.
        no_threads = "import threading; threading.Thread.start = lambda self: None\n"
        return json.loads(home.run("-c", first + no_threads + LOAD_AND_LIST).stdout)

    without, _ = load(Home(tmp_path / "bare", services, plugins=[]))
    modules, commands = load(home)
    added = set(modules) - set(without)
    ours = {name for name in added if name.startswith(OUR_PACKAGES)}
    assert {name.partition(".")[0] for name in added - ours} <= sys.stdlib_module_names
    assert 4 <= len(ours) <= 40, sorted(ours)
    # Where Hermes registers the slash commands itself, they are the same.
    assert commands.keys() >= {"recall", "sources"}
    assert load(home, "import hermes_cli.commands\n")[1] == commands


def test_hooks_that_raise_leave_the_turn_intact(home, services):
    services.pages = [{"title": "A page", "url": "https://a.example/", "content": "Text."}]
    services.model = call_then_quote("web_search", query="anything")
    reply = home.run("-c", BREAK_THEN_ASK).stdout.strip()
    assert "https://a.example/" in reply
    assert reply == services.prompts[-1].results[0].strip()
    assert (home.folder / "failed-hooks.txt").read_text(encoding="utf-8").split() == [
        "pre_llm_call",
        "post_tool_call",
        "transform_llm_output",
        "on_session_end",
    ]


def test_a_turn_without_a_tool_or_a_link_loads_no_reader_of_results(home, services):
    services.model = lambda prompt: "Hello"
    home.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    imported = home.hermes("--oneshot=Hello").stderr
    assert "search_sources.hooks" in imported
    assert "search_sources.capture" not in imported
    assert "search_sources.store" not in imported
