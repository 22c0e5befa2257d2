"""The user's Hermes. Its config changes only through its own commands."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from release.environments import program
from release.manifest import is_bundle
from release.packages import Package, ReleaseError, run

from .environment import Environment, Pip
from .locate import find_hermes

_FIND_FAULT = """
import pathlib, sys
from ruamel.yaml import YAML, YAMLError
reader = YAML(typ="safe", pure=True)
reader.allow_duplicate_keys = True
try:
    reader.load(pathlib.Path(sys.argv[1]).read_bytes())
except YAMLError as error:
    mark = getattr(error, "problem_mark", None)
    print(f"near line {mark.line + 1}" if mark else "in its encoding")
"""


class Hermes:
    def __init__(self, given: str | None, profile: str | None) -> None:
        self._given = given
        self.command, self.environment = find_hermes(given)
        if profile:
            self.command += ["--profile", profile]
        config = re.search(r"^(.+)config\.yaml\s*$", self.run("config", "path"), re.MULTILINE)
        if config is None:
            raise ReleaseError(f"{self.command[0]} does not answer as Hermes does.")
        self.home = Path(config[1])
        if not self.home.is_dir():
            raise ReleaseError(f"Hermes's home, {self.home}, is not a folder on this machine.")
        self.config = self.home / "config.yaml"
        self.root = self.home.parents[1] if self.home.parent.name == "profiles" else self.home

    def in_default_profile(self) -> "Hermes":
        return Hermes(self._given, "default")

    def run(self, *arguments: str) -> str:
        return run([*self.command, *arguments])

    def is_set(self, name: str) -> bool:
        """Whether a setting or a key has a value, as Hermes reads it."""
        try:
            return bool(self.run("config", "get", name).strip())
        except ReleaseError:
            return False

    @cached_property
    def is_managed(self) -> bool:
        """Whether it builds its own environment, from what its plugin directories declare."""
        if self.environment is not None:
            return self.environment.has_package_manager
        return "--yes-deps" in self.run("plugins", "install", "--help")

    @cached_property
    def pip(self) -> Pip | None:
        if self.environment is None or self.is_managed:
            return None
        return Pip.find(self.environment, self.root)

    @cached_property
    def states(self) -> dict[str, str]:
        """Each plugin's status before we began."""
        return self._states_now()

    @property
    def enabled(self) -> set[str]:
        return {name for name, status in self.states.items() if status == "enabled"}

    def enable(self, plugin: Package) -> None:
        # A managed Hermes prepares a plugin's dependencies only when its state changes.
        if self.is_managed and self._states_now().get(plugin.name) == "enabled":
            self.run("plugins", "disable", plugin.name)
        self.run("plugins", "enable", plugin.name, "--no-allow-tool-override")

    def _states_now(self) -> dict[str, str]:
        answer = self.run("plugins", "list", "--json")
        start = re.search(r"^\[\s*$", answer, re.MULTILINE)
        listed = json.JSONDecoder().raw_decode(answer, start.start())[0] if start else []
        return {plugin["name"]: plugin["status"] for plugin in listed}

    def require_sound_config(self) -> None:
        """Hermes 0.19.0 would put its defaults in place of a config that it cannot read."""
        python = self.python() if self.config.is_file() else None
        if python and (fault := run([python, "-P", "-c", _FIND_FAULT, str(self.config)]).strip()):
            raise ReleaseError(f"{self.config} is not valid YAML, {fault}. Mend that first.")

    def folder(self, plugin: Package) -> Path:
        return self.home / "plugins" / plugin.name

    def has_package(self, plugin: Package) -> bool:
        return self.environment is not None and plugin.name in self.environment.ours

    def python(self) -> str | None:
        """An interpreter with the packages that Hermes runs on. A rebuild changes it."""
        for environment in map(Environment.probe, self._managed_pythons()):
            if environment is not None and environment.has_pydantic:
                return environment.python
        return self.environment.python if self.environment else None

    def run_plugin(self, plugin: Package, *arguments: str) -> str:
        return run([*self._command_of(plugin), *arguments], {"HERMES_HOME": str(self.home)})

    def show_plugin(self, plugin: Package, *arguments: str) -> bool:
        """Run a plugin's command in the user's terminal. True if it succeeded."""
        environment = os.environ | {"HERMES_HOME": str(self.home)}
        return subprocess.call([*self._command_of(plugin), *arguments], env=environment) == 0

    def _command_of(self, plugin: Package) -> list[str]:
        """Without Hermes if we can, which works while the plugin is disabled too."""
        python = self.python()
        if python is None:
            return [*self.command, plugin.name]
        if is_bundle(self.folder(plugin)):
            return [python, str(self.folder(plugin))]
        start = f"from {plugin.module}.cli import main; raise SystemExit(main())"
        return [python, "-P", "-c", start]

    def _managed_pythons(self) -> Iterator[Path]:
        records = list(self.root.glob("installs/*/facts.json")) if self.is_managed else []
        # With several installations in one home, we cannot tell which is this one.
        if len(records) == 1:
            with suppress(OSError, ValueError, LookupError, TypeError):
                venv = json.loads(records[0].read_bytes())["packages"]["venv"]["environment"]
                yield program(Path(venv), "python")
