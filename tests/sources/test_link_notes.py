"""Links are checked in Hermes's real gateway and CLI, across a restart and a deleted chat."""

import json
import re

import pytest

from demo.harness import Conversation, Home, Sender, Services, ToolCall

GAUGE, GONE = "https://harbour.example/gauge", "https://harbour.example/gone"
INVENTED = "https://journal.example/one-more"
PAGE = "The ferry runs daily. The harbour gauge showed a spring range of 3.1 metres on Monday."
WRONG = f"The harbour gauge showed a spring range of 4.8 metres ([gauge]({GAUGE}))."
ASKER, STRANGER = Sender("1", "1"), Sender("2", "2")


def model(prompt):
    asked = prompt.question.rpartition("\n")[2]
    if "again" in asked:
        return WRONG
    if "recall" in asked:
        search = ToolCall(asked.split()[-1], {"query": "quokka"})
        assert not prompt.results or INVENTED in prompt.results[-1]
        return f"See {INVENTED}" if prompt.results else search
    fetches = [ToolCall("web_fetch", {"url": url}) for url in (GAUGE, GONE)]
    return f"{WRONG} See also {GONE}" if prompt.results else fetches


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with Services(model) as services:
        home = Home(tmp_path_factory.mktemp("notes"), services, ["search-sources", "snow-search"])
        home.configure({"display": {"tool_progress": "off"}})
        home.offer_pages({GAUGE: PAGE})
        home.remember([Conversation("old", 1e9, ["On the quokka?", f"A quokka study: {INVENTED}"])])
        yield home
    assert not re.search("the turn went on without it|unknown hook", home.logs())


def test_a_chat_is_told_of_a_wrong_figure_also_after_a_restart(home):
    lacks = "4.8 not found on `harbour.example/gauge`"
    with home.gateway() as gateway:
        reply = gateway.say(ASKER, "How big is the range?")
        assert f"Link check: {lacks}; `harbour.example/gone` could not be fetched." in reply
    with home.gateway() as gateway:
        assert f"Link check: {lacks}." in gateway.say(ASKER, "Say it again.")
        assert "read, in an earlier turn" in gateway.say(ASKER, "/sources")
        assert "spring range of 3.1 metres" in gateway.say(ASKER, "/sources back")
        assert GAUGE in gateway.say(ASKER, "/sources ferry")
        assert GAUGE not in gateway.say(STRANGER, "/sources ferry")
        for tool in ("snow_search", "session_search"):
            assert "one-more` was never retrieved" in gateway.say(ASKER, f"Now recall with {tool}")


def test_the_terminal_gets_a_note_if_asked_and_a_deleted_chats_records_can_go(home):
    home.configure({"plugins": {"search-sources": {"link_notes": "always"}}})
    assert "Link check: 4.8 not found" in home.ask("How big is the range?")
    (latest,) = json.loads(home.hermes("search-sources", "list", "--limit=1", "--json").stdout)
    home.hermes("sessions", "delete", latest["session_id"], "--yes")
    assert home.hermes("search-sources", "forget", "--orphans").stdout == "Forgot 1 turn.\n"
