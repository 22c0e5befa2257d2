"""Makes the pictures in docs/images: `python -m desktop.screenshots`."""

import base64
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from unittest import mock

from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import Browser, Locator

from .harness import samples
from .harness.browser import chromium
from .harness.hermes import running_dashboard
from .harness.server import ROUTES, Chat, serving
from .harness.toolchain import DESKTOP, MissingToolError, build_host
from .harness.turns import Played, play, scratch_home
from .harness.window import DashboardWindow, Window

IMAGES = DESKTOP.parent / "docs" / "images"
SCALE = 2
GAP = 20 * SCALE
PANE_HEIGHT = 760
BRANDS = {
    "sqlite.org": "sqlite",
    "wikipedia.org": "wikipedia",
    "github.com": "github",
    "python.org": "python",
    "djangoproject.com": "django",
    "stackoverflow.com": "stackoverflow",
    "zhihu.com": "zhihu",
}
# Days ago, the hour, the question and the number of pages.
HISTORY = (
    (1, 19, "Which packages have free-threaded wheels yet?", 9),
    (1, 17, "Is there a night train from Vienna to Venice?", 12),
    (1, 14, "Why does Postgres ignore my partial index?", 6),
    (1, 10, "How wet should a whole wheat sourdough be?", 5),
    (3, 16, "Can I rely on container queries now?", 8),
)


@cache
def brand_icon(url: str) -> str | None:
    """Marks from Simple Icons stand in for favicons, which cannot be fetched here."""
    package = DESKTOP / "node_modules" / "simple-icons"
    slug = next((slug for domain, slug in BRANDS.items() if domain in url), None)
    if slug is None:
        return None
    brands = json.loads((package / "data" / "simple-icons.json").read_bytes())
    colour = next(brand["hex"] for brand in brands if brand["slug"] == slug)
    svg = (package / "icons" / f"{slug}.svg").read_text(encoding="utf-8")
    return svg.replace('viewBox="0 0 24 24"', f'viewBox="-1 -1 26 26" fill="#{colour}"')


def system_font() -> str:
    """Inter stands in for the system's font, so that the picture is the same on any machine."""
    file = DESKTOP / "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2"
    source = f"url(data:font/woff2;base64,{base64.b64encode(file.read_bytes()).decode()})"
    return f"""@font-face {{ font-family: Pictured; font-weight: 100 900; src: {source} }}
        :root {{ --theme-font-sans: Pictured, sans-serif !important }}"""


def moment(days_ago: int, hour: int, minute: int) -> float:
    today = datetime.now().replace(hour=hour, minute=minute)
    return (today - timedelta(days=days_ago)).timestamp()


class Studio:
    def __init__(self, browser: Browser, address: str) -> None:
        self._browser, self._address = browser, address

    @contextmanager
    def window(
        self, *turns: Played, width: int = 1000, height: int = PANE_HEIGHT, **options: str
    ) -> Iterator[Window]:
        with self._browser.new_context(
            viewport={"width": width, "height": height}, device_scale_factor=SCALE
        ) as context:
            window = Window(context, self._address, brand_icon)
            window.open(**options)
            for turn in turns:
                window.show(turn)
            if turns:
                window.capsule.first.click()
            yield window


def photograph(window: Window | DashboardWindow, part: Locator | None = None) -> Image.Image:
    page = window.page
    page.wait_for_function("!document.querySelector('.ssrc-loading')")
    page.wait_for_timeout(600)  # For the icons and fonts.
    picture = Image.open(io.BytesIO((part or page).screenshot())).convert("RGBA")
    corners = Image.new("L", picture.size)
    box = (0, 0, picture.width - 1, picture.height - 1)
    ImageDraw.Draw(corners).rounded_rectangle(box, 10 * SCALE, fill=255)
    ImageDraw.Draw(picture).rounded_rectangle(box, 10 * SCALE, outline="#c3c8d6", width=SCALE)
    picture.putalpha(corners)
    return picture


def sidebar(window: Window) -> Image.Image:
    return photograph(window, window.page.locator(".zone").last)


def reduce_colours(picture: Image.Image) -> Image.Image:
    """To a third of the file's size. The palette's last entry is the transparent one."""
    reduced = picture.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    reduced.putpalette([*(reduced.getpalette() or []), *[255] * 768][:768])
    reduced.paste(255, mask=ImageOps.invert(picture.getchannel("A")))
    return reduced


def save(name: str, *pictures: Image.Image) -> None:
    """Side by side."""
    width = sum(picture.width + GAP for picture in pictures) - GAP
    sheet = Image.new("RGBA", (width, max(picture.height for picture in pictures)))
    left = 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width + GAP
    reduce_colours(sheet).save(IMAGES / f"{name}.png", optimize=True, transparency=255)
    print(f"docs/images/{name}.png")


def play_history() -> None:
    for number, (days, hour, question, pages) in reversed(list(enumerate(HISTORY))):
        script = replace(samples.many_pages(pages, question, f"old-{number}"), question=question)
        play(script, moment(days, hour, 7 + 9 * number), ping=False)


def photograph_dashboard(browser: Browser) -> None:
    with running_dashboard() as hermes:
        with mock.patch.dict(os.environ, HERMES_HOME=str(hermes.home.path)):
            play_history()
        for script in (samples.CHINESE, samples.WAL, samples.BACKUP, samples.LIMITS):
            with hermes.backend.desktop() as chat:
                hermes.play(script, chat)
        with browser.new_context(
            viewport={"width": 1360, "height": 1000}, device_scale_factor=SCALE
        ) as context:
            window = DashboardWindow(context, hermes.backend, brand_icon)
            window.open("/sources")
            window.page.add_style_tag(content=system_font())
            window.page.get_by_role("link", name="Sources").scroll_into_view_if_needed()
            save("dashboard", photograph(window))
            photograph_recall(DashboardWindow(context, hermes.backend, brand_icon))


def photograph_recall(window: DashboardWindow) -> None:
    window.page.set_viewport_size({"width": 1360, "height": 760})
    window.open("/recall")
    window.page.add_style_tag(content=system_font())
    window.page.get_by_role("link", name="Recall").scroll_into_view_if_needed()
    window.pane.get_by_role("searchbox").fill("which ffmpeg command made the recording small?")
    window.pane.get_by_role("button", name="libx264").click()
    window.pane.locator("[data-target]").hover()
    save("recall", photograph(window))


def photograph_all(studio: Studio) -> None:
    play_history()
    chinese = play(samples.CHINESE, moment(0, 10, 15))
    wal = play(samples.WAL, moment(0, 11, 38))
    backup = play(samples.BACKUP, moment(0, 11, 42))

    with studio.window(wal, backup, width=1340, height=868, dock="left") as window:
        save("overview", photograph(window))

    with (
        studio.window(play(samples.LIMITS, moment(0, 11, 50)), theme="dark") as dark,
        studio.window(wal) as filtered,
        studio.window(chinese, lang="zh") as simplified,
    ):
        filtered.pane.get_by_text("Whole conversation").click()
        filtered.pane.get_by_role("searchbox").fill("log")
        filtered.pane.get_by_role("link").first.hover()
        save("sources", sidebar(dark), sidebar(filtered), sidebar(simplified))

    with studio.window(height=560) as recent, studio.window(height=560, theme="dark") as found:
        recent.command("Open Searches")
        recent.pane.get_by_label("Forget").nth(1).click()
        found.command("Open Searches")
        found.pane.get_by_role("searchbox").fill("lock")
        with studio.window(height=560) as unready:
            unready.page.route(f"**{ROUTES}/**", lambda route: route.fulfill(status=404))
            unready.page.evaluate("localStorage.clear()")
            unready.open()
            save("searches", sidebar(recent), sidebar(found), sidebar(unready))

    with studio.window() as window:
        window.page.get_by_role("button", name="Settings").click()
        window.page.add_style_tag(content="fieldset { padding: 20px; } legend { float: left; }")
        save("site-icons", photograph(window, window.page.locator("fieldset")))


def main() -> int:
    IMAGES.mkdir(parents=True, exist_ok=True)
    try:
        build_host()
        with scratch_home(), serving(Chat()) as address, chromium() as browser:
            photograph_all(Studio(browser, address))
            photograph_dashboard(browser)
    except MissingToolError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
