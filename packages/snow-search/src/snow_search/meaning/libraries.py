"""The libraries that run the models: beside Hermes's own, or else in a folder of ours.

A Hermes that manages its Python cannot be asked for an extra, and drops what is added by hand.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path

from hermes_search_core import ConfigurationError, hermes_home, printable

from .prepared import cache_folder, file_name
from .values import SET_UP

REQUIREMENTS = (
    "ctranslate2>=4.6.1,<5",
    "filelock>=3.16,<5",
    "httpx>=0.28,<1",
    "huggingface-hub>=1.2.3,<3",
    "ml-dtypes>=0.5,<1",
    "numpy>=2.0,<3",
    "safetensors>=0.5,<1",
    "sentencepiece>=0.2.1,<1",
    "tokenizers>=0.21,<2",
)
"""The `meaning` extra, which a bundle has no metadata to read from."""
DOWNLOAD_MB, DISK_MB = 70, 210

_found_on: list[str] | None = None


def private_folder() -> Path:
    """Compiled libraries suit one version of Python, on one kind of machine."""
    python = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    return cache_folder() / "libraries" / file_name(python, REQUIREMENTS)


def are_installed() -> bool:
    """Found out without importing them."""
    global _found_on  # noqa: PLW0603
    if private_folder().is_dir() or _found_on == sys.path:
        return True
    if all(map(_is_met, REQUIREMENTS)):
        _found_on = list(sys.path)
    return _found_on == sys.path


def require() -> None:
    if not are_installed():
        raise ConfigurationError(f"The libraries for search by meaning are missing. {SET_UP}")


def install() -> None:
    """Into the private folder, whole or not at all. Raises ConfigurationError or OSError."""
    folder = private_folder()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".new-", dir=folder.parent) as staging:
        target = Path(staging, "libraries")
        _run([*_installer(), "--quiet", "--only-binary=:all:", f"--target={target}", *REQUIREMENTS])
        shutil.rmtree(folder, ignore_errors=True)
        target.rename(folder)


def _is_met(requirement: str) -> bool:
    from importlib import metadata

    name, lowest, limit = re.split(r">=|,<", requirement)
    try:
        return _numbers(lowest) <= _numbers(metadata.version(name)) < _numbers(limit)
    except metadata.PackageNotFoundError:
        return False


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _installer() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-P", "-m", "pip", "install"]
    # Hermes's installer makes an environment without pip, and brings uv.
    home = hermes_home()
    root = home.parents[1] if home.parent.name == "profiles" else home
    if uv := shutil.which("uv") or shutil.which("uv", path=root / "bin"):
        return [uv, "pip", "install", "--compile-bytecode", f"--python={sys.executable}"]
    # The pip that `venv` would install also runs straight from its wheel.
    bundled = Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")
    for folder in (bundled, Path(sysconfig.get_config_var("WHEEL_PKG_DIR") or os.devnull)):
        for wheel in folder.glob("pip-*.whl"):
            return [sys.executable, str(wheel / "pip"), "install"]
    raise ConfigurationError("The libraries cannot be installed: neither pip nor uv was found.")


def _run(command: list[str]) -> None:
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False
    )
    if done.returncode:
        said = "\n".join(printable(done.stderr).strip().splitlines()[-6:])
        raise ConfigurationError(f"The libraries could not be installed:\n{said}")
