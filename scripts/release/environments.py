"""Copy a Python environment, so that a test can install into Hermes and leave the original be."""

import os
import shutil
from pathlib import Path

from .packages import run

_SITE = "import sysconfig; print(sysconfig.get_path('purelib'))"


def program(environment: Path, name: str) -> Path:
    return environment / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}")


def copy_environment(python: str, target: Path) -> Path:
    """Make an environment at `target` with the packages of `python`, and return its interpreter."""
    run([python, "-m", "venv", "--clear", "--without-pip", str(target)])
    copy = program(target, "python")
    source, destination = (run([str(each), "-c", _SITE]).strip() for each in (python, copy))
    shutil.copytree(source, destination, copy_function=_link, dirs_exist_ok=True)
    return copy


def _link(source: str, destination: str) -> None:
    # Installers replace a file and never write into it, so the two can share.
    try:
        os.link(source, destination)
    except OSError:
        shutil.copy2(source, destination)
