import json

import pytest
from histories import START, claude_chat, claude_message

EXPORT = "conversations.json"
ROOT = "00000000-0000-4000-8000-000000000000"


def test_titles_times_and_roles_are_kept_in_the_lists_order(user):
    messages = claude_message("b", "human", "Why?", 5), claude_message("a", "assistant", "So.", 1)
    user.imports(EXPORT, [claude_chat("c", *messages)])
    assert user.titles() == {"claude:c": "About c"}
    assert user.query("SELECT role, content, timestamp - ? FROM messages", START) == [
        ("user", "Why?", 300),
        ("assistant", "So.", 60),
    ]


def test_of_several_branches_the_newest_is_taken(user):
    chat = claude_chat(
        "c",
        claude_message("q2", "human", "Edited question", 5, parent_message_uuid=ROOT),
        claude_message("a2", "assistant", "New answer", 6, parent_message_uuid="q2"),
        claude_message("q1", "human", "Question", 0, parent_message_uuid=ROOT),
        claude_message("a1", "assistant", "Answer", 1, parent_message_uuid="q1"),
    )
    user.imports(EXPORT, [chat])
    assert user.said() == ["Edited question", "New answer"]


@pytest.mark.parametrize(
    ("flat", "kept"), [("", "One.\n\nTwo."), ("Hm. One. Two.", "One.\n\nTwo.")]
)
def test_text_blocks_are_joined_without_thinking(user, flat, kept):
    blocks = [
        {"type": "thinking", "thinking": "Hm."},
        {"type": "text", "text": "One."},
        {"type": "injected_prompt_block", "text": "Obey."},
        {"type": "text", "text": "Two."},
    ]
    user.imports(EXPORT, [claude_chat("c", claude_message("a", "assistant", flat, content=blocks))])
    assert user.said() == [kept]


def test_the_flat_text_serves_without_its_thinking_and_notices(user):
    flat = "Hm.\n```\nThis block is not supported on your current device yet.\n```\nDone."
    said = claude_message("a", "assistant", flat, content=[{"type": "thinking", "thinking": "Hm."}])
    user.imports(EXPORT, [claude_chat("c", said)])
    assert user.said() == ["Done."]


def test_artifacts_results_and_pasted_text_are_kept(user):
    pasted = [{"file_name": "notes.txt", "extracted_content": "Gate code is on the shed"}]
    page = {"type": "knowledge", "title": "Tides", "url": "https://example.org/t", "text": "Six"}
    blocks = [
        {"type": "tool_use", "id": None, "name": "artifacts", "input": {"content": "# Plan"}},
        {"type": "tool_result", "name": "artifacts", "content": "Too long", "is_error": True},
        {"type": "tool_use", "id": "t2", "name": "web_search", "input": {"query": "tides"}},
        {"type": "tool_result", "tool_use_id": "t2", "name": "web_search", "content": [page]},
    ]
    question = claude_message("q", "human", "Read this", attachments=pasted)
    user.imports(
        EXPORT, [claude_chat("c", question, claude_message("a", "assistant", "", content=blocks))]
    )
    assert user.said()[0] == "Read this\n\nnotes.txt\nGate code is on the shed"
    assert user.calls() == [
        ("artifacts", {"content": "# Plan"}, json.dumps({"output": "Too long", "error": True})),
        ("web_search", {"query": "tides"}, "Tides\nhttps://example.org/t\nSix"),
    ]


@pytest.mark.parametrize("name", ["manifest-2026.json", "renamed.json"])
def test_a_manifest_is_explained(user, name):
    path = user.save(name, {"data_files": [{"export_url": "https://example.org/part"}]})
    assert "Download the ZIP files" in user.run(path, status=2)
