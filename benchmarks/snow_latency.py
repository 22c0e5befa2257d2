"""snow_search's time beside hermes-snow-search 0.7.0's, from Hermes's registry to the result."""

from .snow_homes import PEER, ROUNDS, latencies, long_history, medians, options, peer_python

# How many times faster, and than which of the peer's rows. It answers no whole question.
TARGETS = {
    "keyword": (15, "keyword"),
    "keyword, newest in a month": (15, "keyword, newest in a month"),
    "keyword after write": (10, "keyword after write"),
    "two Chinese characters": (100, "two Chinese characters"),
    "English question": (5, "keyword"),
    "Chinese question": (5, "keyword"),
}


def main() -> None:
    given = options(__doc__, home=True, peer=True).parse_args()
    with long_history(given.home) as home, peer_python(given.peer) as python:
        rounds = [
            (
                latencies(home),
                latencies(home, "--index", "off"),
                latencies(home, "--plugin", PEER, python=python),
            )
            for _ in range(ROUNDS)
        ]
    indexed, plain, peer = map(medians, zip(*rounds, strict=True))
    print("| Query | 0.7.0 | With the index | Faster | Target | `index: off` | Faster | Target |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for kind, (target, compared) in TARGETS.items():
        theirs = peer[compared]
        print(
            f"| {kind} | {theirs:.1f} ms{'' if compared == kind else ' (a keyword)'}"
            f" | {indexed[kind]:.2f} ms | {theirs / indexed[kind]:.1f}x | {target}x"
            f" | {plain[kind]:.1f} ms | {theirs / plain[kind]:.1f}x"
            f" | {'1x' if 'keyword' in kind else ''} |"
        )


if __name__ == "__main__":
    main()
