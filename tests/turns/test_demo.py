"""The demo, as a user runs it. Its turns need all three plugins to be loaded."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def demo(user_home, *arguments):
    environment = {**os.environ, "COLUMNS": "400", "PYTHONUTF8": "1", "HERMES_HOME": str(user_home)}
    done = subprocess.run(
        [sys.executable, "-m", "demo", *arguments],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert list(user_home.iterdir()) == []
    return done.stdout


def test_the_tour(tmp_path):
    output = demo(tmp_path)
    assert "Scripted, on this machine: the model" in output
    assert "raised the pool size from 5 to 20" in output
    assert "I ran: ffmpeg -i tour.mov -vf scale=1280:-2 -c:v libx264 -crf 28 tour.mp4" in output
    assert output.index("backup at Tarnwell") < output.index("goes to the Ashgrove bucket")
    assert "https://x.com/i/status/2001000000000000001, posted 2025-12-16" in output
    assert "No citation backs https://x.com/i/status/2001500000000000003" in output
    assert "x.com.example.net" not in output
    assert re.search(r'::search-sources\{id="ss-\w+" n="4" c="2" u="1" a="2"\}', output)
    assert re.findall(r"^ +[0-9]\. (.*?) *$", output, re.MULTILINE) == [
        "Choosing a pool size (cited, read)",
        "Pool size and timeouts in production (cited, listed)",
        "Connection pooling, explained (listed)",
        "数据库连接池调优实践 (listed)",
    ]
    assert "a pool of 20 connections served 3,100 requests" in output
    assert "Not found on the page: 4,800" in output


def test_control_over_memory(tmp_path):
    imported, unasked, forgotten = re.split(
        "Recall before a turn|Forget, and undo", demo(tmp_path, "--memory")
    )
    assert "ChatGPT said: Use 72% hydration" in imported
    # A busy machine may be too slow for the real limit. tests/snow lifts it, and checks the text.
    assert "pool size from 5 to 20" in unasked or unasked.count("300 ms") == 3
    assert "hermes sessions delete trip" in forgotten
    assert ("at dawn" in forgotten, "Brought back" in forgotten) == (False, True)


@pytest.mark.parametrize(
    ("readme", "answer"), [("README.md", "Fushimi Inari"), ("README.zh-CN.md", "周六凌晨两点")]
)
def test_the_readmes_question(tmp_path, readme, answer):
    (question,) = re.findall(r'`scripts/demo "(.+?)"`', (ROOT / readme).read_text(encoding="utf-8"))
    output = demo(tmp_path, question)
    assert answer in output
    assert "grok-x-search" not in output
