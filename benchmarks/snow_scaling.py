"""How snow-search's build and search times grow with the history. Also draws the chart in docs/."""

from contextlib import ExitStack
from pathlib import Path

from .snow_chart import chart
from .snow_footprint import probe
from .snow_homes import MESSAGES, ROUNDS, latencies, long_history, medians, options

SIZES = (MESSAGES // 10, MESSAGES, MESSAGES * 10)
CHART = Path(__file__).resolve().parents[1] / "docs" / "images" / "snow-search-scaling.svg"


def main() -> None:
    parser = options(__doc__, home=True)
    parser.add_argument("--huge-home", type=Path, help=f"a home of {SIZES[-1]:,} messages")
    given = parser.parse_args()
    with ExitStack() as stack:
        existing = (None, given.home, given.huge_home)
        homes = [stack.enter_context(home) for home in map(long_history, existing, SIZES)]
        builds = [probe(home, "auto", from_scratch=True)["build"] for home in homes]
        # The sizes take turns, so that a busy spell costs them alike.
        rounds = [list(map(latencies, homes)) for _ in range(ROUNDS)]
    searches = list(map(medians, zip(*rounds, strict=True)))
    times = {kind: [each[kind] for each in searches] for kind in searches[0]}
    print("| Messages |", " | ".join(f"{size:,}" for size in SIZES), "| Last step | Target |")
    print("|---|" + "--:|" * (len(SIZES) + 2))
    rows = [(kind, values, "ms", 4) for kind, values in times.items()]
    for name, values, unit, target in [*rows, ("first build", builds, "s", 12)]:
        cells = " | ".join(f"{value:.1f} {unit}" for value in values)
        print(f"| {name} | {cells} | {values[-1] / values[-2]:.1f}x | at most {target}x |")
    CHART.write_text(chart(SIZES, times), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
