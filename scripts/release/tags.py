"""Check that a tag may be released: `python -m release.tags TAG` prints its package's name."""

import re
import sys
from pathlib import Path

from .packages import CORE, ROOT, Package, ReleaseError, plugins, run


def tag_for(name: str, version: str) -> str:
    return f"{name}-v{version}"


def releasable(tag: str, root: Path = ROOT) -> Package:
    name, _, version = tag.rpartition("-v")
    names = [CORE, *plugins(root)]
    if name not in names:
        raise ReleaseError(f"{tag} is not <package>-v<version>, for one of {', '.join(names)}.")
    package = Package(name, root)
    if version != package.version:
        raise ReleaseError(f"The tag says {version}, but {name} is at {package.version}.")
    changelog = (package.folder / "CHANGELOG.md").read_text(encoding="utf-8")
    if not re.search(rf"^## {re.escape(version)}(\s|$)", changelog, re.MULTILINE):
        raise ReleaseError(f"The changelog of {name} has no section for {version}.")
    if name != CORE:
        _require_released_core(package)
    return package


def oldest_core(plugin: Package) -> str:
    """A requirement for the oldest core that `plugin` accepts: the checkout's, or its tag's."""
    if plugin.oldest_core == plugin.core.version:
        return f"{CORE} @ {plugin.core.folder.as_uri()}"
    tag = tag_for(CORE, plugin.oldest_core)
    _require_tag(plugin.root, tag, f"{plugin.name} accepts that version of core")
    return f"{CORE} @ git+{plugin.root.as_uri()}@{tag}#subdirectory=packages/{CORE}"


def _require_released_core(plugin: Package) -> None:
    """The bundle copies core from the checkout, and must not differ from what pip would get."""
    tag = tag_for(CORE, plugin.core.version)
    _require_tag(plugin.root, tag, "release core first")
    git = ["git", "-C", str(plugin.root)]
    if run([*git, "diff", "--name-only", tag, "--", f"packages/{CORE}/src"]):
        raise ReleaseError(f"Core has changed since {tag}: release core first.")


def _require_tag(root: Path, tag: str, why: str) -> None:
    if not run(["git", "-C", str(root), "tag", "--list", tag]):
        raise ReleaseError(f"There is no tag {tag}: {why}.")


if __name__ == "__main__":
    try:
        print(releasable(sys.argv[1]).name)
    except ReleaseError as error:
        sys.exit(str(error))
