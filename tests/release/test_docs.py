"""The commands in docs/install.md and docs/releasing.md."""

import re
import shlex
import sys

import pytest

from demo.harness import Home
from installer.cli import parse_command
from release.packages import ROOT, run

from .helpers import assert_plugins_work

INSTALL, RELEASING = (
    (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("install.md", "releasing.md")
)


def test_the_installers_options_are_those_documented():
    commands = re.findall(r"(?:^|`)scripts/install\b([^`\n]*)", INSTALL, re.MULTILINE)
    for command in commands:
        parse_command(shlex.split(command))
    usage = run([sys.executable, str(ROOT / "scripts" / "install"), "--help"])
    assert set(re.findall(r"--[\w-]+", usage)) == {
        "--help",
        *re.findall(r"--[\w-]+", " ".join(commands)),
    }


def test_the_sessions_named_exist():
    named = set(re.findall(r"scripts/test -s (\w+)", INSTALL + RELEASING))
    for cell in re.findall(r"^\| (`.+?`) \|", RELEASING.partition("| Session |")[2], re.MULTILINE):
        named |= set(re.findall(r"\w+", cell))
    noxfile = (ROOT / "noxfile.py").read_text(encoding="utf-8")
    assert {"bundle", "oldest"} <= named <= set(re.findall(r"@nox\..*\ndef (\w+)", noxfile))


def test_the_workflow_runs_every_default_session():
    noxfile = (ROOT / "noxfile.py").read_text(encoding="utf-8")
    listed = noxfile.partition("nox.options.sessions = [")[2].partition("]")[0]
    default = set(re.findall(r'"([a-z]+)', listed))
    workflow = (ROOT / ".github" / "workflows" / "tests.yml").read_text(encoding="utf-8")
    lines = re.findall(r"(?:--session|session:) (.+)", workflow)
    assert {"turns", "tests"} <= default <= set(re.findall(r"[a-z]+", " ".join(lines)))
    # A session that is neither listed nor marked would never run.
    marked_default = re.findall(r"@nox.session(?!.*default=False).*\n(?:@.*\n)*def (\w+)", noxfile)
    assert set(marked_default) == default


@pytest.mark.installs
def test_installing_by_hand(fresh_hermes, services, sources, tmp_path, monkeypatch):
    home = Home(tmp_path / "user", services, plugins=[], python=fresh_hermes)
    monkeypatch.chdir(sources)
    block = INSTALL.partition("### Packages\n")[2].split("```")[1].removeprefix("sh\n")
    for command in map(shlex.split, block.splitlines()):
        if command[0] == "hermes":
            home.hermes(*command[1:])
        else:
            run(command, {"UV_PYTHON": fresh_hermes})
    assert_plugins_work(home, services, ["search-sources"], under=tmp_path / "environment")
    assert (home.path / "plugins" / "search-sources" / "dashboard" / "manifest.json").is_file()
