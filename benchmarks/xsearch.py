"""CPU time per call of grok_x_search beside Hermes's native x_search, on one loopback gateway.

Both are called through Hermes's tool registry, in turn, and get the same replies. On loopback
neither waits, so CPU time is all of the time, and other work on the machine does not move it.
"""

import json
import logging
import os
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from demo.harness import x_reply

CAP_BYTES = 4 << 20
SIZES = (CAP_BYTES // 16, CAP_BYTES // 4, CAP_BYTES)
TOOLS = ("grok_x_search", "x_search")
ARGUMENTS = {"query": "What is said about the tide gauge?", "excluded_x_handles": ["noisy_demo"]}
SENTENCE = "The harbour's tide gauge is back online, and its readings have been steady since. "
FIRST_POST = 2029165236057022191
MAX_GROWTH = 1.5


class Gateway(BaseHTTPRequestHandler):
    body = b""

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(self.body)))
        self.end_headers()
        self.wfile.write(self.body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def reply(citations: int, sentences: int = 0) -> bytes:
    """A sentence and a marker for each citation, then more sentences."""
    answer, annotations = "", []
    for number in range(1, citations + 1):
        url = f"https://x.com/lab{number:05}_demo/status/{FIRST_POST + (number << 22)}"
        start = len(answer) + len(SENTENCE)
        answer += f"{SENTENCE}[[{number}]]({url})"
        span = {"start_index": start, "end_index": len(answer)}
        annotations.append({"type": "url_citation", "url": url, "title": str(number), **span})
    response = x_reply(answer + SENTENCE * sentences, [])
    response["output"][0]["content"][0]["annotations"] = annotations
    return json.dumps(response).encode()


def long_answer(size: int) -> bytes:
    return reply(20, (size - len(reply(20))) // len(SENTENCE))


def dense_citations(size: int) -> bytes:
    return reply(size // 304)


def start_hermes(home: Path, base_url: str) -> None:
    key = "benchmark-gateway-key"
    os.environ.update(
        HERMES_HOME=str(home),
        GROK_X_SEARCH_API_KEY=key,
        XAI_API_KEY=key,
        XAI_BASE_URL=base_url,
        no_proxy="127.0.0.1",
    )
    config = {"plugins": {"enabled": ["grok-x-search"]}, "grok_x_search": {"base_url": base_url}}
    (home / "config.yaml").write_text(json.dumps(config), encoding="utf-8")
    import tools.x_search_tool  # noqa: F401 (importing registers it)
    from hermes_cli.plugins import discover_plugins
    from tools.xai_http import resolve_xai_http_credentials

    # Hermes warns on each native call that it would send no OAuth token to this address. The
    # home has none, and the warning would count against x_search.
    logging.disable(logging.WARNING)
    discover_plugins()
    if resolve_xai_http_credentials()["base_url"] != base_url:
        raise SystemExit("This Hermes would send x_search elsewhere than to the loopback gateway.")


def measure(body: bytes, rounds: int) -> tuple[float, float]:
    """The median milliseconds of our call, and of the native one."""
    from tools.registry import registry

    Gateway.body = body
    times: dict[str, list[float]] = {tool: [] for tool in TOOLS}
    for _ in range(rounds + 1):
        for tool in TOOLS:
            started = time.process_time()
            result = registry.dispatch(tool, ARGUMENTS)
            times[tool].append((time.process_time() - started) * 1000)
            if not json.loads(result).get("inline_citations"):
                raise SystemExit(f"{tool} gave no citations: {result[:300]}")
    ours, native = (statistics.median(times[tool][1:]) for tool in TOOLS)
    return ours, native


def compare(label: str, body: bytes, rounds: int) -> float:
    """Print a row, and return our milliseconds per byte."""
    ours, native = measure(body, rounds)
    print(
        f"| {label} | {len(body) / 1024:,.0f} KiB | {ours:.1f} ms | {native:.1f} ms "
        f"| {ours / native:.2f} | at most 1 |"
    )
    return ours / len(body)


def report() -> None:
    print("| Reply | Size | grok_x_search | x_search | Ratio | Target |")
    print("|---|--:|--:|--:|--:|---|")
    for citations in (3, 20, 58, 300):
        compare(f"{citations} citations", reply(citations), 200)
    shapes: dict[str, Callable[[int], bytes]] = {
        "Long answer": long_answer,
        "A citation in every sentence": dense_citations,
    }
    costs = {
        label: [compare(label, shape(size), 15) for size in SIZES]
        for label, shape in shapes.items()
    }
    print("\n| Reply | Time per byte at the cap, over that at a quarter of it | Target |")
    print("|---|--:|---|")
    for label, (*_, quarter, whole) in costs.items():
        print(f"| {label} | {whole / quarter:.2f} | at most {MAX_GROWTH} (1 is linear) |")


def main() -> None:
    with (
        HTTPServer(("127.0.0.1", 0), Gateway) as server,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        start_hermes(Path(home), f"http://127.0.0.1:{server.server_port}/v1")
        report()
        server.shutdown()


if __name__ == "__main__":
    main()
