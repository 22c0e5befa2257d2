"""The Desktop half reaches every kind of install, and loading the plugin stays light."""

import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "packages" / "search-sources"


def build(source, target, folder):
    command = [sys.executable, "-m", "hatchling", "build", "-t", target, "-d", str(folder)]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    (built,) = folder.iterdir()
    return built


@pytest.mark.parametrize("through_sdist", [False, True])
def test_the_wheel_ships_the_tab_and_the_desktop_half_once(tmp_path, through_sdist):
    source = PACKAGE
    if through_sdist:
        with tarfile.open(build(PACKAGE, "sdist", tmp_path / "sdist")) as sdist:
            for member in sdist:
                path = tmp_path / "unpacked" / member.name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(sdist.extractfile(member).read())
        (source,) = (tmp_path / "unpacked").iterdir()
    with zipfile.ZipFile(build(source, "wheel", tmp_path / "wheel")) as wheel:
        tab, name = sorted(name for name in wheel.namelist() if name.endswith(".js"))
        assert tab == "search_sources/dashboard/index.js"
        assert name == "search_sources/desktop/plugin.js"
        assert wheel.read(name) == (ROOT / "desktop" / "plugin.js").read_bytes()


def test_registering_and_building_the_command_line_import_nothing_heavy():
    script = """
import argparse, sys, search_sources
from types import SimpleNamespace as Context
ignore = lambda *_, **__: None
set_up = lambda name, help, add_arguments, run: add_arguments(argparse.ArgumentParser())
search_sources.register(
    Context(
        register_hook=ignore, register_middleware=ignore,
        register_command=ignore, register_cli_command=set_up,
    )
)
print(*{"pydantic", "fastapi", "rich", "sqlite3", "sqlite_utils"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_the_black_box_check_passes_through_the_loader_of_hermes(shared, home):
    cases = shared / "cases" / "sources-cases.jsonl"
    done = home.run("-B", str(shared / "checks" / "sources.py"), str(cases))
    assert "; 0 recorded where nothing may be" in done.stdout
