"""Serves the stand-in page and the real routers, for the home in $HERMES_HOME."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from search_sources import api as sources_api
from snow_search import api as snow_api

from .toolchain import BUILT_HOST, DESKTOP

ROUTES = "/api/plugins/search-sources"
_LOOPBACK = "127.0.0.1"
# Each plugin's router and Desktop half.
_PLUGINS = {
    "search-sources": (sources_api.router, DESKTOP / "plugin.js"),
    "snow-search": (snow_api.router, Path(snow_api.__file__).parent / "desktop" / "plugin.js"),
}


@dataclass
class Chat:
    """The conversation that the page opens with."""

    session: str | None = None
    messages: list[dict[str, str]] = field(default_factory=list)

    def add(self, question: str, reply: str) -> None:
        self.messages += [{"role": "user", "text": question}, {"role": "assistant", "text": reply}]


@contextmanager
def serving(chat: Chat) -> Iterator[str]:
    """Yields the page's address, on a free loopback port."""
    app = FastAPI(openapi_url=None)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=[_LOOPBACK, "localhost"])
    for plugin, (router, _) in _PLUGINS.items():
        app.include_router(router, prefix=f"/api/plugins/{plugin}")
    app.get("/chat.json")(lambda: chat)
    app.get("/desktop-plugins/{plugin}/plugin.js")(lambda plugin: FileResponse(_PLUGINS[plugin][1]))
    app.mount("/", StaticFiles(directory=BUILT_HOST, html=True))

    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
    server = uvicorn.Server(config)
    with socket.create_server((_LOOPBACK, 0)) as listener:
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            while not server.started:
                if not thread.is_alive():
                    raise RuntimeError("The stand-in's server did not start.")
                time.sleep(0.01)
            yield address
        finally:
            server.should_exit = True
            thread.join()
