"""grok-x-search inside a real Hermes: its loader, secret scope, command line and a whole turn."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from demo.harness import Home, ToolCall, call_then_quote, x_reply
from demo.harness.services import X_KEY

CITED = "https://x.com/tidelab_demo/status/2029165236057022191"
ALSO_FOUND = "https://x.com/i/status/2029166746006509705"
INVENTED = "https://x.com/tidelab_demo/status/2029167752639501381"

PROFILES = """
import json, sys
from agent import secret_scope
from hermes_cli.plugins import discover_plugins
from tools.registry import registry
import tools.x_search_tool

discover_plugins()
tool = registry.get_entry("grok_x_search")
secret_scope.set_multiplex_active(True)
seen = []
for scope in json.load(sys.stdin):
    secret_scope.set_secret_scope(scope)
    result = json.loads(registry.dispatch("grok_x_search", {"query": "tide gauge"}))
    seen.append([tool.check_fn(), result.get("error_type")])
print(json.dumps([tool.toolset, registry.get_entry("x_search").toolset, seen]))
"""

INTERRUPTED_TURN = """
import os, sys, threading, time
from hermes_cli.env_loader import load_hermes_dotenv
load_hermes_dotenv()
from run_agent import AIAgent

agent = AIAgent(
    base_url=sys.argv[1] + "/v1", api_key="scripted", model="scripted", quiet_mode=True,
    enabled_toolsets=["grok_x_search"],
)
def stop():
    while not os.path.exists("stop"):
        time.sleep(0.05)
    agent.interrupt()
threading.Thread(target=stop, daemon=True).start()
print(*(m["content"] for m in agent.run_conversation("Is it back?")["messages"]))
"""


def test_a_turn_shows_the_posts_in_the_sources_record(home, services):
    def model(prompt):
        if not prompt.results:
            asked = {"query": "tide gauge", "allowed_x_handles": ["@TideLab_Demo"]}
            return ToolCall("grok_x_search", asked | {"to_date": "2026-03-08"})
        return f"It is back: {prompt.result['citations'][0]['url']}"

    services.model = model
    answer = f"Sent with {X_KEY}. It is back.[[1]]({CITED}) See also {INVENTED}"
    services.x_response = x_reply(answer, [CITED, ALSO_FOUND, "https://news.example/gauge"])
    services.x_response["usage"] = {"cost_in_usd_ticks": 502600000}
    home.hermes("search-sources", "setup")
    with home.serve() as backend, backend.desktop() as desktop:
        assert CITED in desktop.ask("Is the tide gauge working?")
        routes = "/api/plugins/search-sources"
        (summary,) = backend.http.get(f"{routes}/recent").json()["records"]
        record = backend.http.get(f"{routes}/record/{summary['id']}").json()

    assert [(s["url"], s["cited"], s["tools"]) for s in record["sources"]] == [
        (CITED, True, ["grok_x_search"]),
        (ALSO_FOUND, False, ["grok_x_search"]),
    ]
    (request,) = services.x_requests
    assert request["tools"] == [
        {"type": "x_search", "allowed_x_handles": ["TideLab_Demo"], "to_date": "2026-03-09"}
    ]
    shown = next(prompt for prompt in services.prompts if prompt.results)
    assert shown.result["unverified_links"] == [INVENTED]
    logs = home.logs()
    assert "cost: $0.0503" in logs
    for private in (X_KEY, "/x/v1"):
        assert private not in logs + json.dumps(shown.body)


def test_each_profile_uses_only_its_own_key(tmp_path, services):
    home = Home(tmp_path, services, ["grok-x-search"])
    name = "GROK_X_SEARCH_API_KEY"
    home.environment[name] = X_KEY
    scopes = [{name: X_KEY}, {name: "another-profiles-key"}, {}, None]
    assert json.loads(home.run("-c", PROFILES, stdin=json.dumps(scopes)).stdout) == [
        "grok_x_search",
        "x_search",
        [[True, None], [True, "authentication"], *[[False, "configuration"]] * 2],
    ]


@pytest.mark.parametrize("reply", [b"", b"HTTP/1.1 429 Wait\r\nRetry-After: 30\r\n\r\n"])
def test_an_interrupt_of_the_turn_cancels_the_request_or_its_retry(tmp_path, services, reply):
    services.model = call_then_quote("grok_x_search", query="tide gauge")
    with socket.create_server(("127.0.0.1", 0)) as gateway, ThreadPoolExecutor() as pool:
        settings = {"base_url": f"http://127.0.0.1:{gateway.getsockname()[1]}/v1"}
        home = Home(tmp_path, services, ["grok-x-search"], {"grok_x_search": settings})
        turn = pool.submit(home.run, "-c", INTERRUPTED_TURN, services.url)
        gateway.settimeout(120)
        with gateway.accept()[0] as line:
            line.settimeout(25)
            line.recv(65_536)
            if reply:
                line.sendall(reply)
                line.shutdown(socket.SHUT_WR)
            (home.folder / "stop").touch()
            while line.recv(65_536):  # until the plugin hangs up
                pass
        assert '"error_type":"interrupted"' in turn.result().stdout
        gateway.setblocking(False)
        with pytest.raises(BlockingIOError):
            gateway.accept()


def test_the_command_under_hermes(tmp_path, services):
    home = Home(tmp_path, services, ["grok-x-search"])
    services.x_response = x_reply("It is back.", [CITED])
    asked = ["Is it back?", "--from", "last week", "--handle", "tidelab_demo"]
    assert f"[1] {CITED}" in home.hermes("grok-x-search", *asked).stdout
    home.write(".env", "")
    done = home.hermes("grok-x-search", "doctor", check=False)
    assert (done.returncode, len(services.x_requests)) == (1, 1)
    assert "GROK_X_SEARCH_API_KEY is not set" in done.stdout


def test_the_public_cases_pass_through_hermess_loader(home, shared):
    home.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    done = home.run(str(shared / "checks/xsearch.py"), str(shared / "cases/xsearch-cases.jsonl"))
    right, _, total, _ = done.stdout.split()
    assert int(right) == int(total) >= 30
