"""Forgetting, importing and recall before a turn, in real Hermes turns."""

import json
import time

from demo import sample_export
from demo.harness import Conversation, Home, Sender, ToolCall

PORT = "The kiln exporter listens on port 9187"
LINK = "https://docs.example.com/kiln"
HISTORY = [Conversation("pots", time.time() - 86_400, ["Set it up", f"{PORT}: {LINK}"], "Pottery")]
REQUEST = "restart the kiln exporter on the usual port"

WARM = """
from hermes_cli.plugins import discover_plugins
from snow_search.surfaces import hook
hook.BUDGET_SECONDS = 60  # a busy machine must not fail a test
discover_plugins()
"""
TWO_TURNS = """
import json, sys
from hermes_state import SessionDB
from run_agent import AIAgent
db = SessionDB()
def agent():
    return AIAgent(base_url=sys.argv[1] + "/v1", api_key="key", provider="custom",
                   model="scripted-model", platform="cli", quiet_mode=True, skip_memory=True,
                   skip_context_files=True, session_db=db, session_id="now")
live = agent()
first = live.run_conversation(sys.argv[2])
live.run_conversation(sys.argv[2], conversation_history=first["messages"])
agent().run_conversation(sys.argv[2], conversation_history=db.get_messages_as_conversation("now"))
"""


def forgetful(prompt):
    if not prompt.results:
        return ToolCall("snow_search", {"query": "kiln exporter"})
    if prompt.result.get("hits"):
        number = prompt.result["hits"][0]["message_id"]
        return ToolCall("snow_search", {"action": "forget", "message_id": number})
    return prompt.results[-1]


def found(home, query):
    return json.loads(home.hermes("snow-search", query, "--json").stdout)["hits"]


def test_forget_that_hides_the_message_and_the_request_that_repeats_it(tmp_path, services):
    home = Home(tmp_path, services, ["snow-search"])
    home.remember(HISTORY)
    services.model = forgetful
    result = json.loads(home.ask("Forget that the kiln exporter is on 9187"))
    assert "hermes sessions delete pots" in result["message"]
    assert found(home, "9187") == []
    home.hermes(*result["undo"].split())
    assert len(found(home, "9187")) == 2
    home.hermes("sessions", "delete", "pots", "--yes")
    assert len(found(home, "9187")) == 1


def test_a_guest_in_the_gateway_forgets_their_own_and_not_the_owners(tmp_path, services):
    config = {"plugins": {"snow-search": {"owners": []}}, "display": {"tool_progress": "off"}}
    home, guest = Home(tmp_path, services, ["snow-search"], config), Sender("2", "2")
    home.remember(HISTORY)

    def model(prompt):
        if prompt.results or not (number := prompt.question.split()[-1]).isdigit():
            return f"Done: {prompt.result['success']}" if prompt.results else "Noted."
        return ToolCall("snow_search", {"action": "forget", "message_id": number})

    services.model = model
    with home.gateway() as gateway:
        gateway.say(guest, "my heron is called Stilts")
        (own,) = found(home, "heron")
        assert "Done: False" in gateway.say(guest, "forget 2")
        assert "Done: True" in gateway.say(guest, f"forget {own['message_id']}")
    assert (found(home, "heron"), len(found(home, "9187"))) == ([], 1)


def test_an_import_answers_in_the_first_turn_of_a_new_home(tmp_path, services):
    home = Home(tmp_path, services, ["snow-search"])
    home.hermes("snow-search", "import", str(sample_export.write(tmp_path)))
    assert not (home.path / "state.db").exists()
    search = ToolCall("snow_search", {"query": sample_export.QUESTION})
    services.model = lambda prompt: prompt.results[-1] if prompt.results else search
    reply = home.ask(sample_export.QUESTION)
    assert sample_export.ANSWER in reply
    assert json.loads(reply)["hits"][0]["imported_from"] == "ChatGPT"
    assert "Removed 3" in home.hermes("snow-search", "import", "--remove", "chatgpt").stdout


def test_an_excerpt_is_added_once_and_never_found_again(tmp_path, services):
    config = {"plugins": {"snow-search": {"recall_before_turn": True}}}
    home = Home(tmp_path, services, ["snow-search"], config)
    home.remember(HISTORY)
    services.model = lambda prompt: "Restarted."
    home.run("-c", WARM + TWO_TURNS, services.url, REQUEST)
    first, *later = [prompt for prompt in services.prompts if prompt.tools]
    assert first.question.startswith(f"{REQUEST}\n\n<recalled-history>")
    assert PORT in first.question
    assert [prompt.question for prompt in later] == [REQUEST] * 2
    assert [hit["session_id"] for hit in found(home, "9187")] == ["pots"]
