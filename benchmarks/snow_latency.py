"""snow_search's time beside hermes-snow-search 0.7.0's, from Hermes's registry to the result."""

from pathlib import Path

from .snow_homes import (
    PEER,
    ROUNDS,
    busy_home,
    latencies,
    long_history,
    medians,
    options,
    peer_python,
)


def compare(home: Path, python: str, rounds: int) -> None:
    both = [
        (latencies(home), latencies(home, "--plugin", PEER, python=python)) for _ in range(rounds)
    ]
    ours, peer = map(medians, zip(*both, strict=True))
    plain = latencies(home, "--index", "off")
    print("| Query | 0.7.0 | snow-search | Faster | With `index: off` |\n|---|--:|--:|--:|--:|")
    for kind, time in ours.items():
        cells = f"{peer[kind]:.0f} ms | {time:.1f} ms | {peer[kind] / time:.1f}x"
        print(f"| {kind} | {cells} | {plain[kind]:.0f} ms |", flush=True)


def main() -> None:
    parser = options(__doc__, home=True, peer=True)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    given = parser.parse_args()
    with peer_python(given.peer) as python:
        for title, home in (
            ("The busy home", busy_home(given.busy_home)),
            ("The long history", long_history(given.home)),
        ):
            with home as path:
                print(f"\n{title}\n")
                compare(path, python, given.rounds)


if __name__ == "__main__":
    main()
