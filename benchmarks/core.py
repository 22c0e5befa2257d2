"""Show that finding links takes time linear in the text, on prose and on hostile text."""

import sys
import time
import timeit

from hermes_search_core import find_links

SIZE = 50_000
MOST_GROWTH = 20
"""Ten times the text may take this many times as long; a quadratic scan would take 100."""

PATTERNS = {
    "Prose with links": "As [one](https://a.example/a_(b)) says, 见https://b.example/c。 `x`\n",
    "Open brackets": "[",
    "Open link targets": "[a](https://a.example/(",
    "Open titles": '[a](b "',
    "Open angle links": "<https://a",
    "Nested labels": "[[a](https://a.example)",
    "Bare URLs in brackets": "https://a.example/(",
    "One endless URL": "https://a.example/中a",
    "Hosts before prose": "https://a.example'/",
    "Backticks": "a` `` ``` \\\\",
    "Fences": "> - ```\n",
    "Definitions": "[a]: https://a.example\n[a][a]\n",
    "Underscores": "_ _a https://a.example/_",
    "Spaces": " ",
}


def milliseconds(pattern: str, size: int) -> float:
    text = pattern * (size // len(pattern)) + " https://z.example"
    return (
        min(timeit.repeat(lambda: find_links(text), timer=time.process_time, number=1, repeat=3))
        * 1000
    )


def main() -> int:
    print(f"| `find_links` | {SIZE:,} characters | Ten times that | Growth | Target |")
    print("|---|--:|--:|--:|---|")
    worst = 0.0
    for name, pattern in PATTERNS.items():
        small, large = milliseconds(pattern, SIZE), milliseconds(pattern, SIZE * 10)
        worst = max(worst, large / small)
        print(
            f"| {name} | {small:.1f} ms | {large:.0f} ms | {large / small:.1f} "
            f"| at most {MOST_GROWTH} (10 is linear) |"
        )
    return worst > MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main())
