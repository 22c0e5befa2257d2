from typing import Literal

import pytest
from pydantic import BaseModel, Field

from hermes_search_core import load_settings


class Settings(BaseModel):
    mode: Literal["auto", "off"] = "auto"
    retries: int = Field(1, ge=0, le=5)
    owners: list[str] = []


@pytest.fixture
def load(home):
    def write_and_load(text, *paths, encoding="utf-8", **options):
        (home / "config.yaml").write_bytes(text.encode(encoding))
        return load_settings(Settings, "p", *paths, **options)

    return write_and_load


def test_no_config_gives_the_defaults_and_makes_no_file(home):
    loaded = load_settings(Settings, "p")
    assert (loaded.values, loaded.warnings) == (Settings(), ())
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_config_as_people_save_it(load, encoding):
    text = "plugins:\r\n  p:\r\n    mode: off\r\n    retries: '3'\r\n    owners: [微信]\r\n"
    loaded = load(text, encoding=encoding)
    assert (loaded.values, loaded.warnings) == (
        Settings(mode="off", retries=3, owners=["微信"]),
        (),
    )


@pytest.mark.parametrize(
    ("setting", "warning"),
    [
        ("mode: secret", "plugins.p.mode accepts one of auto, off; using the default."),
        *[
            (
                f"retries: {value}",
                "plugins.p.retries accepts a whole number from 0 to 5; using the default.",
            )
            for value in ("9", "many", "true", ".nan", "[1]")
        ],
        ("retrys: 2", "plugins.p.retrys is not a setting. Did you mean retries?"),
    ],
)
def test_a_wrong_setting_warns_and_costs_only_itself(load, setting, warning):
    loaded = load(f"plugins: {{p: {{{setting}, owners: [a]}}}}")
    assert (loaded.values, loaded.warnings) == (Settings(owners=["a"]), (warning,))


@pytest.mark.parametrize(("given", "taken"), [(9, 5), (-1, 0)])
def test_clamping(load, given, taken):
    loaded = load(f"x: {{retries: {given}}}", "x", clamp=True)
    assert loaded.values.retries == taken
    assert loaded.warnings == (f"x.retries accepts a whole number from 0 to 5; using {taken}.",)


def test_the_first_block_wins_and_the_settings_form_overrides_it(load):
    assert load("old: {retries: 2}", "new", "old").values.retries == 2
    assert load("{old: {retries: 2}, new: {mode: auto}}", "new", "old").values.retries == 1
    text = "plugins: {p: {retries: 2, mode: off}, entries: {p: {settings: {retries: 4}}}}"
    assert load(text).values == Settings(retries=4, mode="off")


def test_a_warning_is_logged_once_per_edit(load, caplog):
    for text in ("plugins: {p: 7}", "plugins: {p: 7}", "plugins: {p: 8}"):
        assert load(text).warnings == (
            "plugins.p must be a mapping of settings; using the defaults.",
        )
    assert len(caplog.records) == 2


def test_broken_yaml_names_its_line(load, caplog):
    assert load("a: 1\nb: c: d").values == Settings()
    assert "not valid YAML at line 2" in caplog.text


def test_variables_are_expanded_as_hermes_does(load, home):
    (home / ".env").write_text("TRIES=4\n", encoding="utf-8")
    assert load("plugins: {p: {retries: '${TRIES}'}}").values.retries == 4


def test_the_last_of_a_repeated_key_counts_as_in_hermes(load):
    text = "plugins: {p: {retries: 2}}\nplugins: {p: {retries: 3, retries: 4}}"
    assert load(text).values.retries == 4


def test_a_number_with_an_exponent_is_read_quietly(load, recwarn):
    assert load("plugins: {p: {retries: 4e0}}").values.retries == 4
    assert not recwarn


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("my-plugin: {mode: off}", "my-plugin"),
        ("my_plugin: {mode: off}", "my_plugin"),
        ("plugins: {my_plugin: {mode: off}}", "plugins.my_plugin"),
        ("plugins: {entries: {my-plugin: {mode: off}}}", "plugins.entries.my-plugin"),
        ("plugins: {entries: {my-plugin: {allow_tool_override: false}}}", None),
    ],
)
def test_settings_in_the_wrong_place_are_pointed_out(home, text, place):
    (home / "config.yaml").write_text(text, encoding="utf-8")
    loaded = load_settings(Settings, "my-plugin")
    warning = f"The settings under {place} are not read. Move them to plugins.my-plugin."
    assert (loaded.values, loaded.warnings) == (Settings(), (warning,) if place else ())
