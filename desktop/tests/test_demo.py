import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from demo.panel import serve_panel
from desktop.harness import samples
from desktop.harness.toolchain import DESKTOP
from desktop.harness.turns import play
from desktop.harness.window import Window

from .support import titles

SERVE = (
    "import sys, pathlib, demo.panel as p; p.serve_panel(pathlib.Path(sys.argv[1]), *sys.argv[2:])"
)


def test_the_stand_in_serves_the_demos_turn_and_contacts_no_one(context, tmp_path):
    turn = play(samples.WAL)
    command = [sys.executable, "-c", SERVE, os.environ["HERMES_HOME"], turn.question, turn.reply]
    elsewhere = {**os.environ, "HERMES_HOME": str(tmp_path)}
    with subprocess.Popen(
        command, cwd=DESKTOP.parent, env=elsewhere, stdout=subprocess.PIPE, encoding="utf-8"
    ) as demo:
        try:
            url = demo.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            window = Window(context, url.partition("/?")[0], lambda _: None)
            window.page.goto(url)
            window.capsule.click()
            expect(window.page.get_by_text(turn.question).first).to_be_visible()
            expect(titles(window)).to_have_count(8)
            assert window.outside == {}
        finally:
            demo.terminate()


@pytest.fixture
def children_hear_ctrl_c():
    """A shell starts a background job with SIGINT ignored, and its children inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.usefixtures("children_hear_ctrl_c")
def test_the_demo_opens_the_real_dashboard_without_node(context, tmp_path):
    command = [sys.executable, "-m", "demo", "--panel"]
    without_node = {**os.environ, "PATH": str(tmp_path)}
    with subprocess.Popen(
        command, cwd=DESKTOP.parent, env=without_node, stdout=subprocess.PIPE, encoding="utf-8"
    ) as demo:
        try:
            url = next(line for line in demo.stdout if line.startswith("Open ")).split()[-1]
            window = Window(context, re.match(r"http://127\.0\.0\.1:\d+", url)[0], lambda _: None)
            window.page.goto(url)
            expect(window.pane).to_contain_text("Not in the retrieved text: 140")
            assert window.outside == {}
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0


def test_without_node_the_stand_in_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("desktop.harness.toolchain.BUILT_HOST", tmp_path)
    with pytest.raises(SystemExit, match=r"Install Node\.js 20"):
        serve_panel(Path(os.environ["HERMES_HOME"]), "?", "!")
