"""Put bundles in a home, and take them out. Only a bundle is ever deleted."""

import shutil
import stat
import tempfile
import time
from pathlib import Path

from release.bundle import build_bundle
from release.packages import ROOT, Package, ReleaseError
from toolbox import run_nox

from .hermes import Hermes

BACKUPS = "plugins-backup"
"""Outside plugins/, all of which Hermes scans."""


def build(hermes: Hermes, plugin: Package, parent: Path) -> None:
    if python := hermes.python():
        build_bundle(plugin, parent, python)
    elif run_nox("--session", "bundle", "--", plugin.name) == 0:
        shutil.copytree(ROOT / "build" / "bundles" / plugin.name, parent / plugin.name)
    else:
        raise ReleaseError(f"The bundle of {plugin.name} could not be built.")


def place(bundle: Path, target: Path) -> None:
    """Copy beside the home first, so that Hermes never sees half a plugin."""
    target.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".install-", dir=target.parents[1]) as staging:
        staged = Path(shutil.copytree(bundle, Path(staging, bundle.name)))
        remove(target)
        shutil.move(staged, target)


def remove(bundle: Path) -> None:
    if bundle.is_symlink():
        bundle.unlink()
    elif bundle.exists():
        for file in bundle.glob(".git/objects/*/*"):
            file.chmod(stat.S_IREAD | stat.S_IWRITE)  # or Windows refuses to delete it
        shutil.rmtree(bundle)


def backup_place(folder: Path) -> Path:
    return folder.parents[1] / BACKUPS / f"{folder.name}-{time_stamp()}"


def time_stamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S")


def move(folder: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    shutil.move(folder, target)
