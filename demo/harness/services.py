"""One loopback server that plays the model, a SearXNG search service and an X gateway."""

import json
import threading
from collections.abc import Iterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qs

from .model import Model, Prompt, completion

MODEL_NAME = "scripted-model"
X_KEY = "scripted-gateway-key"


def x_reply(answer: str, cited: Iterable[str]) -> dict[str, Any]:
    """A completed Responses body. A URL whose `[[n]](url)` is in `answer` gets its position."""
    annotations = []
    for number, url in enumerate(cited, 1):
        annotation: dict[str, Any] = {"type": "url_citation", "url": url}
        marker = f"[[{number}]]({url})"
        if (start := answer.find(marker)) >= 0:
            annotation.update(title=str(number), start_index=start, end_index=start + len(marker))
        annotations.append(annotation)
    part = {"type": "output_text", "text": answer, "annotations": annotations}
    message = {"type": "message", "role": "assistant", "status": "completed", "content": [part]}
    return {"object": "response", "model": "grok-4.5", "status": "completed", "output": [message]}


class Services:
    """Set `model`, `pages` and `x_response` at any time. The lists hold what was received."""

    def __init__(self, model: Model = lambda _: "Done.") -> None:
        self.model = model
        self.pages: list[dict[str, str]] = []
        """What any web search finds: `title`, `url` and `content`."""
        self.x_response = x_reply("Nothing was found.", [])
        self.prompts: list[Prompt] = []
        self.searches: list[str] = []
        self.x_requests: list[dict[str, Any]] = []
        self._faults: list[Exception] = []

    def __enter__(self) -> Self:
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.services = self
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        self.raise_faults()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._server.server_port}"

    def raise_faults(self) -> None:
        """Raise what the model's script raised, which Hermes only saw as a refused request."""
        faults, self._faults = self._faults, []
        if faults:
            raise faults[0]

    def respond(self, target: str, authorization: str, body: bytes) -> tuple[int, str, str]:
        path, _, query = target.partition("?")
        if path == "/v1/chat/completions":
            prompt = Prompt(json.loads(body))
            self.prompts.append(prompt)
            try:
                return 200, *completion(self.model, prompt)
            except Exception as fault:
                self._faults.append(fault)
                return _json(400, {"error": {"message": "The model's script failed."}})
        if path == "/v1/models":
            return _json(200, {"object": "list", "data": [{"id": MODEL_NAME, "object": "model"}]})
        if path == "/search":
            self.searches += parse_qs(query).get("q", [])
            ranked = [{**page, "score": 1 / rank} for rank, page in enumerate(self.pages, 1)]
            return _json(200, {"results": ranked})
        if path == "/x/v1/responses":
            if authorization != f"Bearer {X_KEY}":
                return _json(401, {"error": "Wrong key."})
            self.x_requests.append(json.loads(body))
            return _json(200, self.x_response)
        return _json(404, {"error": "Not found."})


def _json(status: int, body: object) -> tuple[int, str, str]:
    return status, "application/json", json.dumps(body)


class _Server(ThreadingHTTPServer):
    services: Services


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        authorization = self.headers.get("Authorization", "")
        status, content_type, text = self.server.services.respond(self.path, authorization, body)
        payload = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    do_GET = do_POST

    def log_message(self, format: str, *args: object) -> None:
        pass
