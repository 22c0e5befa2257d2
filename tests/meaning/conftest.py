import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import pytest

from snow_search.cli import main
from snow_search.meaning.connection import CONNECTION

collect_ignore_glob = [] if find_spec("ctranslate2") else ["test_*.py"]


@contextmanager
def serving(respond):
    """A loopback server. `respond(path, headers, body)` gives a status, headers and a body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, body = respond(self.path, self.headers, sent)
            self.send_response(status)
            for name, value in {"Content-Length": str(len(body)), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body * (self.command != "HEAD"))

        do_POST = do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session", autouse=True)
def _no_child_is_left():
    yield
    CONNECTION.end()


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `snow-search` with these settings and an empty cache. Gives its status and output."""
    monkeypatch.setenv("HERMES_HOME", str(home := tmp_path / "home"))
    monkeypatch.setenv("SNOW_SEARCH_CACHE", str(tmp_path / "cache"))
    home.mkdir()

    def run(*arguments, **settings):
        (home / "config.yaml").write_text(json.dumps({"plugins": {"snow-search": settings}}))
        status = main(arguments)
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def embeddings():
    from .world import Embeddings

    embeddings = Embeddings()
    with serving(embeddings.respond) as url:
        embeddings.url = f"{url}/v1"
        yield embeddings
        embeddings.is_free.set()


@pytest.fixture
def world(tmp_path, embeddings):
    """An empty history that gets its vectors from `embeddings`."""
    from .world import World

    endpoint = {"embedding_url": embeddings.url, "embedding_model": "synonyms"}
    world = World(tmp_path, reranker_model="off", **endpoint)
    yield world
    embeddings.is_free.set()
    world.close()
