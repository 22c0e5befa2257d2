"""The forms in which an answer, or the lack of one, arrives with status 200."""

import json

import pytest

from .replies import GOOD, annotation, marker, message, part, post, response, spans, stream

BODY = json.dumps(GOOD)
COMPLETED = {"type": "response.completed", "response": GOOD}
PING = {"type": "ping"}


def test_a_whole_result(gateway):
    assert gateway.ask(GOOD) == {
        "success": True,
        "provider": "grok-responses",
        "credential_source": "gateway",
        "tool": "grok_x_search",
        "model": "grok-4.5",
        "query": "tide gauge",
        "answer": "The gauge is back." + marker(post()),
        "citations": [
            {
                "url": post(),
                "title": "",
                "post_id": post().rpartition("/")[2],
                "author": "tidelab_demo",
                "posted_at": "2026-03-04T12:00:00Z",
            }
        ],
        "inline_citations": [{"url": post(), "title": "1", "start_index": 18, "end_index": 78}],
        "unverified_links": [],
        "external_link_count": 0,
        "degraded": False,
        "degraded_reason": None,
    }


SAME_AS_PLAIN = {
    "newlines": "\n\r\n \n" + BODY,
    "comments": ": keep-alive\n\n: keep-alive\r\n" + BODY,
    "ping events before JSON": stream(PING, PING) + BODY,
    "ping events before indented JSON": stream(PING) + json.dumps(GOOD, indent=2),
    "a last comment": BODY + "\n: keep-alive\n\n",
    "a last DONE": BODY + "\n\ndata: [DONE]\n\n",
    "stream whose end lacks the message": stream(
        {"type": "response.output_item.done", "item": GOOD["output"][0]},
        COMPLETED | {"response": {"output": [{"type": "reasoning"}]}},
    ),
    "byte order mark": "\ufeff" + BODY,
    "nulls": GOOD | dict.fromkeys(["status", "error", "citations", "output_text", "usage"]),
    "unknown items": GOOD | {"output": [{"type": "new", "content": 7}, *GOOD["output"]]},
    "echoed input": GOOD | {"output": [message(part("Q"), role="user"), *GOOD["output"]]},
    "stream": stream(PING, COMPLETED, PING) + "data: [DONE]\n\n",
    "stream with CRLF": stream(PING, COMPLETED, newline="\r\n"),
    "stream with CR": stream(PING, COMPLETED, newline="\r"),
    "stream with no last blank line": f": hi\n\ndata:{json.dumps(COMPLETED)}",
    "stream with no blank lines": stream(PING, COMPLETED).replace("\n\n", "\n"),
    "stream typed by name": f'event: response.completed\ndata: {{"response":\ndata: {BODY}}}\n\n',
}


@pytest.mark.parametrize("form", SAME_AS_PLAIN)
def test_a_gateways_form_reads_like_plain_json(gateway, form):
    assert gateway.ask(SAME_AS_PLAIN[form]) == gateway.ask(GOOD)


def test_a_streams_output_is_rebuilt_in_order(gateway):
    def done(index, *pieces):
        item = message(part(*pieces))
        return {"type": "response.output_item.done", "output_index": index, "item": item}

    end = {"type": "response.completed", "response": {"status": "completed", "output": []}}
    result = gateway.ask(stream(done(2, "Second.", [post()]), done(1, "One\u2028line."), end))
    assert result["answer"] == f"One\u2028line.\n\nSecond.{marker(post())}"
    assert spans(result) == [marker(post())]


def test_output_text_is_preferred(gateway):
    result = gateway.ask(GOOD | {"output_text": f" In short.{marker(post())} "})
    assert result["answer"] == f"In short.{marker(post())}"
    assert spans(result) == [marker(post())]


def test_broken_unicode_is_replaced(gateway):
    body = json.dumps(response("a\ud83c X", [post()])).encode().replace(b" X", b" \xff")
    result = gateway.ask(body)
    assert result["answer"].startswith("a\ufffd \ufffd")
    assert spans(result) == [marker(post())]


UNTYPED = {name: value for name, value in GOOD.items() if name != "status"}
NO_ANSWER = {
    "empty body": "",
    "only padding": "\n\n",
    "cut JSON": BODY[:-9],
    "array": "[]",
    "an error after the JSON": BODY + '\n{"error": "canary"}',
    "deep JSON": "[" * 100_000,
    "chat completion": {"choices": [{"message": {"content": "canary"}}]},
    "flat envelope": {"code": "internal", "error": "canary"},
    "padded envelope": '\n\n{"error": {"message": "canary"}}',
    "envelope beside an answer": GOOD | {"error": {"message": "canary"}},
    **{f"status {s}": GOOD | {"status": s} for s in ("failed", "in_progress", "canary", "", 1, [])},
    "only the details say incomplete": UNTYPED | {"incomplete_details": {"reason": "canary"}},
    "only the message says incomplete": {"output": [message(part("Half"), status="incomplete")]},
    "blank answer": response(" \n", annotations=[annotation(post())]),
    "refusal": {"output": [message({"type": "refusal", "refusal": "canary"})]},
    "error as the answer": response("Internal Error: canary"),
    "output is text": GOOD | {"output": "canary"},
    "item is text": GOOD | {"output": ["canary"]},
    "citations is text": GOOD | {"citations": post()},
    "text is a number": {"output": [message({"type": "output_text", "text": 7})]},
    "annotations is a mapping": {"output": [message(part("A") | {"annotations": {}})]},
    "stream without an end": stream(
        {"type": "response.output_item.done", "item": GOOD["output"][0]}
    ),
    "stream cut in its end": stream(COMPLETED)[:-20],
    "stream incomplete": stream({"type": "response.incomplete", "response": UNTYPED}),
    "stream failed": stream({"type": "response.failed", "response": UNTYPED}),
    "stream error": stream({"type": "error", "message": "canary"}, COMPLETED),
    "stream then envelope": stream(PING) + '{"error": {"message": "canary"}}',
}


@pytest.mark.parametrize("form", NO_ANSWER)
def test_no_answer_is_a_failure_and_is_not_retried(gateway, plugin, form):
    result = gateway.ask(NO_ANSWER[form])
    assert (result["success"], result["error_type"]) == (False, "malformed_response")
    assert gateway.count == 1
    assert "canary" not in plugin.text


def test_an_envelope_in_a_200_still_gets_advice(gateway):
    result = gateway.ask({"code": "personal-team-blocked:spending-limit", "error": "No."})
    assert "Add credits" in result["error"]


@pytest.mark.parametrize(
    ("usage", "logged"),
    [
        (
            {"input_tokens": 4200, "output_tokens": 310, "cost_in_usd_ticks": 502600000},
            "tokens: 4200 in, 310 out; cost: $0.0503",
        ),
        ({"cost": 0.0503}, "tokens: not reported; cost: $0.0503"),
        ({"input_tokens": "x", "cost_in_usd_ticks": 10**400}, "cost: not reported"),
        ("free", "cost: not reported"),
    ],
)
def test_cost_can_be_kept_to_the_log(gateway, plugin, caplog, usage, logged):
    plugin.configure(report_cost=False)
    caplog.set_level("INFO")
    assert gateway.ask(GOOD | {"usage": usage}) == gateway.ask(GOOD)
    assert logged in caplog.records[0].message


@pytest.mark.parametrize(
    "placeholder",
    [
        '{render_inline_citation citation_id="4"}',
        '<grok:render card_id="1" type="render_inline_citation">\n'
        '<argument name="citation_id">4</argument>\n</grok:render>',
        '<grok:render type="render_inline_citation">\n16 </grok:render>',
        '<grok type="render_inline_citation" citation_id="4" />',
        '<grok-card data-plain-type="render_inline_citation" ></grok-card>',
        "show render_inline_citation with citation_id is 23",
        "[render_inline_citation(citation_id=4)]",
    ],
)
def test_an_unrendered_citation_is_removed_and_the_offsets_hold(gateway, placeholder):
    first, second = post(), post(number=1)
    said = "Grok leaks render_inline_citation."
    result = gateway.ask(response(f"Late. {placeholder}", [first], f" {said}", [second]))
    assert result["answer"] == f"Late.{marker(first)} {said}{marker(second, 2)}"
    assert spans(result) == [marker(first), marker(second, 2)]
    assert gateway.ask(response(placeholder))["error_type"] == "malformed_response"
