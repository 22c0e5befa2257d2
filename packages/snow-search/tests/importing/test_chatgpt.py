import json

import pytest
from histories import START, gpt_chat, gpt_message, gpt_tree

from snow_search import Recall
from snow_search.importers import FIRST_ID

EXPORT = "conversations.json"
BRANCHES = {
    "ask": ("root", gpt_message("user", "Name the boat", 0)),
    "second": ("ask", gpt_message("assistant", "Petrel", 2)),
    "first": ("ask", gpt_message("assistant", "Tern", 1)),
}


def test_the_engine_reads_the_database_as_it_reads_hermess(user):
    user.imports(EXPORT, [gpt_chat("kiln", "How hot is a bisque firing?", "About 1000 degrees.")])
    assert user.query("SELECT id, source, started_at, title FROM sessions") == [
        ("chatgpt:kiln", "chatgpt", START, "About kiln")
    ]
    with Recall(user.database.parent, settings={"index": "off"}) as recall:
        found = recall.search("degrees").hits[0].document
    assert (found.ref, found.role, found.time) == (FIRST_ID + 1, "assistant", START + 60)


@pytest.mark.parametrize(
    ("current", "answer"), [("first", "Tern"), ("gone", "Petrel"), (None, "Petrel")]
)
def test_the_visible_branch_is_taken_or_else_the_newest(user, current, answer):
    user.imports(EXPORT, [gpt_tree("boat", BRANCHES, current)])
    assert user.said() == ["Name the boat", answer]


@pytest.mark.parametrize("parent", ["b", "gone"])
def test_a_cycle_or_a_missing_parent_ends_the_walk(user, parent):
    nodes = {"a": (parent, gpt_message("user", "one")), "b": ("a", gpt_message("assistant", "two"))}
    user.imports(EXPORT, [gpt_tree("loop", nodes, "b")])
    assert user.said() == ["one", "two"]


def test_what_was_not_shown_is_dropped_without_cutting_the_chain(user):
    hidden = [
        gpt_message("system", "You are a helper"),
        gpt_message("user", "unseen", metadata={"is_visually_hidden_from_conversation": True}),
        gpt_message("user", {"content_type": "user_editable_context", "parts": ["be brief"]}),
        gpt_message("assistant", {"content_type": "thoughts", "thoughts": [{"content": "hm"}]}),
        gpt_message("assistant", {"content_type": "reasoning_recap", "content": "Thought"}),
    ]
    user.imports(EXPORT, [gpt_chat("c", "before", *hidden, "after")])
    assert user.said() == ["before", "after"]


def test_parts_give_their_words_and_no_images(user):
    parts = [
        {"content_type": "image_asset_pointer", "asset_pointer": "file-service://file-1"},
        {"content_type": "audio_transcription", "text": "spoken words"},
        "typed ![x](data:image/png;base64,iVBORw0KGgo=) and " + "aB3/" * 400,
    ]
    said = gpt_message("user", {"content_type": "multimodal_text", "parts": parts})
    user.imports(EXPORT, [gpt_chat("c", said, "ACGT" * 400)])
    assert user.said() == ["spoken words\ntyped ![x]([data]) and [data]", "ACGT" * 400]


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("It opens at nine【4:2†source】.", "It opens at nine."),
        (
            "It opens at nine\ue200cite\ue202turn0search1\ue202turn0news2\ue201.",
            "It opens at nine.",
        ),
        ("\ue203It opens at nine.\ue204\ue206", "It opens at nine."),
        ("It opens:contentReference[oaicite:0]{index=0}.", "It opens."),
        ('Try \ue200entity\ue202["city","Troms\\u00f8","Norway"]\ue201.', "Try Tromsø."),
        ("See \ue200url\ue202the timetable\ue202turn0search0\ue201.", "See the timetable."),
        ("【注意】周一闭馆。", "【注意】周一闭馆。"),
    ],
)
def test_citation_marks_go_and_the_sentence_stays(user, written, kept):
    user.imports(EXPORT, [gpt_chat("c", "When?", written)])
    assert user.said()[1] == kept


def test_calls_and_results_are_stored_as_hermes_stores_them(user):
    failure = {"aggregate_result": {"status": "failed_with_in_kernel_exception"}}
    output = {"content_type": "execution_output", "text": "ZeroDivisionError"}
    page = {"content_type": "tether_browsing_display", "result": "High tide at six"}
    chat = gpt_chat(
        "c",
        "Work it out",
        gpt_message("assistant", {"content_type": "code", "text": "1/0"}, recipient="python"),
        gpt_message("tool", output, name="python", metadata=failure),
        gpt_message("assistant", '{"q": "潮汐"}', recipient="web"),
        gpt_message("tool", page, name="web.run"),
    )
    user.imports(EXPORT, [chat])
    assert user.calls() == [
        ("python", {"code": "1/0"}, json.dumps({"output": "ZeroDivisionError", "error": True})),
        ("web", {"q": "潮汐"}, "High tide at six"),
    ]


def test_a_missing_time_is_the_one_before_and_milliseconds_are_understood(user):
    in_milliseconds = gpt_message("assistant", "two", create_time=(START + 5) * 1000)
    chat = gpt_chat("c", gpt_message("user", "one"), in_milliseconds, gpt_message("user", "three"))
    user.imports(EXPORT, [chat])
    assert user.query("SELECT timestamp - ? FROM messages", START) == [(0,), (5,), (5,)]


def test_a_bad_conversation_is_counted_and_the_rest_is_read(user):
    chats = [
        None,
        gpt_chat("a", "one"),
        {"id": "b", "mapping": 3},
        gpt_chat("c"),
        gpt_chat("d", "x"),
    ]
    report = user.imports(EXPORT, chats)
    assert report["skipped"]["conversations"] == {"damaged": 2, "empty": 1}
    assert user.said() == ["one", "x"]
