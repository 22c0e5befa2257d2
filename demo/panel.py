"""Shows the panes in a browser: in Hermes's web dashboard, or in a stand-in for Desktop."""

import os
import re
import subprocess
import sys
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from unittest import mock

from desktop.harness import samples
from desktop.harness.hermes import Hermes, add_tabs
from desktop.harness.server import Chat, serving
from desktop.harness.toolchain import MissingToolError, build_host
from search_sources import store

from .harness import Home, Services

_RECORD_ID = re.compile(r'::search-sources\{id="([^"]+)"')
# The setting is the browser's, so a page of the dashboard's own origin makes it.
_START_PAGE = """<!doctype html><script>
localStorage["hermes.plugin.search-sources.iconMode"] ??= '"off"';
location.replace("/sources");
</script>"""


def serve_dashboard(home: Home, services: Services) -> None:
    """Play a few turns that use the web, and run `hermes dashboard` on them until Ctrl-C."""
    print("Starting the dashboard and playing three turns in it...", flush=True)
    add_tabs(home)
    home.write("plugins/search-sources/dashboard/demo.html", _START_PAGE)
    with suppress(KeyboardInterrupt), home.dashboard() as backend:
        for script in (samples.CHINESE, samples.WAL, samples.LIMITS):
            with backend.desktop() as chat:
                Hermes(home, services, backend).play(script, chat)
        print(f"The Recall tab searches the sample history: {backend.address}/recall")
        _offer(f"{backend.address}/dashboard-plugins/search-sources/demo.html")


def serve_panel(home: Path, question: str, reply: str) -> None:
    """Serve the stand-in on the records of `home` until Ctrl-C. `reply` ends in the directive."""
    try:
        build_host()
    except MissingToolError as error:
        raise SystemExit(str(error)) from None
    except subprocess.CalledProcessError:
        raise SystemExit("npm could not build the stand-in; its output is above.") from None

    with mock.patch.dict(os.environ, HERMES_HOME=str(home)):
        named = _RECORD_ID.search(reply)
        record = store.get(named[1]) if named else None
        chat = Chat(session=record["session_id"] if record else None)
        chat.add(question, reply)
        with serving(chat) as address, suppress(KeyboardInterrupt):
            _offer(f"{address}/?icons=off&plugins=snow-search,search-sources")


def _offer(url: str) -> None:
    print(f"Open {url}")
    print("Site icons start Off, so the page contacts no one. Ctrl-C stops.", flush=True)
    if sys.stdout.isatty():
        webbrowser.open(url)
    while True:
        time.sleep(3600)
