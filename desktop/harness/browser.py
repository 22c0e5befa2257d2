"""A real Chromium that can reach nothing but loopback."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Browser, Error, Playwright, sync_playwright

from .toolchain import MissingToolError

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_INSTALL_SECONDS = 300
_FLAGS = (
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = _launch(playwright)
        try:
            yield browser
        finally:
            browser.close()


def _launch(playwright: Playwright) -> Browser:
    failure = ""
    for path in _candidates(Path(playwright.chromium.executable_path)):
        try:
            return playwright.chromium.launch(executable_path=path, args=_FLAGS)
        except Error as error:
            failure = f" {path} did not start: {error.message.splitlines()[0]}"
    raise MissingToolError(
        "No working Chromium or Chrome was found. Install one (on Debian: `apt install chromium`),"
        f" or run `playwright install --with-deps chromium`.{failure}"
    )


def _candidates(playwrights_own: Path) -> Iterator[Path]:
    yield from (Path(path) for name in _PROGRAMS if (path := shutil.which(name)))
    folders = filter(None, map(os.environ.get, ("PROGRAMFILES", "LOCALAPPDATA")))
    yield from filter(
        Path.exists,
        [
            Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
            Path("/Applications/Chromium.app/Contents/MacOS/Chromium"),
            *(Path(folder, "Google/Chrome/Application/chrome.exe") for folder in folders),
        ],
    )
    if not playwrights_own.exists():
        command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command, capture_output=True, timeout=_INSTALL_SECONDS, check=False)
    if playwrights_own.exists():
        yield playwrights_own
