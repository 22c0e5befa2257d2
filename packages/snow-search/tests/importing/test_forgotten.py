"""What is forgotten stays hidden, whichever import or branch brings it next."""

import pytest
from histories import START, code_line, codex_log, codex_turn, gpt_chat

from snow_search import Recall
from snow_search.importers import FIRST_ID

SHELF = "The pelican shelf is 7731"
OPENING = ["Where is the pelican?", SHELF]
FIRST = [
    code_line("u1", "user", OPENING[0]),
    code_line("a1", "assistant", [{"type": "text", "text": SHELF}], reply="m1"),
]
RESUMED = [
    *(line | {"sessionId": "s2"} for line in FIRST),
    code_line("u2", "user", "Now the herons", 5, session="s2"),
]
THREAD = codex_log("t1", *codex_turn(*OPENING))
# A conversation, and one that begins as a copy of it.
PAIRS = {
    "claude-code:s1": {"1.jsonl": FIRST, "2.jsonl": RESUMED},
    "codex:t1": {
        "1.jsonl": THREAD,
        "2.jsonl": codex_log(
            "t2", *THREAD, *codex_turn("Now the herons", "Done"), forked_from_id="t1"
        ),
    },
    "chatgpt:g1": {
        "1.json": [gpt_chat("g1", *OPENING)],
        "2.json": [gpt_chat("g2", *OPENING, "Now the herons", create_time=START + 600)],
    },
}


@pytest.fixture
def recall(user):
    with Recall(user.home, settings={"index": "off"}) as opened:
        yield opened


def found(recall, words):
    return [hit.document for hit in recall.search(words).hits]


@pytest.mark.parametrize(
    "block",
    [
        {"type": "tool_use", "id": "t1", "name": "Bash", "input": {"command": "ls"}},
        {"type": "text", "text": "And it is full"},
    ],
)
def test_a_reply_stays_hidden_when_it_grows(user, recall, block):
    user.imports("1.jsonl", FIRST)
    recall.forget(FIRST_ID + 1)
    user.imports("1.jsonl", [*FIRST, code_line("a2", "assistant", [block], reply="m1")])
    assert found(recall, "7731") == []
    assert recall.unforget(FIRST_ID + 1)[0].time == START
    assert len(found(recall, "7731")) == 1


@pytest.mark.parametrize("knew_the_copy", [True, False])
@pytest.mark.parametrize("is_whole", [True, False])
@pytest.mark.parametrize("name", PAIRS)
def test_a_copy_stays_hidden_when_the_original_is_removed(
    user, recall, name, is_whole, knew_the_copy
):
    original, copy = (user.save(*each) for each in PAIRS[name].items())
    user.run(original, *[copy] * knew_the_copy)
    recall.forget(ref := name if is_whole else FIRST_ID + 1)
    user.run("--remove", "--session", name)
    user.run(copy)
    assert found(recall, "7731") == []
    assert len(found(recall, "herons")) == (not is_whole)
    assert b"7731" not in (user.home / "plugin-data/snow-search/forgotten.db").read_bytes()
    recall.unforget(ref)
    assert len(found(recall, "7731")) == 1


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("name", PAIRS)
def test_a_message_is_hidden_with_its_copies_in_branches(user, recall, name, step):
    for each in list(PAIRS[name].items())[::step]:
        user.imports(*each)
    (shelf,) = found(recall, "7731")
    recall.forget(shelf.ref)
    assert (found(recall, "7731"), len(found(recall, "herons"))) == ([], 1)


@pytest.mark.parametrize(("name", "step"), [*((name, 1) for name in PAIRS), ("chatgpt:g1", -1)])
def test_a_conversation_is_hidden_with_its_branches_but_not_with_its_original(
    user, recall, name, step
):
    paths = [user.save(*each) for each in PAIRS[name].items()][::step]
    user.run(*paths)
    recall.forget(name)
    assert found(recall, "7731") == found(recall, "herons") == []
    recall.unforget(name)
    recall.forget(name.replace("1", "2"))
    for _ in range(2):
        assert (len(found(recall, "7731")), found(recall, "herons")) == (1, [])
        user.run("--remove", "all")
        user.run(*paths)


def test_branches_still_share_a_message_when_their_original_is_removed(user, recall):
    user.imports("all.json", [gpt_chat(name, *OPENING, name) for name in ("g1", "g2", "g3")])
    user.run("--remove", "--session", "chatgpt:g1")
    recall.forget(found(recall, "7731")[0].ref)
    assert found(recall, "7731") == []


def test_a_fork_that_says_the_same_again_is_not_taken_for_a_copy(user, recall):
    user.imports("1.jsonl", THREAD)
    user.imports("2.jsonl", codex_log("t2", *THREAD, *codex_turn(*OPENING, 9), forked_from_id="t1"))
    assert len(found(recall, "7731")) == 2
