"""A window of the stand-in or of the dashboard, with every request to the outside answered here."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar
from urllib.parse import urlencode

from playwright.sync_api import BrowserContext, Error, Locator, Request

from demo.harness import Backend

from .turns import Played

Icons = Callable[[str], str | None]
"""From an icon's URL to its SVG, or to None for a 404."""


class _BrowserTab:
    def __init__(self, context: BrowserContext, address: str, icons: Icons) -> None:
        self.page = context.new_page()
        self.icons = icons
        self.outside: dict[str, dict[str, str]] = {}
        """The headers of each request that would have left the machine, by URL."""
        self.errors: list[str] = []
        self.address = address
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("request", self._note)
        # Playwright's own routes never see a request for /favicon.ico.
        self._devtools = context.new_cdp_session(self.page)
        self._devtools.on("Fetch.requestPaused", self._answer)
        patterns = [
            {"urlPattern": "https://*"},
            {"urlPattern": "http://*", "resourceType": "Image"},
        ]
        self._devtools.send("Fetch.enable", {"patterns": patterns})

    @property
    def pane(self) -> Locator:
        return self.page.locator("section[class$='-pane']").last

    def _note(self, request: Request) -> None:
        if not request.url.startswith((f"{self.address}/", "blob:", "data:")):
            self.outside.setdefault(request.url, request.headers)

    def _answer(self, paused: dict[str, Any]) -> None:
        url = paused["request"]["url"]
        self.outside[url] = paused["request"]["headers"]
        icon = self.icons(url)
        answer = {
            "requestId": paused["requestId"],
            "responseCode": 200 if icon else 404,
            "responseHeaders": [{"name": "Content-Type", "value": "image/svg+xml"}],
            "body": base64.b64encode((icon or "").encode()).decode(),
        }
        # The image, or the whole window, may have gone meanwhile.
        with suppress(Error):
            self._devtools.send("Fetch.fulfillRequest", answer)


class Window(_BrowserTab):
    """The stand-in for Desktop."""

    def open(self, **options: str) -> None:
        """Load the page. docs/desktop.md lists the options."""
        self.page.goto(f"{self.address}/?{urlencode(options)}")
        self.page.wait_for_function("window.standIn")

    def say(self, role: str, text: str) -> None:
        append = "message => standIn.messages.set([...standIn.messages.get(), message])"
        self.page.evaluate(append, {"role": role, "text": text})

    def show(self, turn: Played) -> None:
        """Finish a turn in this window."""
        self.set("session", turn.record["session_id"])
        self.say("user", turn.question)
        self.say("assistant", turn.reply)
        self.emit("message.complete", {"text": turn.reply})

    def emit(self, event: str, payload: object = None) -> None:
        self.page.evaluate("event => standIn.emit(...event)", [event, payload])

    def set(self, atom: str, value: object) -> None:
        self.page.evaluate("([atom, value]) => standIn[atom].set(value)", [atom, value])

    def calls(self, name: str) -> list[list[Any]]:
        """The arguments of each call that the plugin made to this SDK member."""
        return [
            call["args"] for call in self.page.evaluate("standIn.calls") if call["name"] == name
        ]

    def command(self, label: str) -> None:
        self.page.get_by_label("Command palette").select_option(label=label)

    @property
    def capsule(self) -> Locator:
        return self.page.locator(".ssrc-capsule")


class DashboardWindow(_BrowserTab):
    """Hermes's own web dashboard."""

    THEMES: ClassVar = {"dark": "default", "light": "nous-blue"}

    def __init__(self, context: BrowserContext, backend: Backend, icons: Icons) -> None:
        super().__init__(context, backend.address, icons)
        self._backend = backend

    def open(self, path: str, lang: str = "en", theme: str = "dark") -> None:
        """Load a plugin's tab. `theme` is `dark`, `light` or the name of one of Hermes's."""
        name = self.THEMES.get(theme, theme)
        self._backend.http.put("/api/dashboard/theme", json={"name": name}).raise_for_status()
        chosen = {"hermes-locale": lang, "hermes-dashboard-theme": name}
        self.page.add_init_script(f"Object.assign(localStorage, {json.dumps(chosen)})")
        self.page.goto(f"{self.address}{path}")
        self.pane.wait_for(state="attached")
