"""snow-search's first answer, index build, memory and disk, on two large homes."""

import json
import sys
from pathlib import Path

from snow_search.chats.index.layout import Layout
from snow_search.chats.location import Location

from .snow_homes import busy_home, long_history, options, run


def probe(home: Path, index: str, *, from_scratch: bool = False) -> dict[str, float]:
    if from_scratch:
        Layout(Location(home)).remove()
    script = Path(__file__).with_name("snow_probe.py")
    return dict(json.loads(run(sys.executable, script, index, home=home)))


def measure(home: Path) -> dict[str, str]:
    building = probe(home, "auto", from_scratch=True)
    built = probe(home, "auto")
    size, database = Layout(Location(home)).size(), (home / "state.db").stat().st_size
    return {
        "The first answer, before there is an index": f"{building['first']:.1f} s",
        "The first answer of a later start": f"{built['first']:.1f} s",
        "Until messages and calls are indexed": f"{building['said']:.0f} s",
        "Until tool output is indexed too": f"{building['build']:.0f} s",
        "Memory of the child processes at the build's peak": f"{building['peak'] / 1e6:.0f} MB",
        "Memory added to Hermes when idle, after searches": f"{built['idle_bytes'] / 1e6:.0f} MB",
        "Memory of the searching process": f"{built['child_bytes'] / 1e6:.0f} MB",
        "The index on disk": f"{size / 1e6:.0f} MB, {size / database:.0%} of `state.db`",
    }


def main() -> None:
    given = options(__doc__, home=True).parse_args()
    with busy_home(given.busy_home) as busy, long_history(given.home) as long:
        first, second = measure(busy), measure(long)
    print("| Measure | The busy home | The long history |\n|---|--:|--:|")
    for name, figure in first.items():
        print(f"| {name} | {figure} | {second[name]} |")


if __name__ == "__main__":
    main()
