"""Hermes loads each plugin by its entry point, and survives its faults."""

import json

import pytest

from demo.harness import PLUGINS, Home, call_then_quote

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
