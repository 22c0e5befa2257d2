from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest

from .replies import GOOD


def error(status, code="", text="", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return httpx.Response(status, json={"code": code, "error": f"{text} canary"}, headers=headers)


SPENT = "Your team has either used all available credits or reached its monthly spending limit."


@pytest.mark.parametrize(
    ("status", "code", "text", "kind", "advice", "attempts"),
    [
        (301, "", "", "request", "redirect", 1),
        (400, "invalid-argument", "Incorrect API key provided", "authentication", "_API_KEY", 1),
        (400, "400", "Model not found: grok-9", "request", "model is unknown", 1),
        (400, "", "Model g does not support parameter reasoningEffort", "request", "_effort", 1),
        (400, "", "Invalid tool type x_search", "request", "X search tool", 1),
        (400, "invalid-argument", "", "request", "was refused", 1),
        (401, "", "", "authentication", "_API_KEY", 1),
        (402, "", "", "quota", "Add credits", 1),
        (403, "personal-team-blocked:spending-limit", "", "quota", "Add credits", 1),
        (403, "", "Your team doesn't have any credits yet", "quota", "Add credits", 1),
        (403, "unauthenticated:bad-credentials", "", "authentication", "key was refused", 1),
        (403, "permission-denied", "", "authentication", "denied", 1),
        (404, "", "The model grok-9 does not exist", "request", "model is unknown", 1),
        (404, "", "", "request", "base_url", 1),
        (405, "", "", "request", "base_url", 1),
        (408, "", "", "timeout", "Try again", 2),
        (415, "", "", "request", "was refused", 1),
        (422, "", "", "request", "was refused", 1),
        (429, "resource-exhausted", "Buy credits for a higher tier", "rate_limit", "Wait", 2),
        (429, "model_cooldown", "", "rate_limit", "Wait", 2),
        (429, "Some resource has been exhausted", SPENT, "quota", "Add credits", 1),
        (429, "subscription:free-usage-exhausted", "", "quota", "Add credits", 1),
        (429, "insufficient_quota", "", "quota", "Add credits", 1),
        *((status, "", "", "upstream", "later", 2) for status in (500, 502, 520, 524, 529, 530)),
        (502, "", "unknown provider for model grok-9", "upstream", "model is unknown", 2),
        (503, "model_not_found", "", "upstream", "model is unknown", 2),
        (525, "", "", "upstream", "certificate", 1),
        (526, "", "", "upstream", "certificate", 1),
    ],
)
def test_http_errors(gateway, plugin, caplog, status, code, text, kind, advice, attempts):
    gateway.serve(*(error(status, code, text) for _ in range(3)))
    result = plugin.call()
    assert (result["error_type"], result["status_code"], gateway.count) == (kind, status, attempts)
    assert advice in result["error"]
    assert "canary" not in plugin.text + caplog.text


@pytest.mark.parametrize(
    ("fault", "attempts"),
    [
        (httpx.ConnectError("canary"), 2),
        (httpx.ConnectTimeout("canary"), 2),
        (httpx.ReadError("canary"), 2),
        (httpx.ProxyError("502 canary"), 2),
        (httpx.ProxyError("407 canary"), 1),
        (httpx.ReadTimeout("canary"), 1),
    ],
)
def test_network_errors(gateway, plugin, fault, attempts):
    gateway.serve(fault, fault, fault)
    assert (plugin.call()["error_type"], gateway.count) == ("network", attempts)
    assert "canary" not in plugin.text


def test_waits_grow_up_to_the_cap(gateway, plugin, waits):
    plugin.configure(retries=4, max_retry_after_seconds=5)
    gateway.serve(*(error(503) for _ in range(4)), GOOD)
    assert plugin.call()["success"]
    assert waits == [1.5, 3, 4.5, 5]


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        ("7", 7),
        ("0", 0),
        ("0.5", 0.5),
        ("120", 30),
        ("9" * 400, 30),
        ("Sun, 06 Nov 1994 08:49:37 GMT", 0),
        ("Sun Nov  6 08:49:37 2994", 30),
        *((junk, 1.5) for junk in ("", "-3", "nan", "soon", "Sun, 99 Nov 1994 08:49:37 GMT")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_retry_after(gateway, plugin, waits, value, seconds):
    gateway.serve(error(429, retry_after=value), GOOD)
    assert plugin.call()["success"]
    assert waits == [seconds]


def test_retry_after_as_a_coming_date(gateway, plugin, waits):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=25), usegmt=True)
    gateway.serve(error(503, retry_after=date), GOOD)
    plugin.call()
    assert 10 < waits[0] <= 25


def test_no_wait_outlasts_the_call(gateway, plugin, waits):
    plugin.configure(timeout_seconds=30, max_retry_after_seconds=60)
    assert gateway.ask(error(429, retry_after="45"))["error_type"] == "rate_limit"
    assert waits == []


def test_the_gateway_can_forbid_a_retry(gateway):
    assert gateway.ask(error(500, x_should_retry="false"))["error_type"] == "upstream"
    assert gateway.count == 1


@pytest.mark.parametrize("header", ["x-request-id", "request-id", "x-openai-request-id"])
@pytest.mark.parametrize(("status", "body"), [(200, GOOD), (200, {}), (401, {})])
def test_request_id(gateway, header, status, body):
    def request_id(value):
        return gateway.ask(httpx.Response(status, json=body, headers={header: value})).get(
            "request_id"
        )

    assert request_id("req_1.a:b-c") == "req_1.a:b-c"
    assert (request_id("a b"), request_id("a" * 201)) == (None, None)


@pytest.mark.parametrize(
    ("status", "text", "advice", "attempts"),
    [
        (403, "用户额度不足, 剩余额度: $0.000000", "Add credits", 1),
        (429, "账户余额不足，请充值", "Add credits", 1),
        (503, "当前分组 default 下对于模型 grok-9 无可用渠道", "grok_x_search.model", 2),
        (
            503,
            "No available channel for model grok-9 under group default",
            "grok_x_search.model",
            2,
        ),
    ],
)
def test_a_relays_own_wording_is_understood(gateway, plugin, status, text, advice, attempts):
    gateway.serve(*(httpx.Response(status, json={"error": {"message": text}}) for _ in range(2)))
    assert (advice in plugin.call()["error"], gateway.count) == (True, attempts)


@pytest.mark.parametrize(
    ("status", "text", "kind"),
    [
        (403, "Your subscription has expired.", "quota"),
        (403, "This needs SuperGrok. Subscribe to go on.", "quota"),
        (403, "You have run out of available resources.", "quota"),
        (403, "Access denied: invalid subscription key.", "authentication"),
        (403, "Invalid API key. See your subscription page.", "authentication"),
        (429, "Too many requests for your subscription.", "rate_limit"),
    ],
)
def test_a_missing_subscription_is_not_a_bad_key(gateway, plugin, status, text, kind):
    plugin.configure(retries=0)
    assert gateway.ask(httpx.Response(status, json={"error": text}))["error_type"] == kind
