"""The interpreter behind each kind of `hermes` command."""

import os
import sys
from pathlib import Path

import pytest

from installer.locate import interpreters

posix = pytest.mark.skipif(os.name == "nt", reason="a POSIX launcher")


@posix
@pytest.mark.parametrize(
    "script",
    [
        "#!{python}\nimport sys\n",
        "#!{python} -E\nimport sys\n",
        "#!/bin/sh\n'''exec' \"{python}\" \"$0\" \"$@\"\n' '''\nimport sys\n",
        "#!/bin/sh\n'''exec' '{python}' \"$0\" \"$@\"\n' '''\nimport sys\n",
        '#!/usr/bin/env bash\nunset PYTHONPATH\nexec "{python}" -m hermes_cli.main "$@"\n',
        '#!/bin/sh\nexec "$HOME/my env/bin/python3" -m hermes_cli.main "$@"\n',
        '@echo off\r\n"{python}" -m hermes_cli.main %*\r\n',
    ],
)
def test_a_script_names_its_interpreter(script, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    python = tmp_path / "my env" / "bin" / "python3"
    python.parent.mkdir(parents=True)
    python.symlink_to(sys.executable)
    (tmp_path / "script").write_text(script.format(python=python), encoding="utf-8")
    (tmp_path / "hermes").symlink_to(tmp_path / "script")
    assert list(interpreters(tmp_path / "hermes")) == [python]


def test_a_windows_launcher_names_its_interpreter(tmp_path):
    python = "C:\\Users\\小明 L\\hermes\\venv\\Scripts\\python.exe"
    launcher = tmp_path.resolve() / "hermes.exe"
    launcher.write_bytes(b"MZ\0\xff\0" + f'#!"{python}"\r\n'.encode() + b"PK\3\4")
    assert list(interpreters(launcher)) == [Path(python), launcher.with_name("python.exe")]


@pytest.mark.parametrize(
    "line", ['exec "{itself}" "$@"', "exec docker exec agent hermes", 'exec "']
)
def test_a_wrapper_that_leads_nowhere_has_none(line, tmp_path):
    wrapper = tmp_path / "hermes"
    wrapper.write_text(f"#!/bin/sh\n{line.format(itself=wrapper)}\n", encoding="utf-8")
    assert list(interpreters(wrapper)) == []
