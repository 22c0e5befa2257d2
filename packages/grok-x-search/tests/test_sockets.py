"""What only a real connection can show."""

import gzip
import json
import socket
import ssl
import threading
import time
import tracemalloc
import zlib

import pytest
import trustme

from grok_x_search import connection
from grok_x_search.arguments import Arguments
from grok_x_search.connection import THREAD_NAME
from grok_x_search.settings import load
from grok_x_search.tool import search

from .loopback import Server, head, http
from .replies import GOOD, KEY, stream

BODY = json.dumps(GOOD).encode()
PATIENCE = 20


@pytest.fixture(autouse=True)
def router():
    """Nothing is mocked here: each test talks to servers of its own."""


@pytest.fixture
def serve(plugin, waits):
    servers = []

    def start(*scripts, tls=None):
        servers.append(Server(scripts, tls))
        plugin.configure(base_url=f"{servers[-1].url}/v1")
        return servers[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context, signed by an authority that SSL_CERT_FILE names."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    return context


def call_within(seconds):
    """A call with a timeout below what the config allows."""
    settings = load().values.model_copy(update={"timeout_seconds": seconds})
    return json.loads(search(Arguments(query="tide gauge"), settings).result)


def trickle(start, drop):
    def script():
        yield start
        for _ in range(PATIENCE * 50):
            time.sleep(0.02)
            yield drop

    return script


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_is_not_followed(serve, plugin, status):
    elsewhere = serve(http(BODY))
    server = serve(http(b"", f"{status} Moved", f"Location: {elsewhere.url}/v1/responses"))
    assert plugin.call()["error_type"] == "request"
    assert (len(server.requests), elsewhere.requests) == (1, [])


@pytest.mark.parametrize("is_secure", [False, True])
@pytest.mark.parametrize(
    "script",
    [trickle(head(), b"\n"), trickle(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"a")],
    ids=["body", "head"],
)
def test_a_trickle_ends_at_the_deadline_and_is_not_retried(serve, tls, script, is_secure):
    server = serve(script, tls=tls if is_secure else None)
    result = call_within(1)
    assert (result["error_type"], len(server.requests)) == ("network", 1)
    assert "timeout_seconds" in result["error"]
    assert server.hung_up.wait(PATIENCE)


def test_the_deadline_covers_all_attempts(serve, plugin):
    def slow_failure():
        time.sleep(0.4)
        yield http(b"", "503 Busy")

    plugin.configure(retries=5, retry_base_seconds=0)
    server = serve(slow_failure)
    assert call_within(1)["success"] is False
    assert len(server.requests) <= 3


def test_nothing_is_sent_after_a_name_lookup_that_outlasts_the_call(serve, monkeypatch):
    server, answered, look_up = serve(http(BODY)), threading.Event(), socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda *a: answered.wait(PATIENCE) and look_up(*a))
    assert call_within(0.2)["error_type"] == "network"
    answered.set()
    for thread in threading.enumerate():
        if thread.name == THREAD_NAME:
            thread.join(PATIENCE)
    assert server.requests == []


@pytest.mark.parametrize(
    "script", [trickle(head("401 No"), b" "), http(b"cut", "401 No")[:-1]], ids=["slow", "cut"]
)
def test_an_errors_status_counts_without_its_body(serve, script):
    serve(script)
    assert call_within(2)["error_type"] == "authentication"


@pytest.mark.parametrize("dropped", [b"", f"{KEY}\r\n\r\n".encode()], ids=["at once", "not HTTP"])
def test_a_connection_dropped_before_any_reply_is_retried(serve, plugin, dropped):
    serve(dropped, http(BODY))
    assert plugin.call()["success"]
    server = serve(dropped)
    assert (plugin.call()["error_type"], len(server.requests)) == ("network", 2)
    assert KEY not in plugin.text


def test_a_search_that_broke_off_is_not_paid_for_twice(serve, plugin):
    server = serve(http(BODY)[:-40], http(BODY))
    result = plugin.call()
    assert (result["error_type"], len(server.requests)) == ("network", 1)
    assert "billed" in result["error"]


COMPLETED = {"type": "response.completed", "response": GOOD}
LOOKALIKE = {"type": "response.output_text.delta", "delta": "response.completed", "error": None}


@pytest.mark.parametrize(
    ("events", "error_type"),
    [
        (stream(LOOKALIKE, COMPLETED), None),
        (stream(LOOKALIKE, COMPLETED, newline="\r\n"), None),
        (f'event: response.completed\ndata: {{"response": {json.dumps(GOOD)}}}\n\n', None),
        (stream(COMPLETED).replace(', "resp', ',\ndata: "resp') + "data: [DONE]\n\n", None),
        (stream({"type": "response.failed", "response": {}}), "malformed_response"),
        (stream({"type": "error", "message": "No."}), "malformed_response"),
    ],
    ids=["LF", "CRLF", "typed by name", "DONE", "failed", "error"],
)
def test_a_stream_held_open_is_left_at_its_last_event(serve, events, error_type):
    def script():
        yield head()
        for start in range(0, len(events), 37):
            time.sleep(0.001)
            yield events[start : start + 37].encode()
        yield from trickle(b"", b": ping\n\n")()

    server = serve(script)
    assert call_within(PATIENCE / 4).get("error_type") == error_type
    assert server.hung_up.wait(PATIENCE)


def test_a_stream_dropped_after_its_last_event_is_whole(serve, plugin):
    server = serve(http(stream(COMPLETED).encode() + b"data: [DONE]\n\n")[:-9])
    assert (plugin.call()["success"], len(server.requests)) == (True, 1)


def test_a_gateway_that_is_down(plugin, waits):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        plugin.configure(base_url=f"http://127.0.0.1:{unheard.getsockname()[1]}")
        assert "could not be reached" in plugin.call()["error"]
    assert waits == [1.5]


ENCODINGS = [
    ("identity", bytes),
    ("gzip", gzip.compress),
    ("gzip", lambda body: gzip.compress(body[:99]) + gzip.compress(body[99:])),
    ("deflate", zlib.compress),
    ("deflate", lambda body: zlib.compress(body, wbits=-15)),
]


@pytest.mark.parametrize(("name", "encode"), ENCODINGS)
def test_the_cap_is_exact_and_counts_decompressed_bytes(serve, plugin, name, encode):
    plugin.configure(max_response_bytes=600_000)
    for size, error_type in [(600_000, None), (600_001, "response_too_large")]:
        server = serve(http(encode(BODY.rjust(size)), "200 OK", f"Content-Encoding: {name}"))
        assert (plugin.call().get("error_type"), len(server.requests)) == (error_type, 1)


def test_an_endless_body_is_left_at_the_cap(serve, plugin):
    plugin.configure(max_response_bytes=1024)
    server = serve(trickle(head(), b" " * 65536))
    assert plugin.call()["error_type"] == "response_too_large"
    assert server.hung_up.wait(PATIENCE)


def test_a_highly_compressed_body_is_never_inflated_whole(serve, plugin):
    serve(http(BODY), http(gzip.compress(bytes(50 << 20)), "200 OK", "Content-Encoding: gzip"))
    plugin.configure(max_response_bytes=1024)
    plugin.call()
    tracemalloc.start()
    try:
        assert plugin.call()["error_type"] == "response_too_large"
        assert tracemalloc.get_traced_memory()[1] < 10 << 20
    finally:
        tracemalloc.stop()


def test_broken_compression(serve, plugin):
    serve(http(b"\x1f not gzip", "200 OK", "Content-Encoding: gzip"))
    assert plugin.call()["error_type"] == "malformed_response"


def test_debug_logs_hold_no_header_or_address(serve, plugin, caplog):
    caplog.set_level("DEBUG")
    serve(http(b"", f"500 {KEY}", f"X-Echo: {KEY}"), http(BODY, "200 OK", f"X-Echo: {KEY}"))
    assert plugin.call()["success"]
    assert "succeeded" in caplog.text
    assert [text for text in (KEY, "X-Echo", "127.0.0.1", "tide") if text in caplog.text] == []


def test_loopback_never_goes_through_a_proxy(serve, plugin, monkeypatch):
    proxy = serve(http(b"", "403 No"))
    for name in ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.url)
    serve(http(BODY))
    assert plugin.call()["success"]
    assert proxy.requests == []


@pytest.mark.parametrize(
    "environment",
    [
        {"HTTPS_PROXY": "http://{}"},
        {"all_proxy": "{}"},
        {"HTTPS_PROXY": "http://{}", "ALL_PROXY": "socks://{}"},
        {"HTTPS_PROXY": "http://{}", "NO_PROXY": "localhost,[::1],fd00::/8"},
    ],
)
def test_a_remote_gateway_is_reached_through_the_proxy(serve, plugin, monkeypatch, environment):
    proxy = serve(http(b"", "403 No"))
    for name, value in environment.items():
        monkeypatch.setenv(name, value.format(proxy.url.removeprefix("http://")))
    plugin.configure(base_url="https://gateway.test/v1")
    assert "proxy refused" in plugin.call()["error"]
    (request,) = proxy.requests
    assert (request.command, request.path) == ("CONNECT", "gateway.test:443")
    assert KEY not in str(request.headers)


@pytest.mark.parametrize("name", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "HERMES_CA_BUNDLE"])
def test_a_private_authority_is_trusted_only_when_named(
    serve, plugin, tls, monkeypatch, waits, name
):
    monkeypatch.delenv("SSL_CERT_FILE")
    server = serve(http(BODY), tls=tls)
    assert "certificate is not trusted" in plugin.call()["error"]
    assert (server.requests, waits) == ([], [])
    monkeypatch.setenv(name, str(plugin.home / "ca.pem"))
    assert plugin.call()["success"]
    monkeypatch.setenv(name, str(plugin.home / "config.yaml"))
    result = plugin.call()
    assert (result["error_type"], name in result["error"]) == ("configuration", True)


def test_the_systems_own_authorities_are_trusted(serve, plugin, tls, monkeypatch):
    # With our variables out of the way, OpenSSL takes SSL_CERT_FILE for the system's store.
    monkeypatch.setattr(connection, "_CA_VARIABLES", ())
    monkeypatch.setattr(connection, "_load_trust", connection._load_trust.__wrapped__)
    serve(http(BODY), tls=tls)
    assert plugin.call()["success"]
