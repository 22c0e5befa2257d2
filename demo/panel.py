"""Shows a turn's capsule and sources in a browser, in a stand-in for Hermes Desktop."""

import os
import re
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from unittest import mock

from desktop.harness.server import Chat, serving
from desktop.harness.toolchain import MissingToolError, build_host
from search_sources import store

_RECORD_ID = re.compile(r'::search-sources\{id="([^"]+)"')


def serve_panel(home: Path, question: str, reply: str) -> None:
    """Serve the records of `home` on loopback until Ctrl-C. `reply` ends in the directive."""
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
            print(f"Open {address}/?icons=off")
            print("Site icons start Off, so the page contacts no one. Ctrl-C stops.", flush=True)
            while True:
                time.sleep(3600)
