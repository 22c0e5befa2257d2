"""What loading all three plugins adds to Hermes's start, as packages and as bundles.

Each sample is a new process. The homes take turns, and the fastest sample of each counts.
"""

import argparse
import json
import os
import sys
import tempfile
from itertools import product
from pathlib import Path

from demo.harness import PLUGINS, Home, Services

SCRIPTS = Path(__file__).resolve().parents[1] / "scripts"
sys.path.insert(0, str(SCRIPTS))

from release.bundle import build_bundle  # noqa: E402
from release.environments import copy_environment  # noqa: E402
from release.packages import CORE, plugins, run  # noqa: E402

TARGET_MS = 100
# A chat has Hermes's command registry, and with it prompt_toolkit, before it loads plugins.
STARTS = {"`hermes chat`": "hermes_cli.commands", "`hermes serve`, `hermes -z`": "hermes_cli.main"}

# The command line's own imports come first, as in a real start. Then the plugins are loaded,
# and each adds its command to the parser.
_START = """
import argparse, json, os, sys, time
import hermes_cli.main
__import__(sys.argv[1])
from hermes_cli.plugins import discover_plugins, get_plugin_manager
wall, cpu = time.perf_counter(), time.process_time()
discover_plugins()
manager = get_plugin_manager()
for command in manager._cli_commands.values():
    command["setup_fn"](argparse.ArgumentParser())
spent = [(time.perf_counter() - wall) * 1000, (time.process_time() - cpu) * 1000]
assert all(manager._plugins[name].enabled for name in sys.argv[2:])
print(json.dumps(spent), flush=True)
os._exit(0)
"""


def make_homes(folder: Path, services: Services) -> dict[str, tuple[Home, Home]]:
    """For each form, a home without the plugins and one with them."""
    packaged = Home(folder / "packages", services)
    python = str(copy_environment(packaged.python, folder / "environment"))
    run(["uv", "pip", "uninstall", "--python", python, CORE, *PLUGINS])
    bundled = Home(folder / "bundles", services, python=python)
    for plugin in plugins().values():
        build_bundle(plugin, bundled.path / "plugins")
    return {
        "Packages": (Home(folder / "disabled", services, plugins=[]), packaged),
        "Bundles": (Home(folder / "absent", services, plugins=[], python=python), bundled),
    }


def sample(home: Home, imported: str) -> list[float]:
    output = home.run("-c", _START, imported, *home.config["plugins"]["enabled"]).stdout
    return list(json.loads(output.splitlines()[-1]))


def whole_turn(home: Home) -> float:
    """The CPU milliseconds of a `hermes -z` that calls no tool."""
    before = os.times()
    home.ask("Hello")
    after = os.times()
    return 1000 * (sum(after[2:4]) - sum(before[2:4]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    runs = parser.parse_args().runs
    print("| Form | Start | Hermes's own plugins | Ours add | Of that, CPU | Target |")
    print("|---|---|--:|--:|--:|---|")
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder, Services() as services:
        forms = make_homes(Path(folder), services)
        for (form, homes), (start, imported) in product(forms.items(), STARTS.items()):
            # The first round writes the bytecode.
            pairs = [[sample(home, imported) for home in homes] for _ in range(runs + 1)][1:]
            base = min(without[0] for without, _ in pairs)
            wall, cpu = (min(b[n] for _, b in pairs) - min(a[n] for a, _ in pairs) for n in (0, 1))
            worst = max(worst, wall)
            figures = " | ".join(f"{figure:.0f} ms" for figure in (base, wall, cpu))
            print(f"| {form} | {start} | {figures} | under {TARGET_MS} ms |")
        services.model = lambda _: "Hello"
        turns = [[whole_turn(home) for home in forms["Packages"]] for _ in range(runs + 1)][1:]
        without, with_ours = map(min, zip(*turns, strict=True))
        print(f"\nA whole `hermes -z`: {without:.0f} ms of CPU, and {with_ours:.0f} ms with ours.")
    return worst >= TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
