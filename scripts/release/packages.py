"""The packages of this repository, as their pyproject.toml and their code describe them."""

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CORE = "hermes-search-core"

# A path that a child prints then reads back as the same path, in any locale.
_PLAIN_OUTPUT = {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8:surrogateescape", "NO_COLOR": "1"}


class ReleaseError(Exception):
    """A step cannot be done. The message is for the person who asked for it."""


@dataclass(frozen=True)
class Package:
    name: str
    """Also the plugin id and the folder's name."""
    root: Path = ROOT

    @property
    def folder(self) -> Path:
        return self.root / "packages" / self.name

    @property
    def module(self) -> str:
        return self.name.replace("-", "_")

    @property
    def source(self) -> Path:
        return self.folder / "src" / self.module

    @property
    def core(self) -> "Package":
        return Package(CORE, self.root)

    @cached_property
    def project(self) -> dict[str, Any]:
        text = (self.folder / "pyproject.toml").read_text(encoding="utf-8")
        return dict(tomllib.loads(text)["project"])

    @property
    def version(self) -> str:
        if "version" in self.project:
            return str(self.project["version"])
        code = (self.source / "__init__.py").read_text(encoding="utf-8")
        if found := re.search(r'^__version__ = "(.+)"$', code, re.MULTILINE):
            return found[1]
        raise ReleaseError(f"{self.module}/__init__.py has no __version__.")

    @property
    def third_party(self) -> list[str]:
        """What the package and core require of others."""
        own = [line for line in self.project["dependencies"] if required_name(line) != CORE]
        core = self.core.project
        extras = [
            line for extra in self.core_extras for line in core["optional-dependencies"][extra]
        ]
        return list(dict.fromkeys(own + core["dependencies"] + extras))

    @property
    def core_extras(self) -> list[str]:
        """The extras of core that it uses. Core's own tests use all of them."""
        if self.name == CORE:
            return list(self.project["optional-dependencies"])
        line = next(line for line in self.project["dependencies"] if required_name(line) == CORE)
        return [name for names in re.findall(r"\[(.+?)\]", line) for name in names.split(",")]

    @property
    def oldest_core(self) -> str:
        """The lower end of a plugin's range of core, as a whole version."""
        for line in self.project["dependencies"]:
            if required_name(line) == CORE and (floor := re.search(r">=\s*([\d.]+)", line)):
                return ".".join([*floor[1].split("."), "0", "0"][:3])
        raise ReleaseError(f"{self.name} must depend on a range of {CORE}.")

    def describe(self, python: str = sys.executable) -> dict[str, Any]:
        """What a plugin registers, and its settings. `python` needs core's dependencies."""
        script = Path(__file__).with_name("describe.py")
        paths = [str(self.source.parent), str(self.core.source.parent)]
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            answer = run(
                [python, "-I", "-B", str(script), self.module, *paths],
                environment={"HERMES_HOME": home},
            )
        return dict(json.loads(answer.splitlines()[-1]))


def plugins(root: Path = ROOT) -> dict[str, Package]:
    names = sorted(path.parent.name for path in root.glob("packages/*/pyproject.toml"))
    return {name: Package(name, root) for name in names if name != CORE}


def required_name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def run(command: list[str], environment: dict[str, str] | None = None) -> str:
    """A command's output. Raises ReleaseError, with all that it printed, if it fails."""
    try:
        done = subprocess.run(
            command,
            env=os.environ | _PLAIN_OUTPUT | (environment or {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding=sys.getfilesystemencoding(),
            errors="surrogateescape",
            check=False,
        )
    except OSError as error:
        raise ReleaseError(f"{command[0]} cannot be run: {error.strerror}.") from error
    if done.returncode:
        raise ReleaseError(f"`{' '.join(command)}` failed:\n{done.stdout}{done.stderr}".rstrip())
    return done.stdout
