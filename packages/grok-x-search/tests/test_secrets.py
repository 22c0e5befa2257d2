import json
from base64 import b64encode, encodebytes, urlsafe_b64encode
from urllib.parse import quote

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from .replies import BASE_URL, KEY, annotation, marker, message, part, post, response, spans, stream

CORE = "CANARY"
KEYS = [KEY, f"sk-a/b+{CORE}_c==", f'quote"{CORE}\\slash', f"{CORE}7"]
OTHER_KEY = "xai-" + "Qx7Lm2Zp9Rt4Vb6Nc8Hs1Dw3Ky"
FULL = response(
    "One.",
    [post()],
    " See https://x.com/a?b=",
    annotations=[annotation(post("i", 1) + "?s=", source_title="Title")],
    citations=[post(number=2) + "#", {"url": "https://x.com/", "title": "Title"}],
    usage={"input_tokens": 1, "output_tokens": 1, "cost_in_usd_ticks": 1},
    model="grok-4.5",
    id="id",
    error=None,
)


def planted(value, draw, echo):
    """`value`, with `echo` put in some of its strings and in place of some other values."""
    if isinstance(value, dict):
        return {echo: echo} | {name: planted(item, draw, echo) for name, item in value.items()}
    if isinstance(value, list):
        return [planted(item, draw, echo) for item in value]
    # Mostly spare what would fail the whole reply, so that many examples reach a result.
    is_vital = value in (None, "completed", "message", "assistant", "output_text")
    if draw(st.integers(0, 30 if is_vital else 1)) != 1:
        return value
    if not isinstance(value, str):
        return echo
    at = draw(st.sampled_from([0, len(value) // 2, len(value)]))
    return value[:at] + echo + value[at:]


@settings(max_examples=300)
@given(
    data=st.data(),
    key=st.sampled_from(KEYS),
    status=st.sampled_from([200] * 8 + [307, 400, 401, 429, 500]),
    spell=st.sampled_from([str, "Bearer {}".format, quote, lambda key: quote(key, safe="")]),
    frame=st.sampled_from(
        [json.dumps, lambda r: stream({"type": "response.completed", "response": r})]
    ),
)
def test_a_planted_key_is_in_no_result_or_log(
    gateway, plugin, caplog, data, key, status, spell, frame
):
    caplog.set_level("DEBUG")
    caplog.clear()
    plugin.set_key(key)
    echo = spell(key)
    body = frame(planted(FULL, data.draw, echo))
    headers = dict.fromkeys(["x-request-id", "location", "retry-after", "content-type"], echo)
    gateway.serve(*(httpx.Response(status, content=body, headers=headers) for _ in range(2)))
    plugin.call()
    assert gateway.route.calls.last.request.headers["Authorization"] == f"Bearer {key}"
    assert CORE not in plugin.text + caplog.text
    assert "gateway.test" not in plugin.text + caplog.text


def test_redaction_keeps_the_answer_and_its_offsets(gateway):
    result = gateway.ask(response(f"Sent {KEY} to {BASE_URL}/responses.", [post()]))
    assert result["answer"] == f"Sent [redacted] to https://[redacted]/responses.{marker(post())}"
    assert spans(result) == [marker(post())]


@pytest.mark.parametrize(
    "parts",
    [
        [KEY[:9], KEY[9:]],
        [KEY.replace("-", "\\-")],
        [KEY.replace("-", "%2d")],
        ["\u200b".join(KEY)],
        [KEY.lower()],
    ],
)
def test_a_key_in_another_spelling_is_redacted(gateway, parts):
    assert gateway.ask({"output": [message(*map(part, parts))]})["answer"] == "[redacted]"


@pytest.mark.parametrize("padding", range(0, len(KEY), 4))
def test_no_cut_leaves_half_a_key(gateway, plugin, padding):
    text = "." * padding + KEY * 6000
    gateway.ask(response(text, annotations=[annotation(post(), title=text)]))
    assert "[redacted]" in plugin.text
    assert "test" not in plugin.text


@pytest.mark.parametrize("encode", [b64encode, urlsafe_b64encode])
@pytest.mark.parametrize("lead", ["", "Bearer ", "user:"])
def test_a_key_in_base64_is_redacted_and_the_offsets_hold(gateway, encode, lead):
    echo = encode(f"{lead}{KEY}".encode()).decode()
    result = gateway.ask(
        response(f"Sent {echo}.", [post()], citations=[f"{post(number=2)}?{echo}"])
    )
    assert echo[-20:-4] not in json.dumps(result)
    assert spans(result) == [marker(post())]
    assert [citation["url"] for citation in result["citations"]] == [post()]


def test_the_gateways_own_key_is_redacted_and_a_public_post_is_not(gateway):
    said = "The demo's password is Plum7-Harbour92; join discord.gg/aB3dE9xQ."
    result = gateway.ask(response(f"Upstream refused {OTHER_KEY}. {said}", [post()]))
    assert result["answer"] == f"Upstream refused [redacted]. {said}{marker(post())}"
    assert spans(result) == [marker(post())]


@pytest.mark.parametrize("echo", [OTHER_KEY, "password:Plum7-Harbour92"])
def test_no_error_or_log_repeats_another_secret(gateway, plugin, caplog, echo):
    caplog.set_level("DEBUG")
    gateway.serve(httpx.Response(401, json={"error": echo}, headers={"x-request-id": echo}))
    assert plugin.call()["error_type"] == "authentication"
    assert echo[-10:] not in plugin.text + caplog.text


def test_a_citation_that_holds_the_key_is_dropped(gateway):
    assert gateway.ask(response("Yes.", citations=[f"{post()}?k={KEY}"]))["citations"] == []


def test_a_one_word_host_is_not_hidden_in_prose(plugin, router):
    router.post("https://grok/responses").respond(json=response("grok is at https://grok"))
    plugin.configure(base_url="https://grok")
    assert plugin.call()["answer"] == "grok is at [redacted]"


def test_other_requests_stay_in_httpxs_log(gateway, router, caplog):
    caplog.set_level("INFO")
    gateway.ask(response("Yes."))
    router.get("https://other.test/").respond()
    httpx.get("https://other.test/")
    assert "other.test" in caplog.text
    assert "gateway.test" not in caplog.text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_key_in_wrapped_base64_is_redacted_and_other_lines_stay(gateway, plugin, newline):
    key = KEY * 4
    plugin.set_key(key)
    echo = encodebytes(f"Bearer {key}".encode()).decode().replace("\n", newline)
    answer = gateway.ask(response(f"one\ntwo: {echo}(end)", [post()]))["answer"]
    assert answer.startswith("one\ntwo: QmVhcmVy")
    assert "[redacted]" in answer
    assert echo[20:32] not in answer
    assert echo[-20:-8] not in answer
