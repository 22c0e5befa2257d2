"""Put a built bundle in the bundles repository: `python -m release.publish BUNDLE GIT_URL`.

Each plugin has a folder on the default branch, the only one that Hermes 0.19.0 can install from.
"""

import argparse
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from .manifest import is_bundle, read_field
from .packages import ReleaseError, run
from .tags import tag_for

_COMMITTER = ("-c", "user.name=hermes-search", "-c", "user.email=releases@hermes-search.invalid")


def publish(bundle: Path, url: str) -> str:
    """Commit, tag and push, and return the commit. Publishing the same again changes nothing."""
    if not is_bundle(bundle):
        raise ReleaseError(f"{bundle} is not a bundle. Build one with `scripts/test -s bundle`.")
    name, version = read_field(bundle, "name"), read_field(bundle, "version")
    tag = tag_for(name, version)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as clone:

        def git(*arguments: str) -> str:
            return run(["git", "-C", clone, *_COMMITTER, *arguments]).strip()

        git("clone", "--config", "core.autocrlf=false", "--", url, ".")
        is_published = bool(git("tag", "--list", tag))
        if is_published:
            git("checkout", tag)
        folder = Path(clone, name)
        if is_bundle(folder):
            latest = read_field(folder, "version")
            if _release_numbers(latest) > _release_numbers(version):
                raise ReleaseError(f"{name} {version} would take the place of {latest}.")
            shutil.rmtree(folder)
        elif folder.exists():
            raise ReleaseError(f"{name} in that repository is not a bundle.")
        shutil.copytree(bundle, folder, ignore=shutil.ignore_patterns("__pycache__"))
        git("add", "--all", "--force", name)
        if not is_published:
            git("commit", "--allow-empty", "--message", f"Release {name} {version}")
            git("tag", tag)
            git("push", "--atomic", "origin", "HEAD", tag)
        elif git("status", "--porcelain"):
            raise ReleaseError(f"{tag} is already published, with other contents.")
        return git("rev-parse", "HEAD")


def catalog_entry(bundle: Path, url: str, commit: str) -> dict[str, object]:
    """What the Hermes catalog needs to know, apart from the maintainer and the category."""
    lists = ("provides_tools", "provides_hooks", "provides_middleware")
    secrets = [secret["name"] for secret in read_field(bundle, "requires_env")]
    return {name: read_field(bundle, name) for name in ("name", "version", "description")} | {
        "repo": re.sub(r"^git@([^:]+):", r"https://\1/", url),
        "subdir": read_field(bundle, "name"),
        "sha": commit,
        "capabilities": {name: read_field(bundle, name) for name in lists}
        | {"requires_env": secrets},
    }


def _release_numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def main() -> None:
    parser = argparse.ArgumentParser(description="Publish a bundle, and print its catalog entry.")
    parser.add_argument("bundle", type=Path)
    parser.add_argument("url")
    options = parser.parse_args()
    try:
        commit = publish(options.bundle, options.url)
    except ReleaseError as error:
        sys.exit(str(error))
    print(json.dumps(catalog_entry(options.bundle, options.url, commit), indent=2))


if __name__ == "__main__":
    main()
