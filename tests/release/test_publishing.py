"""From a tag to a bundle that `hermes plugins install` takes."""

import shutil
import sys

import pytest

from demo.harness import PLUGINS, Home
from release.manifest import read_field
from release.packages import CORE, Package, ReleaseError, plugins
from release.publish import catalog_entry, publish
from release.tags import oldest_core, releasable, tag_for

from .helpers import assert_plugins_work, edit, git, uv_pip


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "--bare", "bundles")
    return tmp_path / "bundles"


@pytest.fixture
def grok(bundles, tmp_path):
    return shutil.copytree(bundles["grok-x-search"], tmp_path / "grok-x-search")


def tag_of(name):
    return tag_for(name, Package(name).version)


def set_version(bundle, version):
    edit(bundle / "plugin.yaml", f'"{read_field(bundle, "version")}"', f'"{version}"')


@pytest.mark.usefixtures("unmanaged_hermes")
def test_hermes_installs_published_bundles(tmp_path, services, bundles, remote, without_ours):
    home = Home(tmp_path, services, plugins=[], python=without_ours)
    for bundle in bundles.values():
        publish(bundle, remote.as_uri())
    for name in PLUGINS:
        home.hermes("plugins", "install", f"{remote.as_uri()}#{name}", "--enable")
    assert_plugins_work(home, services, PLUGINS, under=home.path / "plugins")


def test_a_release_replaces_its_own_folder_and_is_tagged(bundles, grok, remote):
    (grok / "dropped.py").touch()
    first = publish(grok, remote.as_uri())
    publish(bundles["snow-search"], remote.as_uri())
    assert publish(grok, remote.as_uri()) == first

    (grok / "dropped.py").unlink()
    set_version(grok, "10.0.0")
    assert publish(grok, remote.as_uri()) == git(remote, "rev-parse", "HEAD")
    paths = git(remote, "ls-tree", "-r", "--name-only", "grok-x-search-v10.0.0").splitlines()
    assert {"snow-search/plugin.yaml", "grok-x-search/_core/__init__.py"} <= set(paths)
    assert "grok-x-search/dropped.py" not in paths
    assert git(remote, "rev-parse", tag_of("grok-x-search")) == first


def test_a_published_version_is_never_changed_or_replaced_by_an_older_one(grok, remote):
    set_version(grok, "10.0.0")
    commit = publish(grok, remote.as_uri())
    (grok / "added.py").touch()
    with pytest.raises(ReleaseError, match="already published, with other contents"):
        publish(grok, remote.as_uri())
    set_version(grok, "9.0.0")
    with pytest.raises(ReleaseError, match=r"would take the place of 10\.0\.0"):
        publish(grok, remote.as_uri())
    assert git(remote, "rev-parse", "HEAD") == commit


def test_the_catalog_entry_pins_a_commit_and_a_folder(grok):
    entry = catalog_entry(grok, "git@git.example:owner/bundles.git", "a" * 40)
    assert entry["repo"] == "https://git.example/owner/bundles.git"
    assert (entry["name"], entry["subdir"], entry["sha"]) == (*["grok-x-search"] * 2, "a" * 40)
    assert entry["capabilities"]["provides_tools"] == ["grok_x_search"]
    assert entry["capabilities"]["requires_env"] == ["GROK_X_SEARCH_API_KEY"]


def test_core_is_released_first(sources):
    assert releasable(tag_of(CORE), sources).name == CORE
    with pytest.raises(ReleaseError, match="release core first"):
        releasable(tag_of("snow-search"), sources)

    git(sources, "tag", tag_of(CORE))
    assert [releasable(tag_of(name), sources).name for name in plugins()] == list(plugins())

    edit(Package(CORE, sources).source / "__init__.py", "__all__ = [", "__all__ = [ ")
    with pytest.raises(ReleaseError, match="Core has changed"):
        releasable(tag_of("snow-search"), sources)


@pytest.mark.parametrize(
    ("tag", "why"),
    [
        ("v0.1.0", "is not <package>-v<version>"),
        ("snow-v0.1.0", "is not <package>-v<version>"),
        ("snow-search-v99.0.0", "The tag says 99.0.0, but snow-search is at"),
    ],
)
def test_a_wrong_tag_is_refused(tag, why):
    with pytest.raises(ReleaseError, match=why):
        releasable(tag)


def test_a_release_needs_its_changelog(sources):
    core = Package(CORE, sources)
    edit(core.folder / "CHANGELOG.md", f"## {core.version}", f"## {core.version}1")
    with pytest.raises(ReleaseError, match="changelog"):
        releasable(tag_of(CORE), sources)


def test_the_oldest_core_comes_from_its_tag_once_core_has_moved_on(sources, tmp_path):
    floor, core = Package("snow-search").oldest_core, Package(CORE, sources)
    edit(core.folder / "pyproject.toml", f'version = "{core.version}"', f'version = "{floor}"')
    git(sources, "commit", "--all", "--allow-empty", "--message", "The oldest core")
    edit(core.folder / "pyproject.toml", f'version = "{floor}"', 'version = "0.99.0"')
    with pytest.raises(ReleaseError, match="There is no tag"):
        oldest_core(Package("snow-search", sources))

    git(sources, "tag", tag_for(CORE, floor))
    git(sources, "commit", "--all", "--message", "A newer core")
    requirement, site = oldest_core(Package("snow-search", sources)), tmp_path / "site"
    uv_pip(sys.executable, "install", "--no-deps", "--target", site, requirement)
    assert (site / f"hermes_search_core-{floor}.dist-info").is_dir()
