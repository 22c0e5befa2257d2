"""Whole turns through one `hermes serve`, as Desktop plays them."""

import re
import threading

import pytest

from demo.harness import Home, Services, ToolCall, x_reply

ROUTES = "/api/plugins/search-sources"
TIDES, MOON = "https://tides.example/guide", "https://moon.example/phases"
PAGES = [
    {"title": "Spring tides", "url": TIDES, "content": "The range grows."},
    {"title": "月相", "url": MOON, "content": "新月与满月。"},
]
HANDBOOK = "https://handbook.example/start"
SEARCH = ToolCall("web_search", {"query": "tides"})


@pytest.fixture(scope="module")
def services():
    with Services() as running:
        running.pages = PAGES
        yield running


@pytest.fixture(scope="module")
def home(tmp_path_factory, services):
    home = Home(tmp_path_factory.mktemp("sources"), services, ["search-sources", "grok-x-search"])
    home.hermes("search-sources", "setup")
    (home.path / "SOUL.md").write_text(f"Refer people to {HANDBOOK}")
    return home


@pytest.fixture(scope="module")
def backend(home):
    with home.serve() as running:
        yield running


@pytest.fixture
def desktop(backend, services, home):
    backend.http.post(f"{ROUTES}/ping", json={"instance": "window"}).raise_for_status()
    with backend.desktop() as conversation:
        yield conversation
    services.raise_faults()
    assert "the turn went on without it" not in home.logs()


def record_of(backend, reply):
    found = re.search(r'\n\n::search-sources\{id="([^"]+)"[^}]*\}$', reply)
    assert found, reply
    return backend.http.get(f"{ROUTES}/record/{found[1]}").raise_for_status().json()


def cited(record):
    return [(source["url"], source["cited"]) for source in record["sources"]]


def test_a_search_ends_in_a_capsule_and_the_next_turn_in_none(backend, desktop, services):
    answer = f"See {MOON}, {HANDBOOK}, https://nowhere.example/x and https://mine.example/notes."
    services.model = lambda prompt: answer if prompt.results else SEARCH
    reply = desktop.ask("Why do tides vary? I keep https://mine.example/notes")
    record = record_of(backend, reply)
    assert reply == f'{answer}\n\n::search-sources{{id="{record["id"]}" n="2" c="1" u="1"}}'
    assert cited(record) == [(MOON, True), (TIDES, False)]
    assert record["unretrieved"] == ["https://nowhere.example/x"]
    assert record["session_id"] == desktop.stored_session_id

    (hit,) = backend.http.get(f"{ROUTES}/search", params={"q": "满月"}).json()["results"]
    assert hit["record_id"] == record["id"]
    shown = desktop.request("command.dispatch", session_id=desktop.session_id, name="sources")
    assert f"Conversation {desktop.stored_session_id}" in shown["output"]

    services.model = lambda _: "As I said.\n\n" + reply.splitlines()[-1]
    assert desktop.ask("Again?") == "As I said."


def test_a_background_subagents_pages_arrive_with_its_result(backend, desktop, services):
    parent_has_replied = threading.Event()

    def model(prompt):
        if "[ASYNC DELEGATION" in prompt.question:
            assert "::search-sources" not in prompt.question
            return f"My helper found {MOON}"
        if prompt.question.startswith("Research the moon"):
            if not prompt.results:
                return SEARCH
            assert parent_has_replied.wait(120)
            return f"It is all in {MOON}"
        if prompt.question == "Meanwhile, hello.":
            return "Hello."
        delegate = ToolCall("delegate_task", {"goal": "Research the moon"})
        return "I have asked a helper." if prompt.results else delegate

    services.model = model
    try:
        assert desktop.ask("Delegate this.") == "I have asked a helper."
        assert desktop.ask("Meanwhile, hello.") == "Hello."
    finally:
        parent_has_replied.set()
    record = record_of(backend, desktop.next_reply())
    assert cited(record) == [(MOON, True), (TIDES, False)]
    whole = backend.http.get(f"{ROUTES}/session/{desktop.stored_session_id}").json()
    assert [summary["id"] for summary in whole["records"]] == [record["id"]]


def test_an_interrupted_turn_leaks_nothing(desktop, services):
    searched, interrupted = threading.Event(), threading.Event()

    def model(prompt):
        if not prompt.results:
            return SEARCH
        searched.set()
        interrupted.wait(120)
        return "Too late."

    services.model = model
    desktop.request("prompt.submit", session_id=desktop.session_id, text="Look it up.")
    try:
        assert searched.wait(120)
        desktop.request("session.interrupt", session_id=desktop.session_id)
        assert "::search-sources" not in desktop.next_reply()
    finally:
        interrupted.set()
    services.model = lambda _: "Never mind."
    assert desktop.ask("Stop.") == "Never mind."


def test_only_the_verified_posts_of_an_x_search_are_sources(backend, desktop, services):
    post, invented = (f"https://x.com/kite/status/100000000000000000{n}" for n in (1, 2))
    services.x_response = x_reply(f"Sunday.[[1]]({post}) Also {invented}", [post])
    call = ToolCall("grok_x_search", {"query": "kites"})
    services.model = lambda prompt: f"Sunday: {post}" if prompt.results else call
    assert cited(record_of(backend, desktop.ask("When?"))) == [(post, True)]


def test_a_cli_turn_with_a_waiting_delegation_is_recorded_without_a_directive(home, services):
    def model(prompt):
        if prompt.question.startswith("Research the tides"):
            return (
                "Found." if prompt.results else ToolCall("web_search", {"query": "from a helper"})
            )
        delegate = ToolCall("delegate_task", {"goal": "Research the tides"})
        return f"See {TIDES}" if prompt.results else delegate

    services.model = model
    assert home.ask("Delegate this.") == f"See {TIDES}"
    assert "from a helper  (2 pages, 1 cited)" in home.hermes("search-sources", "show").stdout


def test_hermes_passes_on_the_commands_failure(home):
    done = home.hermes("search-sources", "show", "ss-000000000000", check=False)
    assert (done.returncode, "There is no record" in done.stderr) == (1, True)
