"""snow-search's first answer, index build, memory and disk, on a long history."""

import json
import sys
from pathlib import Path

from snow_search.chats.index.layout import Layout
from snow_search.chats.location import Location

from .snow_homes import long_history, options, run


def probe(home: Path, index: str, *, from_scratch: bool = False) -> dict[str, float]:
    if from_scratch:
        Layout(Location(home)).remove()
    script = Path(__file__).with_name("snow_probe.py")
    return dict(json.loads(run(sys.executable, script, index, home=home)))


def main() -> None:
    with long_history(options(__doc__, home=True).parse_args().home) as home:
        plain = probe(home, "off")
        building = probe(home, "auto", from_scratch=True)
        built = probe(home, "auto")
        size, database = Layout(Location(home)).size(), (home / "state.db").stat().st_size
    print("| Measure | Figure | Target |\n|---|--:|--:|")
    for name, figures in (
        ("`index: off`", plain),
        ("index being built", building),
        ("index ready", built),
    ):
        cost = f"{figures['first']:.2f} s, {figures['first_bytes'] / 1e6:.0f} MB"
        target = "1 s, 30 MB" if figures is plain else "1 s"
        print(f"| From loading the plugin to the first answer, {name} | {cost} | {target} |")
    print(f"| First build | {building['build']:.1f} s | 30 s |")
    print(f"| Memory added at the build's peak | {building['peak'] / 1e6:.0f} MB | 300 MB |")
    print(
        f"| Memory added when idle, after searches | {built['idle_bytes'] / 1e6:.0f} MB | 50 MB |"
    )
    print(f"| Index size | {size / 1e6:.0f} MB, {size / database:.1%} of `state.db` | 10% |")


if __name__ == "__main__":
    main()
