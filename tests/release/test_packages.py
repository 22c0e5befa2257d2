"""Each plugin installs alone with core, in three ways, and works outside the checkout."""

import json
import shutil
from pathlib import Path

import pytest

from demo.harness import PLUGINS, Home
from release.environments import program
from release.packages import CORE, ROOT, Package, run

from .helpers import assert_plugins_work, copy_sources, installed, uv_pip

pytestmark = pytest.mark.installs


def from_path(sources, name, _scratch):
    return sources / "packages" / name


def from_sdist(sources, name, scratch):
    output = scratch / name
    run(["uv", "build", "--sdist", str(sources / "packages" / name), "--out-dir", str(output)])
    run(["uv", "build", "--wheel", str(next(output.glob("*.tar.gz"))), "--out-dir", str(output)])
    return next(output.glob("*.whl"))


def from_git(sources, name, _scratch):
    return f"{name} @ git+{sources.as_uri()}#subdirectory=packages/{name}"


@pytest.mark.parametrize("way", [from_path, from_sdist, from_git])
@pytest.mark.parametrize("name", PLUGINS)
def test_a_plugin_installs_alone_and_works(name, way, fresh_hermes, services, tmp_path):
    before, sources = installed(fresh_hermes), copy_sources(tmp_path / "sources")
    requirements = [way(sources, package, tmp_path / "built") for package in (CORE, name)]
    uv_pip(fresh_hermes, "install", "--no-sources", *requirements)
    shutil.move(sources, tmp_path / "gone")

    after = installed(fresh_hermes)
    assert before.items() <= after.items()
    assert after.keys() & set(PLUGINS) == {name}
    uv_pip(fresh_hermes, "check")

    environment = Path(fresh_hermes).parents[1]
    home = Home(tmp_path / "user", services, plugins=[name], python=fresh_hermes)
    assert_plugins_work(home, services, [name], under=environment)
    assert Package(name).version in run([str(program(environment, name)), "--version"])
    report = run([str(program(environment, name)), "doctor", "--json"], home.environment)
    assert json.loads(report)["checks"][1]["message"].startswith(f"{name} {Package(name).version}")
    if name == "search-sources":
        run([str(program(environment, name)), "setup"], home.environment)
        written = home.path / "desktop-plugins" / name / "plugin.js"
        assert written.read_bytes() == (ROOT / "desktop" / "plugin.js").read_bytes()
    if name == "snow-search":
        run([str(program(environment, name)), "setup", "--no-models"], home.environment)
        assert (home.path / "desktop-plugins" / name / "plugin.js").is_file()
        with home.dashboard() as backend:
            backend.http.get(f"/api/plugins/{name}/status").raise_for_status()
            tabs = backend.http.get("/api/dashboard/plugins").json()
        assert "/recall" in [plugin["tab"].get("path") for plugin in tabs]
