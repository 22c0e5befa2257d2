import json
import shutil
from pathlib import Path

from demo.harness import x_reply
from release.environments import copy_environment
from release.packages import ROOT, run

POST = "https://x.com/orchard/status/1900000000000000001"
OUTCOMES = {
    "snow-search": {"index": "ready", "found": True},
    "search-sources": {"shown": True},
    "grok-x-search": {"cited": [POST]},
}


def uv_pip(python, action, *arguments):
    return run(["uv", "pip", action, "--python", str(python), *map(str, arguments)])


def installed(python):
    listed = json.loads(uv_pip(python, "list", "--format=json"))
    return {package["name"]: package["version"] for package in listed}


def copy_without(python, folder, names):
    copy = copy_environment(python, folder)
    uv_pip(copy, "uninstall", *names)
    return str(copy)


def git(folder, *arguments):
    person = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    unsigned = ["-c", "commit.gpgsign=false", "-c", "tag.gpgsign=false"]
    return run(["git", "-C", str(folder), *person, *unsigned, *arguments]).strip()


def copy_sources(target):
    """The files that packages are built from, as they are now, in a repository of their own."""
    litter = shutil.ignore_patterns("__pycache__", ".*", "tests", "dist")
    shutil.copytree(ROOT / "packages", target / "packages", ignore=litter)
    (target / "desktop").mkdir()
    for name in ("pyproject.toml", "desktop/plugin.js"):
        shutil.copyfile(ROOT / name, target / name)
    git(target, "init")
    git(target, "add", ".")
    git(target, "commit", "--message", "Sources")
    return target


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def assert_plugins_work(home, services, names, under):
    """Hermes loads each plugin from below `under`, and it does its job."""
    services.x_response = x_reply(f"Ripe.[[1]]({POST})", [POST])
    done = home.run(str(Path(__file__).with_name("jobs.py")), *names)
    report = json.loads(done.stdout.splitlines()[-1])
    for name in names:
        assert report[name]["outcome"] == OUTCOMES[name], home.logs()
        assert Path(report[name]["file"]).resolve().is_relative_to(Path(under).resolve())
