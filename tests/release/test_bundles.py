"""Bundles in Hermes's own loader, with our packages not installed."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from demo.harness import PLUGINS, Conversation, Home, ToolCall, x_reply
from release.bundle import build_bundle
from release.packages import Package

from .helpers import POST, assert_plugins_work, edit

PAGE = "https://orchard.example/quince"


@pytest.fixture
def home(tmp_path, services, bundles, without_ours):
    home = Home(tmp_path / "a user's 家", services, python=without_ours)
    for name, bundle in bundles.items():
        shutil.copytree(bundle, home.path / "plugins" / name)
    return home


def test_each_bundle_does_its_job_without_our_packages(home, services):
    for module in ("hermes_search_core", "snow_search", "search_sources", "grok_x_search"):
        assert "ModuleNotFoundError" in home.run("-c", f"import {module}", check=False).stderr
    assert_plugins_work(home, services, PLUGINS, under=home.path / "plugins")


def test_a_desktop_turn_uses_all_three_and_the_routes_are_mounted(home, services):
    home.remember([Conversation("earlier", 1.7e9, ["We planted quinces by the wall.", "Noted."])])
    services.pages = [{"title": "Quinces", "url": PAGE, "content": "A fruit."}]
    services.x_response = x_reply(f"Ripe.[[1]]({POST})", [POST])
    calls = [
        ToolCall(tool, {"query": "quince"})
        for tool in ("snow_search", "web_search", "grok_x_search")
    ]
    services.model = lambda prompt: (
        calls[len(prompt.results)] if len(prompt.results) < len(calls) else f"See {PAGE}"
    )
    with home.serve() as backend, backend.desktop() as desktop:
        routes = "/api/plugins/search-sources"
        backend.http.post(f"{routes}/ping", json={"instance": "window"}).raise_for_status()
        reply = desktop.ask("What of the quinces?")
        found = backend.http.get(f"{routes}/session/{desktop.stored_session_id}").json()
        recalled = backend.http.post("/api/plugins/snow-search/search", json={"query": "wall"})
    assert recalled.json()["entries"][0]["conversation"] == "earlier"
    assert any("planted quinces" in result for p in services.prompts for result in p.results)
    assert reply.splitlines()[-1].startswith("::search-sources{")
    assert [source["url"] for source in found["sources"]] == [PAGE, POST]


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        ("grok-x-search", ["doctor"], "ready; nothing was sent"),
        ("search-sources", ["export", "--format", "csv"], "url"),
        ("snow-search", ["status", "--json"], '"counts"'),
    ],
)
def test_a_command_runs_in_hermes_and_from_the_directory(home, name, arguments, said):
    folder = str(home.path / "plugins" / name)
    assert said in home.hermes(name, *arguments).stdout
    assert said in home.run(folder, *arguments).stdout
    assert not {path.stem for path in Path(folder).iterdir()} & sys.stdlib_module_names
    assert home.run(folder, "--no-such-option", check=False).returncode == 2


def test_bundles_keep_their_own_versions_of_core(home, services, sources):
    core = Package("hermes-search-core", sources)
    edit(core.folder / "pyproject.toml", f'version = "{core.version}"', 'version = "0.99.0"')
    with (core.source / "__init__.py").open("a", encoding="utf-8") as file:
        file.write("\ndef safe_tool(*_):\n    return lambda *_, **__: 'from core 0.99.0'\n")
    newer = build_bundle(Package("grok-x-search", sources), home.path / "plugins")
    assert "hermes-search-core 0.99.0" in (newer / "plugin.yaml").read_text(encoding="utf-8")

    calls = [ToolCall(tool, {"query": "quince"}) for tool in ("grok_x_search", "snow_search")]
    services.model = lambda prompt: (
        calls[len(prompt.results)] if len(prompt.results) < 2 else json.dumps(prompt.results)
    )
    from_newer, from_older = json.loads(home.ask("Quinces?"))
    assert from_newer == "from core 0.99.0"
    assert json.loads(from_older)["success"] is True


def test_hermes_validates_each_bundle(home, bundles):
    if "validate" not in home.hermes("plugins", "--help").stdout:
        pytest.skip("this Hermes has no `plugins validate` or `plugins doctor`")
    for bundle in bundles.values():
        report = json.loads(home.hermes("plugins", "validate", "--json", str(bundle)).stdout)
        assert report["ok"]
        assert not [warning for warning in report["warnings"] if "did not register" in warning]
        assert "WARN" not in home.hermes("plugins", "doctor", "--ci", str(bundle)).stdout
