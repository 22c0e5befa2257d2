"""Find the earlier plugins that ours replace."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from release.manifest import is_bundle
from release.packages import Package

from .hermes import Hermes


@dataclass(frozen=True)
class Earlier:
    """What is in one plugin's way."""

    folders: list[Path]
    """Directories with its id, which would hide it or be hidden."""
    enabled: list[str]
    """Enabled plugins that have another id and the same tool."""
    distribution: str | None
    """A pip package with its id."""

    def __bool__(self) -> bool:
        return bool(self.folders or self.enabled or self.distribution)

    def __str__(self) -> str:
        return ", ".join(map(str, filter(None, [*self.folders, *self.enabled, self.distribution])))


def other_plugins(parent: Path) -> Iterator[tuple[Path, str, str]]:
    """The directory, id and manifest of each plugin in `parent` that is not one of our bundles."""
    for manifest in sorted(parent.glob("*/plugin.y*ml")):
        if manifest.is_file() and not is_bundle(manifest.parent):
            text = manifest.read_text(encoding="utf-8-sig", errors="replace")
            named = re.search(r"""^name:\s*["']?([\w.-]+)""", text, re.MULTILINE)
            yield manifest.parent, named[1] if named else manifest.parent.name, text


def find_rivals(hermes: Hermes, plugin: Package) -> set[str]:
    """The plugins, enabled or not, that have another id and the same tool."""
    rivals = {f"hermes-{plugin.name}"}
    for folder, name, text in other_plugins(hermes.home / "plugins"):
        has_tool = re.search(rf"^provides_tools:[^:]*\b{plugin.module}\b", text, re.MULTILINE)
        if has_tool and plugin.name not in (name, folder.name):
            rivals.add(name)
    return rivals & hermes.states.keys()


def find_earlier(hermes: Hermes, plugin: Package) -> Earlier:
    others = other_plugins(hermes.home / "plugins")
    folders = [folder for folder, name, _ in others if plugin.name in (name, folder.name)]
    owner = hermes.environment.entry_points.get(plugin.name) if hermes.environment else None
    distribution = None if hermes.has_package(plugin) else owner
    return Earlier(folders, sorted(find_rivals(hermes, plugin) & hermes.enabled), distribution)
