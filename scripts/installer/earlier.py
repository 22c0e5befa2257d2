"""Find the earlier plugins that ours replace."""

import re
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


def find_earlier(hermes: Hermes, plugin: Package) -> Earlier:
    folders, rivals = [], {f"hermes-{plugin.name}"}
    for manifest in sorted(hermes.home.glob("plugins/*/plugin.y*ml")):
        if not manifest.is_file() or is_bundle(manifest.parent):
            continue
        text = manifest.read_text(encoding="utf-8-sig", errors="replace")
        named = re.search(r"""^name:\s*["']?([\w.-]+)""", text, re.MULTILINE)
        name = named[1] if named else manifest.parent.name
        if plugin.name in (name, manifest.parent.name):
            folders.append(manifest.parent)
        elif re.search(rf"^provides_tools:[^:]*\b{plugin.module}\b", text, re.MULTILINE):
            rivals.add(name)
    owner = hermes.environment.entry_points.get(plugin.name) if hermes.environment else None
    distribution = None if hermes.has_package(plugin) else owner
    return Earlier(folders, sorted(rivals & hermes.enabled), distribution)
