"""The adapter outside Hermes. The repository's tests/core holds it against the real host."""

import os
import stat
import sys
from types import SimpleNamespace

import pytest

import hermes_search_core as core


def test_the_home_follows_the_active_profile(home, monkeypatch):
    monkeypatch.delenv("HERMES_HOME")
    for name in ("HOME", "USERPROFILE", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(home))
    root = home / ("hermes" if sys.platform == "win32" else ".hermes")
    assert core.hermes_home() == root
    (root / "profiles" / "work").mkdir(parents=True)
    (root / "active_profile").write_text("work\n", encoding="utf-8")
    assert core.hermes_home() == root / "profiles" / "work"


def test_the_home_is_spelled_as_hermes_reads_it(home, monkeypatch):
    for name in ("HOME", "USERPROFILE", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("PLACE", "agents")
    monkeypatch.setenv("HERMES_HOME", "~/${PLACE}/one")
    assert core.hermes_home() == home / "agents" / "one"
    monkeypatch.delenv("HERMES_HOME")
    monkeypatch.setenv("HERMES_DATA_DIR_SUFFIX", "-beta")
    assert core.hermes_home().name.lstrip(".") == "hermes-beta"


def test_another_profile_can_be_used_for_a_while(home):
    (home / "profiles" / "work").mkdir(parents=True)
    (home / "profiles" / "work" / "config.yaml").write_bytes(b"plugins: {enabled: [p]}")
    with core.using_home(core.profile_home("Work")):
        assert core.plugin_enabled("p")
        assert core.data_dir("p") == home / "profiles" / "work" / "plugin-data" / "p"
        assert core.profile_home("default") == home
    assert not core.plugin_enabled("p")


@pytest.mark.parametrize("name", ["absent", "..", "work/../..", ""])
def test_a_profile_must_exist(home, name):
    (home / "profiles" / "work").mkdir(parents=True)
    with pytest.raises(core.ArgumentError, match="no profile"):
        core.profile_home(name)


@pytest.mark.parametrize(
    "line", ["K=a#1", "\ufeffK=a#1\r", 'export K = "a#1"', "K='a#1' # note", "K=b\nK=a#1  # note"]
)
def test_a_secret_as_people_write_it(home, monkeypatch, line):
    monkeypatch.setenv("K", "from the shell")
    (home / ".env").write_bytes(f"{line}\nOTHER=c\n".encode())
    assert core.get_secret("K") == "a#1"


def test_a_blank_secret_is_unset(home):
    (home / ".env").write_text("K=\nOTHER=c\n", encoding="utf-8")
    assert core.get_secret("K") is None
    assert core.get_secret("OTHER") == "c"


def test_the_data_folder_is_private_and_made_only_on_request(home):
    assert not core.data_dir("p", create=False).exists()
    folder = core.data_dir("p")
    assert folder == home / "plugin-data" / "p"
    assert os.name != "posix" or stat.S_IMODE(folder.stat().st_mode) == 0o700
    with pytest.raises(ValueError, match="not a plugin id"):
        core.data_dir("../p")


def test_a_data_folder_that_cannot_be_made(home):
    (home / "plugin-data").touch()
    with pytest.raises(core.StoreError, match="plugin-data/p cannot be made"):
        core.data_dir("p")


def test_disabled_beats_enabled(home):
    (home / "config.yaml").write_bytes(b"plugins: {enabled: [a, b], disabled: [b]}")
    assert [core.plugin_enabled(name) for name in "abc"] == [True, False, False]


def test_an_unknown_time_zone_is_the_machines(home):
    (home / "config.yaml").write_bytes(b"timezone: Nowhere/Land")
    assert core.hermes_timezone() is None


def test_events_are_optional(home, caplog):
    sent = []
    newer = SimpleNamespace(emit_to_session=lambda *event: sent.append(event) or True)
    assert core.emit_event(newer, "p", "done", {"a": 1}, "s1")
    assert sent == [("s1", "done", {"a": 1})]
    assert not core.emit_event(object(), "p", "done", {}, "s1")
    assert not core.emit_event(SimpleNamespace(emit_to_session=int), "p", "done", {}, "s1")
    assert "p.done was not sent" in caplog.text


@pytest.mark.parametrize("serves_desktop", [True, False])
def test_only_a_process_that_serves_desktop_broadcasts(monkeypatch, serves_desktop):
    # Hermes 0.19.0 has no events, so these stand in for newer modules.
    sent = []
    events = SimpleNamespace(broadcast_plugin_event=lambda *event: sent.append(event))
    loaded = ["hermes_constants", "hermes_cli", *["tui_gateway.server"] * serves_desktop]
    for name in loaded:
        monkeypatch.setitem(sys.modules, name, SimpleNamespace())
    monkeypatch.setitem(sys.modules, "hermes_cli.plugin_events", events)
    assert core.emit_event(object(), "p", "done", {}) is serves_desktop
    assert sent == [("p", "done", {})] * serves_desktop
