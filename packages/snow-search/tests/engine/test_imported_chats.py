import json
import subprocess
import sys

import pytest

from hermes_search_core import ArgumentError, Caller
from snow_search import Recall
from snow_search.cli import main
from snow_search.importers import FIRST_ID, IMPORTS_FOLDER

YEARS_AGO = 1_700_000_000.0
KILN = "The kiln cools overnight"


def chatgpt_chat(name, began, texts):
    mapping = {
        f"{name}-{n}": {
            "parent": f"{name}-{n - 1}" if n else None,
            "message": {
                "author": {"role": ("user", "assistant")[n % 2]},
                "create_time": began + 60 * n,
                "content": {"content_type": "text", "parts": [text]},
            },
        }
        for n, text in enumerate(texts)
    }
    last = f"{name}-{len(texts) - 1}"
    return {"title": f"On {name}", "id": name, "mapping": mapping, "current_node": last}


@pytest.fixture(params=["plain", "indexed"])
def home(request, monkeypatch, capsys):
    chats = request.getfixturevalue(request.param)
    monkeypatch.setenv("HERMES_HOME", str(chats.home))
    (chats.home / "config.yaml").write_text('plugins: {snow-search: {index: "off"}}')

    def run(*words):
        assert main(list(map(str, words))) == 0
        return capsys.readouterr().out

    def bring(began=YEARS_AGO, **conversations):
        export = [chatgpt_chat(name, began, texts) for name, texts in conversations.items()]
        (path := chats.home / "conversations.json").write_text(json.dumps(export))
        run("import", path)

    chats.run, chats.bring = run, bring
    return chats


def test_they_are_searched_counted_and_read_like_any_chat(home):
    home.talk("own", "Is the kiln hot?", "Yes")
    assert home.total("kiln") == 1
    home.bring(pottery=["How do I fire a kiln?", KILN, "Thanks"])

    answer = home.search("kiln")
    assert (answer.counts["deep_messages"], len(home.recall.times(answer))) == (3, 3)
    (hit,) = home.search("kiln cools").hits[:1]
    assert (hit.document.time, hit.document.title) == (YEARS_AGO + 60, "On pottery")
    assert [each.text for each in hit.context] == ["How do I fire a kiln?", "Thanks"]
    assert [each.text for each in home.recall.read(hit.document.ref).hits] == [KILN, "Thanks"]
    assert len(home.recall.read("chatgpt:pottery").hits) == 3
    assert home.search("pottery").counts["sessions"] == 1
    assert home.total("kiln", platform="chatgpt") == home.total("kiln in November 2023") == 2
    assert home.search("cools zebra").absent_words == ["zebra"]
    assert home.recall.platforms() == ["chatgpt", "cli"]
    status = home.recall.status()
    assert (status["counts"]["deep_messages"], status["imported"]["deep_messages"]) == (5, 3)
    assert status["coverage"]["date_range"].startswith("2023-11-1")


def test_hits_say_where_they_came_from(home):
    home.say("own", "Is the kiln hot?")
    home.bring(pottery=[KILN])
    hits = json.loads(home.run("kiln", "--json"))["hits"]
    origins = {hit["session_id"]: hit.get("imported_from") for hit in hits}
    assert origins == {"own": None, "chatgpt:pottery": "ChatGPT"}
    for words in (["kiln"], ["read", FIRST_ID], ["--until", "2024-01-01"]):
        assert "ChatGPT" in home.run(*words)
    assert "1 message and 1 conversation of these" in home.run("status")


def test_they_answer_on_the_first_day_when_hermes_has_no_history(home):
    home.db.close()
    (home.home / "state.db").unlink()
    home.bring(pottery=[KILN])
    assert home.texts("kiln") == home.texts("where did we leave off?") == [KILN]
    assert home.search("kiln").warnings == []


def test_a_period_lists_both_in_order_and_the_latest_is_resumed(home):
    home.say("first", "One", at=YEARS_AGO - 3600)
    home.say("last", "Three", at=YEARS_AGO + 3600)
    home.bring(middle=["Two"])
    for sort, step in (("oldest", 1), ("newest", -1)):
        answer = home.search("what did we talk about in 2023?", sort=sort)
        assert [h.document.thread for h in answer.hits][::step] == [
            "first",
            "chatgpt:middle",
            "last",
        ]
    assert len(home.search("what did we talk about in 2023?", limit_per_source=2).hits) == 2
    assert home.texts("where did we leave off?") == ["Three"]


@pytest.mark.parametrize("is_imported", [True, False])
def test_the_rarer_word_wins_whichever_history_is_the_small_one(home, is_imported):
    many = [f"The glaze of batch {n} is done" for n in range(8)]
    many += [f"Note {n} on another matter" for n in range(200)]
    small = ["The celadon of batch 9 is done"]
    own, imported = (many, small) if is_imported else (small, many)
    home.apart(*own)
    home.bring(**{f"chat{n}": [text] for n, text in enumerate(imported)})
    first, second, *_ = home.search("celadon glaze").hits
    assert (first.text, first.score > second.score) == (small[0], True)


def test_a_word_that_only_an_import_holds_is_not_taken_for_a_slip(home):
    home.say("own", "We talked about the planet")
    home.bring(stars=["Ask Planel"])
    answer = home.search("planel")
    assert ([hit.text for hit in answer.hits], answer.near_spellings) == (["Ask Planel"], {})


def test_an_imported_statement_points_to_what_hermes_heard_later(home):
    home.bring(pottery=["The kiln exporter port is 9000"])
    moved = home.say("own", "Port 9187 is now what the exporters of both kilns use")
    hits = home.search("kiln exporter port").hits
    assert (hits[0].document.ref, hits[0].later) == (FIRST_ID, moved)


def test_secrets_are_masked(home):
    home.bring(router=["the router password is Plum7-Harbour92"])
    assert home.texts("router") == ["the router password is [redacted]"]
    assert home.texts("Plum7-Harbour92") == []


@pytest.mark.parametrize("scope", ["auto", "all"])
def test_a_guest_learns_nothing_of_them(home, scope):
    home.bring(pottery=[KILN])
    with Recall(home.home, settings=home.settings | {"scope": scope}) as recall:
        for caller in (Caller("telegram", "ann", "ann", "dm"), Caller("chatgpt")):
            guest = recall.asked_by(caller, session_id="chatgpt:pottery")
            assert guest.search("kiln").hits == guest.platforms() == []
            assert "imported" not in guest.status()
            for ref in (FIRST_ID, "chatgpt:pottery"):
                for act in (guest.read, guest.forget):
                    with pytest.raises(ArgumentError):
                        act(ref)


def test_what_is_forgotten_stays_so_when_it_is_imported_again(home):
    home.bring(pottery=[KILN, "A kiln is hot"], other=["My kiln"])
    assert "import --remove --session chatgpt:pottery" in home.run("forget", FIRST_ID)
    home.run("forget", "--session", "chatgpt:other")
    assert home.texts("kiln") == ["A kiln is hot"]
    home.run("import", "--remove", "all")
    assert home.texts("kiln") == []
    assert "imported" not in home.recall.status()
    home.bring(pottery=[KILN, "A kiln is hot"], other=["My kiln"])
    assert home.texts("kiln") == ["A kiln is hot"]


def test_a_branch_is_counted_once_and_forgotten_with_its_original(home):
    original = chatgpt_chat("pottery", YEARS_AGO, [KILN])
    branch = chatgpt_chat("pottery", YEARS_AGO, [KILN, "A kiln is hot"])
    branch |= {"id": "branch", "create_time": YEARS_AGO + 600}
    for export in ([branch], [branch, original]):
        (path := home.home / "conversations.json").write_text(json.dumps(export))
        home.run("import", path)
        assert home.total("kiln") == 2
    home.run("forget", FIRST_ID)
    assert home.texts("kiln") == ["A kiln is hot"]
    home.run("forget", "--session", "chatgpt:pottery")
    assert home.texts("kiln") == []


def test_removing_an_import_deletes_its_index_and_not_that_of_hermes(home):
    home.say("own", "Is the kiln hot?")
    home.bring(pottery=[KILN])
    home.search("kiln")
    before = set(home.home.glob("plugin-data/snow-search/index/**/meta.json"))
    home.run("import", "--remove", "chatgpt")
    assert set(home.home.rglob("meta.json")) == before


def test_the_command_ends_when_they_are_indexed(home):
    pytest.importorskip("tantivy")
    (home.home / "config.yaml").write_text("{}")
    for name in ("first", "second"):
        home.bring(**{name: [KILN] * 1_200})
    with Recall(home.home) as recall:
        assert recall.status()["index"]["messages"] == 2_400


def test_a_conversation_too_long_to_hold_is_indexed_whole(home):
    home.bring(long=[f"{KILN} {n} " + "and so on " * 30_000 for n in range(16)])
    assert home.total("kiln") == 16


def test_a_scan_that_runs_out_of_time_is_reported_beside_hermess_hits(home):
    home.say("own", "Is the kiln hot?")
    home.bring(pottery=[KILN] * 1_200)
    with Recall(home.home, settings={"index": "off", "timeout_seconds": 1e-6}) as recall:
        answer = recall.search("kiln")
    assert [hit.text for hit in answer.hits] == ["Is the kiln hot?"]
    assert "Of the imported chats: The search ran out of time" in " ".join(answer.warnings)


def test_a_source_can_be_excluded(home):
    home.bring(pottery=[KILN])
    with Recall(home.home, settings={"exclude_sources": ["chatgpt"], "index": "off"}) as recall:
        assert recall.search("kiln").hits == []


def test_damaged_imports_leave_hermess_chats_searchable(home):
    home.say("own", "Is the kiln hot?")
    home.bring(pottery=[KILN])
    (home.home / IMPORTS_FOLDER / "state.db").write_bytes(b"damaged" * 1000)
    answer = home.recall.search("kiln")
    assert [hit.text for hit in answer.hits] == ["Is the kiln hot?"]
    for (warning,) in (answer.warnings, home.recall.status()["failures"]):
        assert warning.startswith("Of the imported chats: state.db is corrupt")


def test_they_are_searched_after_an_import_was_killed_in_a_commit(home):
    home.bring(pottery=[KILN])
    path = home.home / IMPORTS_FOLDER / "state.db"
    subprocess.run([sys.executable, "-c", HALF_A_COMMIT, path], check=True)
    assert path.with_name("state.db-journal").exists()
    assert home.texts("kiln") == [KILN]


HALF_A_COMMIT = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE messages SET content = zeroblob(1000000)")
os._exit(0)
"""


def test_without_imports_nothing_is_opened_or_written_for_them(home):
    home.say("own", KILN)
    assert home.texts("kiln") == [KILN]
    home.recall.reload()
    assert "imported" not in home.recall.status()
    assert list(home.home.glob("plugin-data/*/import*")) == []
