"""Run every benchmark, or one with its options: `python -m benchmarks [NAME [OPTION...]]`."""

import os
import subprocess
import sys
from pathlib import Path


def names() -> list[str]:
    """The modules that can be run; the others only serve them."""
    modules = sorted(Path(__file__).parent.glob("[!_]*.py"))
    return [m.stem for m in modules if '== "__main__"' in m.read_text(encoding="utf-8")]


def main(arguments: list[str]) -> int:
    if arguments and arguments[0] not in names():
        sys.exit(f"{arguments[0]!r} is not a benchmark. Choose from: {', '.join(names())}.")
    failed = []
    for name in arguments[:1] or names():
        print(f"\n## {name}\n", flush=True)
        # A process each, since a process can load Hermes only once.
        command = [sys.executable, "-m", f"benchmarks.{name}", *arguments[1:]]
        # The others measure words alone, whether or not this machine has the models.
        no_models = {} if name == "snow_meaning" else {"SNOW_SEARCH_CACHE": os.devnull}
        if subprocess.run(command, env=os.environ | no_models, check=False).returncode:
            failed.append(name)
    if failed:
        print(f"\nFailed: {', '.join(failed)}", file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
