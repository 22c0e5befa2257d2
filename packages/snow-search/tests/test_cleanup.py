import json
from copy import deepcopy

import pytest

from snow_search.surfaces.cleanup import CLEARED, clear_old_results


def chat(question, output):
    return [{"role": "user", "content": question}, {"role": "tool", "content": output}]


def chat_with_cache_markers(question, output):
    return chat(
        question, [{"type": "text", "text": output, "cache_control": {"type": "ephemeral"}}]
    )


def responses(question, output):
    result = {"type": "function_call_output", "call_id": "1", "output": output}
    return [{"role": "user", "content": [{"type": "input_text", "text": question}]}, result]


def anthropic(question, output):
    result = {"type": "tool_result", "tool_use_id": "1", "content": output}
    return [{"role": "user", "content": question}, {"role": "user", "content": [result]}]


def anthropic_merged(question, output):
    """After an interrupted turn, the next question joins the message that holds the result."""
    asked, answered = anthropic(question, output)
    answered["content"].append({"type": "text", "text": "Go on"})
    return [asked, answered]


@pytest.fixture
def result(plugin):
    plugin.write("SOUL.md", "otter")
    return plugin.context.tool["handler"]({"query": "otter"})


@pytest.mark.parametrize(
    "turn", [chat, chat_with_cache_markers, responses, anthropic, anthropic_merged]
)
def test_only_our_results_of_earlier_turns_are_cleared(turn, result):
    key = "input" if turn is responses else "messages"
    quoting = json.dumps({"success": True, "content": result})
    history = [*turn("one", result), *turn(result, quoting), *turn("three", result)]
    untouched = deepcopy(history)
    request = {key: history, "model": "m"}
    assert clear_old_results(request=request)["request"] is request
    assert request[key] == [*turn("one", CLEARED), *untouched[2:]]
    assert history == untouched
    assert clear_old_results(request=request) is None


def test_a_nudge_within_a_turn_does_not_clear_its_result(result):
    def outputs(messages, count):
        request = {"messages": messages}
        clear_old_results(request=request, turn_id="turn-2", api_call_count=count)
        return [m["content"] for m in request["messages"] if m["role"] == "tool"]

    asked = {"role": "user", "content": [{"type": "text", "text": "two", "cache_control": {}}]}
    assert outputs([*chat("one", result), asked], 1) == [CLEARED]
    nudge = {"role": "user", "content": "Your reply was empty. Go on."}
    assert outputs([*chat("one", result), *chat("two", result), nudge], 3) == [CLEARED, result]


def test_the_earlier_plugins_results_are_cleared_in_resumed_chats():
    old = {"success": True, "query": 'a "b"', "hits": [{}], "total": 1, "stores_available": {}}
    request = {"messages": [*chat("one", json.dumps(old)), *chat("two", "")]}
    assert clear_old_results(request=request)["request"]["messages"][1]["content"] == CLEARED


@pytest.mark.parametrize(
    "request_",
    [None, {}, {"input": "text"}, {"messages": [None, *chat(None, None), {"role": "user"}]}],
)
def test_other_requests_pass(request_):
    assert clear_old_results(request=request_) is None


THINKING = {"role": "assistant", "content": [{"type": "thinking", "signature": "abc"}]}
REASONING = {"role": "assistant", "content": "So.", "reasoning_details": [{"signature": "abc"}]}


@pytest.mark.parametrize(("turn", "signed"), [(anthropic, THINKING), (chat, REASONING)])
def test_what_precedes_signed_thinking_stays_as_it_was_signed(turn, signed, result):
    def sent(session, *messages):
        request = {"messages": list(messages)}
        clear_old_results(request=request, session_id=session)
        return json.dumps(request).count(CLEARED)

    first, second = turn("one", result), turn("two", "other")
    assert sent("a", *first, signed, *second) == 0
    assert sent("b", *first, *second, signed, *second) == 0
    assert sent("c", signed, *first, *second) == 1
    assert sent("c", signed, *first, *second, signed, *second) == 1


def test_a_setting_turns_it_off(plugin, result):
    plugin.configure(clear_old_results=False)
    assert clear_old_results(request={"messages": chat("one", result) * 2}) is None
