import json
import runpy
import subprocess
import sys

import pytest

from hermes_search_core import using_home
from search_sources import __version__, windows
from search_sources.api import router
from search_sources.install import layout

EARLIER = {
    "plugins/search-sources/plugin.yaml": "name: search-sources\nversion: 0.2.0\n",
    "plugins/search-sources/dashboard/manifest.json": "{}",
    "plugins/search-sources/dashboard/plugin_api.py": "earlier",
    "desktop-plugins/search-sources/plugin.js": "earlier",
    "desktop-plugins/search-sources/.hermes-package.json": "{}",
}
BUNDLE = {
    "plugins/search-sources/plugin.yaml": '# Built\nname: search-sources\nversion: "0.10.0"\n',
    "plugins/search-sources/dashboard/manifest.json": "{}",
    "plugins/search-sources/dashboard/plugin_api.py": "the bundle's",
    "plugins/search-sources/desktop/plugin.js": "the bundle's",
}
DESKTOP = "desktop-plugins/search-sources/plugin.js"


def place(home, files):
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)


def installed(home):
    files = (path for path in home.glob("*plugins/**/*") if path.is_file())
    return {path.relative_to(home).as_posix(): path.read_text("utf-8") for path in files}


def test_setup_writes_a_working_bridge_and_the_desktop_file(cli, home):
    assert "hermes plugins enable search-sources" in cli("setup")
    bridge = home / "plugins" / "search-sources" / "dashboard"
    manifest = json.loads((bridge / "manifest.json").read_text())
    assert (manifest["name"], manifest["tab"]) == ("search-sources", {"path": "/sources"})
    assert runpy.run_path(str(bridge / manifest["api"]))["router"] is router
    assert (home / DESKTOP).read_bytes() == layout.shipped_desktop_file().read_bytes()
    assert not (bridge.parent / "plugin.yaml").exists()


def test_setup_can_be_rerun_and_undone(cli, home, data):
    assert "nothing to undo" in cli("setup", "--undo")
    cli("setup")
    assert "Wrote" not in cli("setup")
    place(home, {"plugins/search-sources/dashboard/__pycache__/plugin_api.pyc": ""})
    cli("setup", "--undo")
    assert (list(home.glob("*plugins/*")), (data / "backups").exists()) == ([], False)


@pytest.mark.parametrize("folder", ["search-sources", "hermes-search-sources"])
def test_the_earlier_plugin_is_moved_aside_and_comes_back(cli, home, folder):
    earlier = {
        f"/{n}".replace("/plugins/search-sources", f"/plugins/{folder}")[1:]: t
        for n, t in EARLIER.items()
    }
    place(home, earlier)
    assert "shadows" in cli("doctor", status=1)
    assert "Moved the earlier plugin" in cli("setup")
    cli("setup")
    assert not set(installed(home).items()) & set(earlier.items())
    cli("setup", "--undo")
    assert installed(home) == earlier


@pytest.mark.parametrize("then", [["setup"], ["setup", "--undo"]])
def test_a_file_that_the_user_edited_is_kept_as_a_copy(cli, home, data, then):
    cli("setup")
    (home / DESKTOP).write_text("my edit")
    assert "Kept a copy" in cli(*then)
    assert [path.read_text() for path in data.glob("backups/*/plugin.js")] == ["my edit"]


def test_a_plugin_directory_of_ours_is_left_alone(cli, home, configure):
    place(home, BUNDLE)
    configure()
    cli("setup")
    assert set(installed(home).items()) > set(BUNDLE.items())
    assert set(installed(home)) - set(BUNDLE) == {DESKTOP}
    windows.ping("one", __version__)
    assert "problem" not in cli("doctor")
    cli("setup", "--undo")
    assert installed(home) == BUNDLE


def test_undo_spares_a_plugin_directory_that_replaced_the_bridge(cli, home):
    cli("setup")
    (home / "plugins/search-sources/dashboard/index.js").unlink()
    place(home, BUNDLE)
    cli("setup", "--undo")
    assert installed(home) == BUNDLE


def test_profiles_share_the_desktop_file(cli, home, monkeypatch):
    cli("setup")
    monkeypatch.setenv("HERMES_HOME", str(home / "profiles" / "work"))
    cli("setup")
    assert {name.split("/")[0] for name in installed(home / "profiles" / "work")} == {"plugins"}
    assert "another profile" in cli("setup", "--undo")
    assert (home / DESKTOP).exists()


def test_a_place_that_cannot_be_written_is_named(cli, home):
    (home / "plugins").write_text("a file")
    assert "plugins" in cli("setup", status=1).splitlines()[-1]


def test_doctor_names_each_reason_until_none_is_left(cli, home, configure):
    report = cli("doctor", status=1)
    for reason in ("not enabled", "bridge is missing", "plugin.js is missing", "No Desktop window"):
        assert reason in report
    configure(max_turn=3)
    cli("setup")
    windows.ping("one", "0.2.0")
    (home / DESKTOP).write_text("stale")
    report = cli("doctor", status=1)
    for reason in ("runs version 0.2.0", "not this version's", "Did you mean max_turns"):
        assert reason in report
    cli("setup")
    windows.ping("one", __version__)
    assert "problem" not in cli("doctor")


def test_an_install_without_desktop_is_healthy_and_half_a_set_up_is_not(cli, home, configure):
    configure()
    checks = json.loads(cli("doctor", "--json"))["checks"]
    assert {check["status"] for check in checks} == {"ok", "note"}
    cli("setup")
    assert "problem" not in cli("doctor")
    (home / "plugins/search-sources/dashboard/manifest.json").unlink()
    assert "no route answers" in cli("doctor", status=1)


def test_doctor_says_which_backends_answer_for_a_profile(cli, home, configure):
    work = home / "profiles" / "work"
    with using_home(work):
        assert "hermes -p work search-sources setup" in cli("doctor", status=1)
        cli("setup")
        assert "hermes -p default search-sources setup" in cli("doctor", status=1)
    cli("setup")
    with using_home(work):
        assert "hermes -p default plugins enable" in cli("doctor", status=1)
    configure()
    with using_home(work):
        assert "404" not in cli("doctor", status=1)
        cli("setup", "--undo")
        assert "only a backend started in the default profile" in cli("doctor", status=1)


def test_doctor_mentions_another_plugin_that_rewrites_replies(cli, home):
    manifest = "name: tray\nprovides_hooks: [transform_llm_output]"
    config = json.dumps({"plugins": {"enabled": ["tray"]}})
    place(home, {"plugins/tray/plugin.yaml": manifest, "config.yaml": config})
    assert "tray also rewrites replies" in cli("doctor", status=1)


@pytest.mark.parametrize(
    ("module", "name"), [("sqlite_utils", "sqlite-utils"), ("Stemmer", "pystemmer")]
)
def test_without_a_dependency_setup_works_and_the_rest_names_it(home, module, name):
    def run(*arguments):
        script = (
            f"import sys; sys.modules['{module}'] = None\n"
            "from search_sources.cli import main; sys.exit(main())"
        )
        command = [sys.executable, "-c", script, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert "Traceback" not in done.stderr
        return done.returncode, f"{name} is not installed" in done.stdout + done.stderr

    assert (run("setup"), run("setup", "--undo")) == ((0, False), (0, False))
    assert run("doctor") == run("list") == (1, True)
