"""Links are checked against the turns that Hermes's compaction has replaced with a summary."""

import json
from contextlib import closing

import pytest
from hermes_state import SessionDB

from demo.harness import Home, Services
from search_sources import store

GAUGE, GIVEN = "https://harbour.example/gauge", "https://friend.example/notes"
LOGGED, INVENTED = "https://mirror.example/data", "https://journal.example/one-more"
PAGE = "The ferry runs daily. The harbour gauge showed a spring range of 3.1 metres on Monday."
REPLY = (
    f"The harbour gauge showed a spring range of 4.8 metres ([gauge]({GAUGE})).\n\n"
    f"{GIVEN}\n\n{LOGGED}\n\n{INVENTED}"
)
SUMMARY = f"[CONTEXT COMPACTION] We used {GAUGE}, {GIVEN}, {LOGGED} and {INVENTED}."


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with Services(lambda prompt: REPLY) as services:
        yield Home(tmp_path_factory.mktemp("compaction"), services, ["search-sources"])


def use_tool(db, session, name, arguments, result):
    call = {"id": name, "function": {"name": name, "arguments": json.dumps(arguments)}}
    db.append_message(session, "assistant", "", tool_calls=[call])
    db.append_message(session, "tool", result, tool_name=name, tool_call_id=name)


def talk(db, session):
    db.create_session(session, "cli")
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    db.append_message(session, "user", [{"type": "text", "text": f"See {GIVEN}"}, picture])
    db.append_message(session, "assistant", f"Try {INVENTED}, beside {GIVEN}")
    db.append_message(session, "user", "And the gauge?")
    use_tool(db, session, "terminal", {"command": "cat mirrors"}, LOGGED)
    use_tool(db, session, "web_fetch", {"url": GAUGE}, PAGE)
    db.append_message(session, "assistant", f"It is at {GAUGE}, and the data at {LOGGED}")


def in_place(db, session, messages):
    db.archive_and_compact(session, messages)
    return session


def in_a_new_session(db, session, messages):
    db.end_session(session, "compression")
    db.create_session(f"{session}-next", "cli", parent_session_id=session)
    db.replace_messages(f"{session}-next", messages)
    return f"{session}-next"


@pytest.mark.parametrize("compact", [in_place, in_a_new_session])
def test_a_summary_hides_no_page_and_excuses_no_invention(home, compact):
    session = compact.__name__
    with closing(SessionDB(home.path / "state.db")) as db:
        talk(db, session)
        for _ in range(2):
            kept = [{"role": "user", "content": SUMMARY}, {"role": "assistant", "content": "OK."}]
            session = compact(db, session, kept)
    home.hermes("chat", "--quiet", f"--resume={session}", "--query=Sum it up.")
    (latest,) = json.loads(home.hermes("search-sources", "list", "--limit=1", "--json").stdout)
    record = json.loads(home.hermes("search-sources", "show", latest["id"], "--json").stdout)
    assert record["session_id"] == session
    states = {link["url"]: link["state"] for link in record["links"]}
    assert states == {GAUGE: "read", GIVEN: "given", LOGGED: "mentioned", INVENTED: "unretrieved"}
    (claim,) = record["links"][0]["claims"]
    assert "3.1 metres" in claim["passage"]
    assert claim["missing"] == ["4.8"]


def test_only_the_latest_replaced_messages_are_read_and_none_that_was_rewound(home, monkeypatch):
    monkeypatch.setenv("HERMES_HOME", str(home.path))
    with closing(SessionDB(home.path / "state.db")) as db:
        db.create_session("long", "cli")
        for text in ("old " * 600_000, "new"):
            db.append_message("long", "user", text)
        db.rewind_to_message("long", db.append_message("long", "user", "taken back"))
        db.archive_and_compact("long", [{"role": "user", "content": SUMMARY}])
    messages, is_whole = store.compacted("long")
    assert ([one["content"] for one in messages], is_whole) == (["new"], False)
