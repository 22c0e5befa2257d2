"""A Python environment, and installing into it whether or not it has pip."""

import json
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from release.packages import Package, ReleaseError, run


@dataclass(frozen=True)
class Environment:
    """`python`, and what probe.py found there."""

    python: str
    has_hermes: bool
    has_package_manager: bool
    has_pydantic: bool
    has_pip: bool
    pip_wheel: str
    is_writable: bool
    pins: dict[str, str]
    ours: list[str]
    entry_points: dict[str, str]

    @classmethod
    def probe(cls, python: str | Path) -> Self | None:
        try:
            facts = run([str(python), "-E", "-B", str(Path(__file__).with_name("probe.py"))])
            return cls(str(python), **json.loads(facts.splitlines()[-1]))
        except (ReleaseError, ValueError, IndexError):
            return None


@dataclass(frozen=True)
class Pip:
    """Installs into `environment`, and holds each of Hermes's packages at its version."""

    environment: Environment
    command: list[str]
    is_uv: bool = False

    @classmethod
    def find(cls, environment: Environment, hermes_root: Path) -> Self | None:
        if not environment.is_writable:
            return None
        if environment.has_pip:
            return cls(environment, [environment.python, "-m", "pip"])
        # Hermes's installer makes an environment without pip, and brings uv.
        if uv := shutil.which("uv") or shutil.which("uv", path=hermes_root / "bin"):
            return cls(environment, [uv, "pip"], is_uv=True)
        if environment.pip_wheel:
            return cls(environment, [environment.python, str(Path(environment.pip_wheel, "pip"))])
        return None

    def install_packages(self, packages: list[Package]) -> None:
        # uv would keep a build of the same version, and link core to the checkout.
        again = [f"--reinstall-package={package.name}" for package in packages]
        options = ["--no-sources", *again] if self.is_uv else []
        self.install([*options, *(str(package.folder) for package in packages)])

    def install(self, arguments: list[str]) -> None:
        pins = "".join(f"{name}=={version}\n" for name, version in self.environment.pins.items())
        with tempfile.TemporaryDirectory() as folder:
            constraints = Path(folder, "hermes-pins.txt")
            constraints.write_text(pins, encoding="utf-8")
            # As a URL, since uv splits this option's value at spaces.
            self._run("install", "--constraint", constraints.as_uri(), *arguments)

    def uninstall(self, names: list[str]) -> None:
        self._run("uninstall", *([] if self.is_uv else ["--yes"]), *names)

    def _run(self, action: str, *arguments: str) -> None:
        target = ["--python", self.environment.python] if self.is_uv else []
        run([*self.command, action, "--quiet", *target, *arguments])
