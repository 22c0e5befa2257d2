"""Node, and the stand-in page that it builds."""

import shutil
import subprocess
from pathlib import Path

DESKTOP = Path(__file__).resolve().parents[1]
BUILT_HOST = DESKTOP / "build"


class MissingToolError(Exception):
    """A program that we need is not here. The message says what to install."""


def program(name: str) -> str:
    """The path of `node` or `npm`."""
    path = shutil.which(name)
    if path is None:
        raise MissingToolError(
            f"The stand-in for Desktop needs {name}. Install Node.js 20 or later, with npm."
        )
    return path


def build_host() -> None:
    """Build the stand-in page, unless it is newer than its sources."""
    lock, installed = DESKTOP / "package-lock.json", DESKTOP / "node_modules" / ".package-lock.json"
    if not _is_fresh(installed, [lock]):
        _npm("ci")
    if not _is_fresh(BUILT_HOST / "main.js", [lock, *(DESKTOP / "host").iterdir()]):
        _npm("run", "build:host")


def _is_fresh(output: Path, inputs: list[Path]) -> bool:
    return output.exists() and all(x.stat().st_mtime <= output.stat().st_mtime for x in inputs)


def _npm(*arguments: str) -> None:
    program("node")
    subprocess.run([program("npm"), "--silent", *arguments], cwd=DESKTOP, check=True)
