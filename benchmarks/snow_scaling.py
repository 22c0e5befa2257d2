"""How snow-search's search times grow with ten times the history."""

from .snow_homes import MESSAGES, ROUNDS, latencies, long_history, medians, options


def main() -> None:
    given = options(__doc__, home=True).parse_args()
    with long_history(None, MESSAGES // 10) as short, long_history(given.home) as long:
        # The sizes take turns, so that a busy spell costs them alike.
        rounds = [(latencies(short), latencies(long)) for _ in range(ROUNDS)]
    before, after = map(medians, zip(*rounds, strict=True))
    print(f"| Query | {MESSAGES // 10:,} messages | {MESSAGES:,} | Slower |\n|---|--:|--:|--:|")
    for kind, time in after.items():
        print(f"| {kind} | {before[kind]:.1f} ms | {time:.1f} ms | {time / before[kind]:.1f}x |")


if __name__ == "__main__":
    main()
