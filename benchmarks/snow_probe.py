"""Load snow-search in a fresh Hermes process, and print what it cost as JSON. For `snow_footprint`.

Usage: snow_probe.py INDEX, where INDEX is the setting, and HERMES_HOME the history.
"""

import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil  # type: ignore[import-untyped, unused-ignore]

IDLE_SECONDS = 20
QUERIES = (
    "file",
    "How do I set a timeout on the socket?",
    "中国",
    "香港的车站在哪里？",
    "painting",
)


def main(index: str) -> None:
    plugins = {"enabled": ["snow-search"], "snow-search": {"index": index, "meaning": "off"}}
    config = Path(os.environ["HERMES_HOME"], "config.yaml")
    config.write_text(json.dumps({"plugins": plugins}), encoding="utf-8")

    from hermes_cli.plugins import discover_plugins
    from tools.registry import registry

    def call(**arguments: str) -> Any:
        return json.loads(registry.dispatch("snow_search", arguments, session_id="asking"))

    discover_plugins()  # Hermes's own plugins load here too; ours only registers
    process = psutil.Process()
    before, began = process.memory_info().rss, time.perf_counter()
    if not (first := call(query="timeout"))["hits"] or "slow to read" in str(first["warnings"]):
        raise SystemExit(f"The first search left something out: {first['warnings']}")
    figures = {"first": time.perf_counter() - began, "peak": 0}
    while (status := call(action="status")["index"])["state"] == "building":
        with suppress(psutil.NoSuchProcess):
            builders = sum(child.memory_info().rss for child in process.children())
            figures["peak"] = max(figures["peak"], builders)
        if status.get("reason"):  # messages are ready
            figures.setdefault("said", time.perf_counter() - began)
        time.sleep(0.05)
    if status["state"] == "unavailable":
        raise SystemExit(status["reason"])
    figures["build"] = time.perf_counter() - began
    figures.setdefault("said", figures["build"])
    for query in QUERIES:
        call(query=query)
    time.sleep(IDLE_SECONDS)
    figures["idle_bytes"] = process.memory_info().rss - before
    figures["child_bytes"] = sum(child.memory_info().rss for child in process.children())
    print(json.dumps(figures))


if __name__ == "__main__":
    main(sys.argv[1])
