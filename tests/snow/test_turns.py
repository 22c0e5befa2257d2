"""Whole turns and commands in a real Hermes process."""

import json
import time

import pytest

from demo.harness import Conversation, Home, ToolCall
from snow_search.surfaces.cleanup import CLEARED

HISTORY = [Conversation("zoo", time.time() - 86_400, ["The otter is called Pebble", "Noted"])]


def model(prompt):
    if prompt.results or "otter" not in prompt.question:
        return "Done."
    return [ToolCall("snow_search", {"query": prompt.question}), ToolCall("skills_list", {})]


def tool_outputs(prompt):
    return [message["content"] for message in prompt.messages if message["role"] == "tool"]


@pytest.mark.parametrize("deferred", ["off", "on"])
def test_a_result_lasts_one_turn_in_requests_and_stays_stored(tmp_path, services, deferred):
    config = {"tools": {"tool_search": {"enabled": deferred}}}
    home = Home(tmp_path, services, ["snow-search"], config)
    home.remember(HISTORY)
    services.model = model
    stored = home.run("-c", TWO_TURNS_THEN_RESUME, services.url).stdout.splitlines()[-1]

    asked = [prompt for prompt in services.prompts if prompt.tools]
    assert ("snow_search" in asked[0].tools) is (deferred == "off")
    found, other = tool_outputs(asked[1])
    assert [hit["content"] for hit in json.loads(found)["hits"]] == ["The otter is called Pebble"]
    assert [tool_outputs(prompt) for prompt in asked[2:]] == [[CLEARED, other]] * 2
    assert json.loads(stored) == [found, other]


TWO_TURNS_THEN_RESUME = """
import json, sys
from hermes_state import SessionDB
from run_agent import AIAgent
db = SessionDB()
def agent():
    return AIAgent(base_url=sys.argv[1] + "/v1", api_key="key", provider="custom",
                   model="scripted-model", platform="desktop", quiet_mode=True, skip_memory=True,
                   skip_context_files=True, session_db=db, session_id="now")
live = agent()
first = live.run_conversation("What is the otter called?")
live.run_conversation("Thanks", conversation_history=first["messages"])
agent().run_conversation("Back again", conversation_history=db.get_messages_as_conversation("now"))
print(json.dumps([m["content"] for m in db.get_messages("now") if m["role"] == "tool"]))
"""


def test_hermes_has_the_command_and_passes_on_its_exit_status(tmp_path, services):
    home = Home(tmp_path, services, ["snow-search"])
    home.remember(HISTORY)
    assert "The otter is called Pebble" in home.hermes("snow-search", "otter").stdout
    refused = home.hermes("snow-search", "otter", "--since", "whenever", check=False)
    assert (refused.returncode, "--since: 'whenever'" in refused.stderr) == (2, True)


@pytest.mark.parametrize(("mode", "builds"), [("startup", True), ("ondemand", False)])
def test_only_startup_builds_the_index_without_a_search(tmp_path, services, mode, builds):
    config = {"plugins": {"snow-search": {"deep_search_load_mode": mode}}}
    home = Home(tmp_path, services, ["snow-search"], config)
    home.remember(HISTORY)
    home.run("-c", LOAD_AND_FINISH_WARMING_UP)
    assert (home.path / "plugin-data" / "snow-search").exists() is builds


LOAD_AND_FINISH_WARMING_UP = """
import threading
from hermes_cli.plugins import discover_plugins
discover_plugins()
for thread in threading.enumerate():
    if thread.name == "snow-search-warm-up":
        thread.join()
"""
