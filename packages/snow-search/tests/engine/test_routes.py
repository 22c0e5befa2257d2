"""The routes behind the Recall pane."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from snow_search import Recall, __version__, api
from snow_search.surfaces import homes

DAY = 86_400
KATHMANDU = "Asia/Kathmandu"
KEY = "sk-proj-" + "Zq8xW2mN5vB7cL9kJ3hG6fD1sA4pO0iU"


class Routes:
    def __init__(self, client):
        self.client = client

    def __call__(self, path, **body):
        response = self.client.post(path, json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def texts(self, path="/search", **body):
        return [text_of(entry) for entry in self(path, **body)["entries"]]


def text_of(entry):
    return "".join(entry["parts"])


@pytest.fixture
def routes(plain, monkeypatch):
    monkeypatch.setenv("HERMES_HOME", str(plain.home))
    monkeypatch.setattr(homes, "_open", {})
    settings = {"plugins": {"snow-search": {"index": "off", "meaning": "off"}}}
    (plain.home / "config.yaml").write_text(json.dumps(settings))
    app = FastAPI()
    app.include_router(api.router)
    with TestClient(app) as client:
        yield Routes(client)
    for recall in homes._open.values():
        recall.close()


def test_matches_are_marked_in_any_script_and_name_their_conversation(plain, routes):
    plain.begin("zoo", "telegram", title="A day out")
    number = plain.say("zoo", "😀 Two otters swam. 水獭很可爱")
    (entry,) = routes("/search", query="otter 水獭")["entries"]
    assert entry["parts"] == ["😀 Two ", "otters", " swam. ", "水獭", "很可爱"]
    assert (entry["ref"], entry["conversation"]) == (number, "zoo")
    assert (entry["title"], entry["platform"], entry["role"]) == ("A day out", "telegram", "user")


def test_a_word_is_found_while_it_is_typed(plain, routes):
    plain.apart("The kubernetes cluster is down.", "A cat.", "A catalogue.")
    assert routes.texts(query="kuber") == ["The kubernetes cluster is down."]
    assert routes.texts(query="cat") == ["A cat."]


def test_the_reading_is_given_and_can_be_turned_down(plain, routes):
    plain.talk("zoo", "Otters?", "Otters hold hands.")
    query = "what did I say about otters yesterday?"
    reading = routes("/search", query=query)["reading"]
    assert (reading["role"], reading["period"]["words"]) == ("user", "yesterday")
    plain_words = routes("/search", query=query, ignore=["role", "period"])
    assert (plain_words["reading"], plain_words["total"]) == ({}, 2)
    assert "period" not in routes("/search", query=query, since=1000)["reading"]


def test_each_filter_narrows(plain, routes):
    (plain.home / "memories").mkdir()
    (plain.home / "memories" / "MEMORY.md").write_text("deploy on Mondays")
    plain.begin("phone", "telegram")
    plain.say("phone", "deploy by phone", at=1_700_000_000)
    plain.say("desk", "deploy done", "assistant")
    plain.run("desk", "terminal", {"exit_code": 0}, command="make deploy")
    assert len(routes.texts(query="deploy")) == 4
    for narrowed, only in [
        ({"store": "memory"}, "deploy on Mondays"),
        ({"speaker": "user"}, "deploy by phone"),
        ({"platform": "telegram"}, "deploy by phone"),
        ({"kind": "command"}, "make deploy"),
        ({"until": 1_700_000_001, "store": "sessions"}, "deploy by phone"),
    ]:
        assert routes.texts(query="deploy", **narrowed) == [only]
    assert routes.client.get("/status").json()["platforms"] == ["cli", "telegram"]


def test_a_list_goes_past_the_limit_of_the_tool(plain, routes):
    plain.apart(*(f"Otter number {n}" for n in range(70)))
    few, every = (routes("/search", query="otter", limit=limit) for limit in (20, 100))
    assert (len(few["entries"]), few["more"], few["total"]) == (20, True, 70)
    assert (len(every["entries"]), every["more"]) == (70, False)


def test_a_later_statement_comes_with_the_hit_that_it_outdates(plain, routes):
    plain.apart(*(f"Small talk, part {n}" for n in range(30)))
    plain.talk("old", "My day rate for Norvik is 700", "Noted.")
    plain.now += 30 * DAY
    plain.talk("new", "Norvik agreed, so the rate goes up to 750 a day", "Well done.")
    (entry,) = routes("/search", query="what was my day rate?")["entries"]
    assert ("700" in text_of(entry), "750" in text_of(entry["later"])) == (True, True)


def test_a_long_command_is_cut_to_show_and_whole_to_copy(plain, routes):
    command = "echo " + "padding " * 100 + "&& make deploy"
    plain.run("desk", "terminal", {"exit_code": 2}, command=command)
    (entry,) = routes("/search", query="deploy", kind="command")["entries"]
    assert (entry["cut"], entry["command"], entry["failed"]) == (True, command, True)


def test_an_empty_box_lists_a_conversation_under_each_of_its_days(plain, routes):
    midnight = datetime(2026, 3, 14, tzinfo=ZoneInfo(KATHMANDU)).timestamp()
    plain.say("long", "Before midnight.", at=midnight - 60)
    plain.say("long", "After midnight.", at=midnight + 60)
    plain.say("old", "Long ago.", at=midnight - 400 * DAY)
    listed = ["user: After midnight.", "user: Before midnight.", "user: Long ago."]
    assert routes.texts(zone=KATHMANDU) == listed
    assert routes.texts(zone=KATHMANDU, until=midnight) == listed[1:]
    assert [routes("/search", zone=KATHMANDU, limit=n)["more"] for n in (2, 3)] == [True, False]
    assert len(routes.texts(zone="Nowhere/At all")) >= 2


def test_the_timeline_spans_the_history_whatever_the_period(plain, routes):
    noon = datetime.now(ZoneInfo(KATHMANDU)).replace(hour=12)
    for days in (20, 20, 3):
        plain.say("zoo", f"Otters {plain.now}", at=(noon - timedelta(days)).timestamp())
    plain.say("zoo", "Herons", at=(noon - timedelta(1)).timestamp())
    bars = routes("/timeline", query="otters yesterday", zone=KATHMANDU, since=time.time())
    assert bars["heights"] == [2, *[0] * 16, 1, 0, 0, 0]
    assert {edge % DAY for edge in bars["edges"]} == {DAY - 5.75 * 3600}
    assert bars["edges"][-2] <= time.time() < bars["edges"][-1]
    activity = routes("/timeline", zone=KATHMANDU)
    assert (sum(map(bool, activity["heights"])), activity["are_counts"]) == (3, False)


def test_a_conversation_is_read_both_ways(plain, routes):
    numbers = plain.talk("long", *(f"Line {n}" for n in range(100)))
    around = routes("/read", ref=numbers[50])
    seen, earlier, later = around["entries"], around["earlier"], around["later"]
    while earlier:
        page = routes("/read", ref=earlier, direction="earlier")
        seen, earlier = page["entries"] + seen, page["earlier"]
    while later:
        page = routes("/read", ref=later, direction="later")
        seen, later = seen + page["entries"], page["later"]
    assert [entry["ref"] for entry in seen] == numbers


def test_a_long_text_is_cut_until_it_is_asked_for_whole(plain, routes):
    text = "filler " * 2000 + "otter" + " filler" * 2000
    number = plain.say("zoo", text)
    (entry,) = routes("/read", ref=number, query="where is the otter?")["entries"]
    assert (entry["cut"], entry["parts"][1], entry["parts"][0][0]) == (True, "otter", "…")
    assert routes.texts("/read", ref=number, direction="whole") == [text]


def test_a_secret_shows_only_when_its_message_is_revealed(plain, routes):
    number = plain.say("keys", f"The billing key is {KEY}")
    for path, body in [
        ("/search", {"query": "billing"}),
        ("/search", {}),
        ("/read", {"ref": number, "reveal": True}),
        ("/read", {"ref": number, "direction": "whole"}),
    ]:
        (entry,) = routes(path, **body)["entries"]
        assert entry["masked"]
        assert KEY not in json.dumps(entry)
    assert KEY in routes.texts("/read", ref=number, direction="whole", reveal=True)[0]


def test_the_named_profile_answers(plain, routes):
    plain.say("zoo", "Otters at home.")
    memories = plain.home / "profiles" / "work" / "memories"
    memories.mkdir(parents=True)
    (memories / "MEMORY.md").write_text("Otters at work.")
    assert routes.texts("/search?profile=work", query="otters") == ["Otters at work."]
    assert routes.texts("/search?profile=default", query="otters") == ["Otters at home."]
    assert routes.client.post("/search?profile=nobody", json={}).status_code == 422


def test_the_revision_moves_with_the_history(plain, routes):
    plain.say("zoo", "Otters.")
    first, same = (routes.client.get("/status").json() for _ in range(2))
    plain.say("zoo", "Herons.")
    assert first["revision"] == same["revision"] != routes.client.get("/status").json()["revision"]
    assert (first["version"], first["index"]["state"]) == (__version__, "off")


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/search", b'{"query": "private\xff"}', 422, "JSON"),
        ("/search", b'["private"]', 422, "JSON object"),
        ("/search", b'{"query": "private", "kind": "private"}', 422, "kind"),
        ("/search", b'{"query": "private", "since": NaN}', 422, "since"),
        ("/search", b'{"since": 20, "until": 10}', 422, "later than"),
        pytest.param("/search", b'{"query": "%s"}' % (b"private" * 2000), 422, "query", id="long"),
        pytest.param("/timeline", b" " * 200_000, 413, "at most", id="huge"),
        ("/read", b'{"ref": true}', 422, "ref"),
        ("/read", b'{"ref": 404}', 404, "Unknown message"),
    ],
)
def test_bad_input_names_its_cause_and_is_not_echoed(routes, path, body, status, cause):
    response = routes.client.post(path, content=body)
    assert (response.status_code, cause in response.text) == (status, True), response.text
    assert "private" not in response.text


def test_a_damaged_store_is_a_warning_or_an_error_and_never_an_empty_list(plain, routes):
    plain.db.close()
    (plain.home / "state.db").write_bytes(b"not a database" * 1000)
    (plain.home / "SOUL.md").write_text("Be kind.")
    assert "state.db" in routes("/search", query="otters")["warnings"][0]
    only_chats = {"query": "otters", "store": "sessions"}
    assert routes.client.post("/search", json=only_chats).status_code == 503
    assert routes.client.post("/search", json={}).status_code == 503
    assert routes.client.get("/status").status_code == 200


def test_a_slow_search_holds_up_no_other_request(routes, monkeypatch):
    began, may_end, search = threading.Event(), threading.Event(), Recall.search

    def slow(*arguments):
        began.set()
        assert may_end.wait(20)
        return search(*arguments)

    monkeypatch.setattr(Recall, "search", slow)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(routes.texts, query="a heron ")
        assert began.wait(20)
        assert routes.client.get("/status").status_code == 200
        may_end.set()
        assert waiting.result() == []


def test_forgetting_hides_is_noticed_and_can_be_undone(plain, routes):
    number, _ = plain.talk("zoo", "Otters.", "Herons.")
    before = routes.client.get("/status").json()["forgotten"]
    assert routes("/forget", ref=number) == {"kept_in": ["zoo"]}
    assert routes.client.get("/status").json()["forgotten"] != before
    assert (routes.texts(query="otters"), routes.texts()) == ([], ["assistant: Herons."])
    assert routes.client.post("/read", json={"ref": number}).status_code == 404
    routes("/forget", ref=number, undo=True)
    assert routes.texts(query="otters") == ["Otters."]
    routes("/forget", ref="zoo")
    assert (routes.texts(), any(routes("/timeline")["heights"])) == ([], False)
    assert routes.client.post("/forget", json={"ref": "nowhere"}).status_code == 404
