import json
import os
from types import SimpleNamespace

import httpx
import pytest
import respx
from hypothesis import HealthCheck, settings

import grok_x_search

from .replies import BASE_URL, KEY

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


class Plugin:
    """The plugin as a host sees it, in a home of its own."""

    def __init__(self, home):
        self.home = home
        self.tool = self.register()
        self.settings = {}
        self.configure(base_url=BASE_URL)
        self.set_key(KEY)

    def register(self):
        registered = {}
        grok_x_search.register(
            SimpleNamespace(register_tool=registered.update, register_cli_command=dict)
        )
        return SimpleNamespace(**registered)

    def configure(self, **changes):
        self.settings |= changes
        config = {"plugins": {"enabled": ["grok-x-search"]}, "grok_x_search": self.settings}
        (self.home / "config.yaml").write_text(json.dumps(config), encoding="utf-8")

    def set_key(self, key):
        (self.home / ".env").write_text(f"GROK_X_SEARCH_API_KEY={key}\n", encoding="utf-8")

    def call(self, **arguments):
        """The result, whose JSON is then in `text`."""
        self.text = self.tool.handler({"query": "tide gauge", **arguments}, task_id="task")
        result = json.loads(self.text)
        # The tool turns any exception into a result, respx's refusal of a request included.
        if result.get("error_type") == "internal":
            pytest.fail(result["error"], pytrace=False)
        return result


class MockGateway:
    def __init__(self, router, plugin):
        self.route = router.post(f"{BASE_URL}/responses")
        self.plugin = plugin

    def serve(self, *replies):
        """Give these in turn: a dict as JSON, text as it is, a Response or an exception."""
        self.route.reset()
        self.route.side_effect = [self._wrap(reply) for reply in replies]

    def ask(self, reply, **arguments):
        self.serve(reply)
        return self.plugin.call(**arguments)

    @property
    def count(self):
        return self.route.call_count

    @property
    def sent(self):
        return json.loads(self.route.calls.last.request.content)

    @staticmethod
    def _wrap(reply):
        if isinstance(reply, dict):
            reply = json.dumps(reply)
        return httpx.Response(200, content=reply) if isinstance(reply, str | bytes) else reply


@pytest.fixture(autouse=True)
def router():
    """Any request that a test has not mocked fails."""
    with respx.mock(assert_all_called=False) as mocked:
        yield mocked


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith(("_PROXY", "_CA_BUNDLE")) or name.startswith(("SSL_C", "GROK_X")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HERMES_HOME", str(tmp_path))
    return Plugin(tmp_path)


@pytest.fixture
def waits(monkeypatch):
    """The waits between attempts, which are skipped."""
    seconds = []
    monkeypatch.setattr("grok_x_search.transport.pause", seconds.append)
    return seconds


@pytest.fixture
def gateway(router, plugin, waits):
    return MockGateway(router, plugin)
