"""Run in Hermes's interpreter: load the enabled plugins, give each a job, and print the results."""

import json
import sys
import time

from hermes_cli.env_loader import load_hermes_dotenv
from hermes_cli.plugins import discover_plugins, get_plugin_manager, invoke_hook
from tools.registry import registry


def call(tool, **arguments):
    result = json.loads(registry.dispatch(tool, arguments))
    assert result["success"], result
    return result


def snow_search():
    from hermes_state import SessionDB

    store = SessionDB()
    store.create_session("earlier", "cli")
    store.append_message("earlier", "user", "We planted quinces by the 東門 wall.")
    store.close()
    deadline = time.monotonic() + 120
    while (index := call("snow_search", action="status")["index"])["state"] == "building":
        assert time.monotonic() < deadline, index
        time.sleep(0.1)
    hits = call("snow_search", query="planting a quince 东门")["hits"]
    return {"index": index["state"], "found": "東門 wall" in json.dumps(hits, ensure_ascii=False)}


def search_sources():
    turn = {"session_id": "chat", "turn_id": "turn", "platform": "cli"}
    page = {"title": "Quinces", "url": "https://orchard.example/quince", "description": "Fruit"}
    result = json.dumps({"success": True, "data": {"web": [page]}})
    invoke_hook("pre_llm_call", user_message="Quinces?", **turn)
    invoke_hook("post_tool_call", tool_name="web_search", args={}, result=result, **turn)
    invoke_hook("transform_llm_output", response_text=f"See {page['url']}", **turn)
    shown = get_plugin_manager()._plugin_commands["sources"]["handler"]("")
    return {"shown": page["url"] in shown}


def grok_x_search():
    return {"cited": [post["url"] for post in call("grok_x_search", query="quinces")["citations"]]}


if __name__ == "__main__":
    load_hermes_dotenv()
    discover_plugins()
    report = {}
    for name in sys.argv[1:]:
        loaded = get_plugin_manager()._plugins[name]
        assert loaded.enabled, loaded.error
        outcome = globals()[name.replace("-", "_")]()
        report[name] = {"file": loaded.module.__file__, "outcome": outcome}
    print(json.dumps(report))
