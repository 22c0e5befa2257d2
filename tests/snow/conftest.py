from datetime import datetime

import pytest

from . import scenes
from .world import NOW, World


class _Frozen(datetime):
    @classmethod
    def now(cls, tz=None):
        return NOW.astimezone(tz)


@pytest.fixture(scope="package")
def hermes(tmp_path_factory):
    """Hermes in this process, with the plugin loaded by Hermes's loader and the clock stopped."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HERMES_HOME", str(tmp_path_factory.mktemp("loader")))
        patch.delenv("HERMES_TIMEZONE", raising=False)
        World(tmp_path_factory.mktemp("loader"), "off")
        plugins = pytest.importorskip("hermes_cli.plugins")
        plugins.discover_plugins(force=True)
        patch.setattr("snow_search.recall.datetime", _Frozen)
        yield plugins


@pytest.fixture(scope="package", params=["off", "auto"], ids=["fts5", "index"])
def index(request):
    return request.param


@pytest.fixture
def world(hermes, index, tmp_path):
    """An empty home, for a test that changes it."""
    made = World(tmp_path, index)
    yield made
    made.close()


def _shared_scene(build):
    @pytest.fixture(scope="package")
    def built(hermes, index, tmp_path_factory):
        made = World(tmp_path_factory.mktemp(build.__name__), index)
        build(made)
        assert made.wait_for_index() == {"off": "off", "auto": "ready"}[index]
        yield made
        made.close()

    return built


_daily_life = _shared_scene(scenes.daily_life)
_oddities = _shared_scene(scenes.oddities)
_household = _shared_scene(scenes.household)


@pytest.fixture
def life(_daily_life):
    return _daily_life.enter()


@pytest.fixture
def odd(_oddities):
    return _oddities.enter()


@pytest.fixture
def household(_household):
    _household.enter().configure()
    return _household
