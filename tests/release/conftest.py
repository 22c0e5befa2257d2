import os
import shutil
import sys

import pytest

from installer.environment import Environment
from release.bundle import build_bundle
from release.environments import copy_environment
from release.packages import CORE, plugins, required_name

from .helpers import copy_sources, copy_without

OURS = [CORE, *plugins()]


@pytest.fixture(scope="session")
def bundles(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundles")
    return {name: build_bundle(plugin, folder) for name, plugin in plugins().items()}


@pytest.fixture(scope="session")
def without_ours(tmp_path_factory):
    """An interpreter with Hermes and the plugins' dependencies, and none of our packages."""
    python = os.environ.get("HERMES_SEARCH_PYTHON") or sys.executable
    return copy_without(python, tmp_path_factory.mktemp("without-ours"), OURS)


@pytest.fixture(scope="session")
def _only_hermes(tmp_path_factory):
    needed = {required_name(line) for p in plugins().values() for line in p.third_party}
    extra = needed - set(Environment.probe(sys.executable).pins)
    return copy_without(sys.executable, tmp_path_factory.mktemp("only"), [*OURS, *extra, "pip"])


@pytest.fixture
def fresh_hermes(_only_hermes, tmp_path):
    """An interpreter with Hermes, and without pip, our packages or what only they need."""
    yield str(copy_environment(_only_hermes, tmp_path / "environment"))
    shutil.rmtree(tmp_path / "environment", ignore_errors=True)


@pytest.fixture
def sources(tmp_path):
    return copy_sources(tmp_path / "sources")
