import json
import sqlite3

import pytest

from hermes_search_core import ArgumentError, Caller
from snow_search import Recall
from snow_search.chats.hermes.content import message_of
from snow_search.chats.hermes.sql import Row
from snow_search.cli import main
from snow_search.surfaces.forgetting import still_kept

LOCKER = "My locker is number 4411, by the sauna"
ANN = Caller("telegram", "ann", "ann", "dm")
ANN_IN_GROUP = Caller("telegram", "ann", "club", "group")


def everything_shown(chats, *queries):
    answers = [chats.search(query) for query in queries]
    documents = [d for a in answers for hit in a.hits for d in (hit.document, *hit.context)]
    return " ".join(f"{each.text} {each.title} {each.fields}" for each in documents)


def stored_bytes(chats):
    files = (chats.home / "plugin-data").rglob("*")
    return b"".join(file.read_bytes() for file in files if file.is_file())


def indexed_words(chats):
    import tantivy

    folders = (meta.parent for meta in (chats.home / "plugin-data").rglob("meta.json"))
    searchers = (tantivy.Index.open(str(folder)).searcher() for folder in folders)
    return {key for each in searchers for key, _ in each.terms_with_prefix("keys", "")}


def test_a_message_is_gone_from_hits_context_titles_counts_and_read_until_undone(chats):
    chats.begin("gym", title="Sauna locker")
    first, locker, _ = chats.talk("gym", "When does the gym open?", LOCKER, "Thanks, gym at six")
    queries = ("sauna", "gym", "what did we talk about in 2026?", "where did we leave off?")
    assert "4411" in everything_shown(chats, *queries)

    (hidden,) = chats.recall.forget(locker)
    assert (hidden.text, hidden.hides_title) == (LOCKER, True)
    for _ in range(2):
        assert "auna" not in everything_shown(chats, *queries)
        assert (chats.search("sauna").total, chats.total("gym")) == (0, 2)
        assert len(chats.recall.read(first).hits) == 2
        with pytest.raises(ArgumentError):
            chats.recall.read(locker, reveal=True)
        chats.recall.reload()

    chats.recall.unforget(locker)
    assert chats.texts("sauna") == [LOCKER]
    assert chats.recall.read(first).hits[0].document.title == "Sauna locker"


def test_a_conversation_is_gone_until_undone(chats):
    chats.begin("gym", title="Sauna locker")
    chats.talk("gym", LOCKER, "Noted")
    chats.say("other", "The sauna is closed")
    chats.recall.forget("gym")
    assert [hit.text for hit in chats.search("sauna").hits] == ["The sauna is closed"]
    assert chats.recall.status()["counts"]["sessions"] == 1
    with pytest.raises(ArgumentError):
        chats.recall.read("gym")
    chats.recall.unforget("gym")
    assert chats.total("sauna") == 2


def test_work_and_its_output_can_be_forgotten(chats):
    calls = [{"function": {"name": "terminal", "arguments": '{"command": "cat otter.txt"}'}}]
    chats.say("a", "Show the file")
    call = chats.say("a", "", "assistant", tool_calls=json.dumps(calls))
    output = chats.say("a", '{"output": "otter pups"}', "tool", tool_name="terminal")
    assert len(chats.texts("otter")) == 2
    chats.recall.forget(call, output)
    assert "otter" not in everything_shown(chats, "otter", "file")


def test_a_title_that_tells_nothing_stays(plain):
    plain.begin("gym", title="Opening hours")
    first, locker = plain.talk("gym", "When does it open?", LOCKER)
    plain.recall.forget(locker)
    assert plain.recall.read(first).hits[0].document.title == "Opening hours"


def test_a_title_that_is_written_afterwards_is_hidden(plain):
    plain.recall.forget(plain.talk("gym", LOCKER, "Noted")[0])
    plain.db.execute("UPDATE sessions SET title = 'Sauna locker'")
    assert plain.search("sauna").hits == []


def test_copies_that_compaction_makes_later_stay_hidden(chats):
    chats.recall.forget(chats.talk("gym", LOCKER, "Noted")[0])
    chats.archive("gym")
    in_place = chats.say("gym", LOCKER)
    chats.begin("gym-2", parent_session_id="gym")
    continued = chats.say("gym-2", LOCKER)
    assert chats.texts("sauna") == []
    for copy in (in_place, continued):
        with pytest.raises(ArgumentError):
            chats.recall.read(copy)


def test_forgetting_a_copy_hides_the_original_and_outlasts_its_deletion(plain):
    plain.talk("gym", LOCKER, "Noted")
    plain.begin("gym-2", parent_session_id="gym")
    copy = plain.say("gym-2", LOCKER)
    elsewhere = plain.say("unrelated", LOCKER)
    hidden = plain.recall.forget(copy)
    assert "delete gym; hermes sessions delete gym-2" in still_kept(hidden)[1]
    for _ in range(2):
        assert [hit.document.ref for hit in plain.search("sauna").hits] == [elsewhere]
        plain.delete("gym")


def test_a_conversation_includes_its_compacted_parts_but_not_what_it_branched_from(plain):
    plain.begin("part-1", end_reason="compression")
    plain.begin("part-2", parent_session_id="part-1")
    plain.begin("branch", parent_session_id="part-1", model_config='{"_branched_from": "part-1"}')
    for name in ("part-1", "part-2", "branch"):
        plain.say(name, f"otter in {name}")
    plain.recall.forget("branch")
    assert sorted(plain.texts("otter")) == ["otter in part-1", "otter in part-2"]
    plain.recall.forget("part-2")
    plain.begin("part-3", parent_session_id="part-2")
    plain.say("part-3", "otter in part-3")
    assert plain.texts("otter") == []


@pytest.mark.parametrize("index", ["auto", "off"])
def test_no_file_of_ours_keeps_the_words(indexed, index):
    number, _ = indexed.apart("zzyzx", "other")
    indexed.search("zzyzx")
    assert "zzyzx" in indexed_words(indexed)
    with Recall(indexed.home, settings={"index": index}) as another:
        another.forget(number)
    assert "zzyzx" not in indexed_words(indexed)
    assert (indexed.texts("zzyzx"), indexed.texts("other")) == ([], ["other"])
    assert "zzyzx" not in indexed_words(indexed)
    assert b"zzyzx" not in stored_bytes(indexed)


@pytest.mark.parametrize("unknown", [99, 0, -1, 10**30, "nowhere"])
def test_one_unknown_id_forgets_nothing(plain, unknown):
    with pytest.raises(ArgumentError, match=f"{unknown} was not found"):
        plain.recall.forget(plain.say("gym", LOCKER), unknown)
    assert plain.recall.forgotten() == []


def test_a_conversation_named_by_a_number_is_not_that_message(plain):
    plain.say("other", "otter")
    plain.say("1", "heron")
    plain.recall.forget(1, "1")
    plain.recall.unforget("1")
    assert (plain.texts("otter"), plain.texts("heron")) == ([], ["heron"])


@pytest.mark.parametrize("scope", ["auto", "all"])
def test_a_guest_forgets_only_in_a_conversation_that_is_theirs_alone(plain, scope):
    seats = {
        "direct": ANN,
        "seat": ANN_IN_GROUP,
        "thread": ANN_IN_GROUP._replace(thread_id="7"),
        "bob's seat": ANN_IN_GROUP._replace(user_id="bob"),
        "bob's direct": Caller("telegram", "bob", "bob", "dm"),
        "owner's": Caller("cli"),
    }
    ids = {}
    for name, seat in seats.items():
        columns = {key: getattr(seat, key) for key in ("user_id", "chat_id", "chat_type")}
        plain.begin(name, seat.platform, thread_id=seat.thread_id, **columns)
        ids[name] = plain.say(name, f"otter in {name}")
    with Recall(plain.home, settings=plain.settings | {"scope": scope}) as recall:
        for caller, own in ((ANN, "direct"), (ANN_IN_GROUP, "seat")):
            guest = recall.asked_by(caller)
            for ref in [*ids.keys() - {own}, *(ids[name] for name in ids.keys() - {own}), 99]:
                with pytest.raises(ArgumentError, match=r"was not found.*theirs alone"):
                    guest.forget(ref)
            guest.forget(ids[own])
            with pytest.raises(ArgumentError, match="Only the owner"):
                guest.unforget(ids[own])
        assert [each.ref for each in recall.forgotten()] == [ids["direct"], ids["seat"]]


@pytest.mark.parametrize(
    ("request_text", "left"), [("Forget my locker 4411", 0), ("Forget that", 1)]
)
def test_a_request_that_repeats_the_message_is_hidden_with_it(plain, request_text, left):
    locker, _ = plain.talk("gym", LOCKER, "Noted")
    plain.say("now", request_text)
    plain.recall.asked_by(Caller(), session_id="now").forget(locker)
    assert plain.total("forget") == left
    plain.recall.unforget(locker)
    assert plain.total("forget") == 1


def test_damaged_tombstones_show_no_chat(plain):
    plain.recall.forget(plain.say("gym", LOCKER))
    (plain.home / "plugin-data/snow-search/forgotten.db").write_bytes(b"damaged" * 100)
    (plain.home / "SOUL.md").write_text("Be brief")
    answer = plain.search("sauna")
    assert answer.hits == []
    assert "forgotten.db, which lists what is forgotten, cannot be used" in answer.warnings[0]


def test_the_first_format_of_tombstones_still_hides(plain):
    plain.talk("gym", LOCKER, "Noted")
    plain.recall.forget(2)
    with sqlite3.connect(plain.home / "plugin-data/snow-search/forgotten.db") as db:
        db.execute("INSERT INTO tombstones VALUES (1, 'gym', '2467d671ecaccc7473c4bce1', 0, 0)")
    db.close()
    assert plain.texts("sauna") == []


@pytest.mark.parametrize(
    ("setting", "left"),
    [
        ({"exclude_sources": "cron"}, {"cli", "group", "call", "output"}),
        ({"exclude_chats": ["telegram:-10*", "desk"]}, {"cron"}),
        ({"exclude_sources": ["Telegram", "CRON"]}, {"cli", "call", "output"}),
        ({"exclude_chats": [-1007, "desk"]}, {"cron"}),
        ({"exclude_chats": -1007}, {"cli", "cron", "call", "output"}),
        ({"exclude_chats": ["-10*", "desk"]}, {"cron"}),
        ({"exclude_chats": [{"Telegram": -1007}, "desk"]}, {"cron"}),
        ({"exclude_tools": ["mcp__mail__*"]}, {"cli", "group", "cron"}),
    ],
)
def test_settings_keep_sources_chats_and_tools_out(chats, setting, left):
    chats.begin("nightly", "cron")
    chats.begin("club", "telegram", chat_id="-1007")
    calls = [{"function": {"name": "mcp__mail__read", "arguments": '{"query": "otter"}'}}]
    ids = {
        "cron": chats.say("nightly", "otter report"),
        "group": chats.say("club", "otter photos"),
        "cli": chats.say("desk", "otter mail?"),
        "call": chats.say("desk", "", "assistant", tool_calls=json.dumps(calls)),
        "output": chats.say("desk", "otter newsletter", "tool", tool_name="mcp__mail__read"),
    }
    chats.search("otter")  # an index that was built before the setting
    chats.recall.close()
    chats.recall = Recall(chats.home, settings=chats.settings | setting | {"concise_results": 0})
    assert {hit.document.ref for hit in chats.search("otter").hits} == {ids[n] for n in left}
    for name in ids.keys() - left:
        with pytest.raises(ArgumentError):
            chats.recall.read(ids[name])


@pytest.fixture
def command(plain, monkeypatch, capsys):
    monkeypatch.setenv("HERMES_HOME", str(plain.home))
    (plain.home / "config.yaml").write_text('plugins: {snow-search: {index: "off"}}')
    plain.begin("gym", title="Sauna")
    plain.talk("gym", LOCKER, "Noted")

    def run(line, status=0):
        assert main(line.split()) == status
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("named", ["1 2", "--session gym"])
def test_the_command_says_what_it_hid_where_it_still_is_and_how_to_undo(command, named):
    printed = command(f"forget {named}")
    for part in ("auna", "session_search", "hermes sessions delete gym"):
        assert part in printed
    assert f"To undo: snow-search forget --undo {named}\n" in printed
    assert "4411" not in command("sauna")
    listing = command("forget --list")
    assert ("conversation gym" in listing, "auna" in listing) == (True, False)
    assert "Brought back" in command(f"forget --undo {named}")
    assert "4411" in command("sauna")
    assert command("forget --list") == "Nothing is forgotten.\n"


@pytest.mark.parametrize("named", ["1", "--session gym"])
def test_what_the_command_prints_in_the_agents_terminal_is_not_found_again(command, named):
    output = json.dumps({"output": command(f"forget {named}")}).encode()
    assert message_of(Row(9, "gym", "tool", 0, output, None, "terminal", "")) is None


def test_the_list_outlasts_what_hermes_has_deleted(command, plain):
    command("forget 1")
    plain.delete("gym")
    assert "message 1 in conversation gym, which is no longer stored" in command("forget --list")
    assert json.loads(command("forget --undo 1 --json"))["brought_back"][0]["message_id"] == 1


def test_the_list_knows_a_message_that_hermes_has_stored_anew(command, plain):
    command("forget 1")
    plain.db.execute("DELETE FROM messages")
    plain.talk("gym", LOCKER, "Noted")
    for line in ("forget --list", "forget --undo 1"):
        printed = command(line)
        assert "user, message 1 in conversation gym" in printed
        assert "no longer" not in printed


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("gym", "snow-search forget --session gym"),
        ("#1", "needs message ids"),
        ("my locker", "needs message ids"),
        ("", "needs message ids"),
    ],
)
def test_a_search_in_its_place_says_that_nothing_was_forgotten(command, words, advice):
    printed = command(f"forget {words}")
    assert "Nothing was forgotten" in printed
    assert advice in printed
    assert command("forget --list") == "Nothing is forgotten.\n"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("forget --undo", "needs message ids"),
        ("forget --undo it", "needs message ids"),
        ("forget --list 1", "takes nothing else"),
        ("forget 7", "Message 7 was not found"),
        ("forget --undo 1", "Message 1 was not forgotten"),
    ],
)
def test_a_wrong_form_is_refused(command, line, reason):
    assert reason in command(line, status=2)


def test_other_words_are_searched_for(command):
    assert "4411" in command("forget locker")
    assert "with forget" in command("forget")
