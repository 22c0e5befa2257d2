"""What vectors find obeys all that words do."""

import json
from datetime import UTC, datetime

import pytest

from hermes_search_core import Caller
from snow_search import Recall
from snow_search.arguments import Arguments
from snow_search.cli import main
from snow_search.surfaces.result import render

from .world import DAY, OVERDUE, OWES, until

UNPAID = "Brissot's bill is unpaid."


def result_of(answer):
    return json.loads(render(answer, Arguments(query=answer.query)))


def test_a_paraphrase_is_found_marked_and_not_counted(world):
    world.say("bills", OVERDUE)
    world.say("tank", "Milo loves his axolotl.")
    result = result_of(world.search())
    assert [(hit["content"], hit["found_by"]) for hit in result["hits"]] == [(OVERDUE, "meaning")]
    assert (result["total"], result["warnings"]) == (0, [])
    assert result["search_info"]["meaning"] == "used"
    assert world.found(words_only=True) == []


def test_a_hit_that_words_found_is_not_marked(world):
    world.say("bills", "Norvik owes us an apology.")
    assert [hit.by_meaning for hit in world.search().hits] == [False]


def test_the_fifth_paragraph_is_found_and_shown(world):
    filler = "The garden wall was pointed with lime, and the gate got new hinges. " * 5
    world.say("long", "\n\n".join([*[filler] * 4, OVERDUE, *[filler] * 4]), "assistant")
    [hit] = result_of(world.search())["hits"]
    assert OVERDUE in hit["content"]
    assert len(hit["content"]) < hit["full_length"] / 3


def test_small_stores_are_searched_for_their_owner(world):
    (world.home / "memories").mkdir(exist_ok=True)
    (world.home / "memories/MEMORY.md").write_text(f"Likes tea.\n§\n{OVERDUE}\n")
    assert world.found() == [OVERDUE]
    assert world.found(include_memory=False) == []
    assert world.found(caller=Caller("telegram", "2", "2", "dm")) == []


def test_imported_chats_are_found_until_they_are_removed(world, monkeypatch, tmp_path):
    said = {"uuid": "m", "sender": "human", "text": OVERDUE, "created_at": "2026-01-05T10:00:00Z"}
    chat = {"uuid": "c", "name": "", "created_at": said["created_at"], "chat_messages": [said]}
    (export := tmp_path / "conversations.json").write_text(json.dumps([chat]))
    monkeypatch.setenv("HERMES_HOME", str(world.home))
    assert main(["import", str(export)]) == 0
    assert world.found() == [OVERDUE]
    assert world.found(caller=Caller("telegram", "2", "2", "dm")) == []
    assert main(["import", "--remove", "all"]) == 0
    assert world.found() == []
    until(lambda: world.stored_vectors() == 0)


@pytest.mark.parametrize(
    "query",
    [
        "Norvik invoice",
        'what about the "Norvik invoice"?',
        "how many times did I mention Norvik?",
        "when did I first mention Norvik?",
        "how can this be: the ledger is locked",
    ],
)
def test_what_words_answer_in_full_uses_no_model(world, embeddings, query):
    world.say("bills", OVERDUE)
    world.call("bills", "./post", "error: how can this be: the ledger is locked")
    answer = world.search(query)
    assert answer.hits[0].full
    assert answer.meaning == ""
    assert query not in embeddings.texts


def test_bounds_roles_kinds_and_conversations_filter(world):
    world.say("old", OVERDUE)
    world.say("new", UNPAID, "assistant", source="discord")
    world.call("work", "open invoice", "")
    assert len(world.found()) == 3
    assert world.found(end_timestamp=world.now - 2.5 * DAY) == [OVERDUE]
    assert world.found(role_filter="user") == [OVERDUE]
    assert world.found(kind="command") == ["open invoice"]
    assert world.found(platform="discord") == world.found(session_id="new") == [UNPAID]
    assert world.found(deep=False) == []
    world.configure(include_work=False, exclude_sources=["discord"])
    assert world.found() == [OVERDUE]


def test_the_questions_period_comes_first_however_many_are_closer(world):
    for number in range(45):
        world.say("old", f"Invoice {number} is overdue.")
    world.say("new", f"{UNPAID} So is the rent.")
    world.settled()
    now = datetime.fromtimestamp(world.now + DAY, UTC)
    with Recall(world.home, settings=world.settings, clock=lambda: now) as recall:
        assert recall.search("Who owes me money, from yesterday?").hits[0].document.thread == "new"


def test_a_guest_finds_their_own_chat_however_many_are_closer(world):
    for number in range(45):
        world.say("owner", f"Invoice {number} is overdue.")
    guest = {"user_id": "2", "chat_id": "2", "chat_type": "dm"}
    world.say("guest", own := f"{UNPAID} So is the rent.", source="telegram", owner=guest)
    assert world.found(caller=Caller("telegram", **guest)) == [own]
    assert "size_mb" not in world.recall.asked_by(Caller("telegram", **guest)).status()["meaning"]


def test_a_guest_in_a_group_does_not_find_the_work_done_for_others(world):
    group = {"user_id": "1", "chat_id": "-7", "chat_type": "group"}
    world.say("group", OVERDUE, source="telegram", owner=group)
    world.call("group", "open invoice", UNPAID)
    assert world.found(caller=Caller("telegram", **group | {"user_id": "2"})) == [OVERDUE]


def test_the_asking_turn_is_not_found(world):
    world.say("earlier", OVERDUE)
    world.say("asking", OWES)
    assert world.found(caller=Caller(), asking="asking") == [OVERDUE]


REMOVALS = {
    "rewound": lambda world, number: world.db.rewind_to_message("gone", number),
    "deleted": lambda world, _: world.db.delete_session("gone"),
    "forgotten": lambda world, number: world.recall.forget(number),
    "forgotten whole": lambda world, _: world.recall.forget("gone"),
}


@pytest.mark.parametrize("how", REMOVALS)
def test_what_is_removed_is_hidden_at_once_and_loses_its_vector(world, how, monkeypatch):
    world.say("kept", UNPAID)
    number = world.say("gone", OVERDUE)
    assert OVERDUE in world.found()
    with monkeypatch.context() as patch:
        patch.setattr("snow_search.meaning.Meaning.build", lambda *_, **__: None)
        REMOVALS[how](world, number)
        assert world.found() == [UNPAID]
        assert world.stored_vectors() == 2
    world.recall.reload()
    assert world.found() == [UNPAID]
    assert world.stored_vectors() == 1


def test_forgetting_erases_vectors_that_are_no_longer_kept_up(world):
    number = world.say("gone", OVERDUE)
    world.settled()
    world.configure(meaning="off")
    world.recall.forget(number)
    assert world.files == []


def test_a_compacted_message_is_found_once_and_not_embedded_again(world, embeddings):
    world.say("chat", OVERDUE)
    for number in range(300):
        world.say("chat", f"Filler {number}.")
    world.found("Which pet?")
    embeddings.texts.clear()
    copy = {"role": "user", "content": OVERDUE, "timestamp": world.now - 300 * DAY}
    world.db.archive_and_compact("chat", [copy])
    assert world.found() == [OVERDUE]
    assert set(embeddings.texts) == {OWES}


@pytest.mark.parametrize("masks", [True, False])
def test_no_secret_reaches_the_endpoint(world, embeddings, masks):
    secret = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"
    world.configure(mask_secrets=masks)
    world.say("bills", f"{OVERDUE} My token is {secret}")
    [text] = world.found(f"Who owes me money, {secret[:-1]}x?")
    assert (secret in text) != masks
    assert any("Norvik" in text for text in embeddings.texts)
    assert not any(secret[4:20] in text for text in embeddings.texts)
    assert not any(b"Norvik" in file.read_bytes() for file in world.files)
