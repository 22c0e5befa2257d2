"""Time finding links and secrets, and show that both are linear, also on hostile text."""

import json
import sys
import sysconfig
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hermes_search_core import find_links, find_secrets

LEAST_MEGABYTES_A_SECOND = 20
MOST_GROWTH = 20
"""Ten times the text may take this many times as long; a quadratic scan would take 100."""

LINK_PATTERNS = {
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
SECRET_PATTERNS = {
    "Names without values": "key=",
    "Open quotes": 'password is "',
    "Chinese names": "密码是",
    "Headers of tables": "a,password\nb,oldpassword\n",
    "Open passwords in addresses": "://a:b",
    "Parameters": "?a=&token=$",
    "Reset links": "a.example/reset/1",
    "Flags": "curl -u ",
    "Cookies": "Cookie: a=b; ",
    "Key prefixes": "-eyJ-sk",
    "Key blocks": "-----BEGIN PRIVATE KEY-----",
    "Backslashes": "\\",
}
CHAT_LINE = "Could you move Thursday's meeting to the afternoon?"

Finder = Callable[[str], object]


def seconds(find: Finder, texts: list[str]) -> float:
    runs = timeit.repeat(
        lambda: list(map(find, texts)), timer=time.process_time, number=1, repeat=3
    )
    return min(runs)


def is_linear(find: Finder, patterns: dict[str, str], size: int) -> bool:
    print(f"| `{find.__name__}` | {size:,} characters | Ten times that | Growth | Target |")
    print("|---|--:|--:|--:|---|")
    worst = 0.0
    for name, pattern in patterns.items():
        small, large = (
            seconds(find, [pattern * (chars // len(pattern)) + " https://z.example"]) * 1000
            for chars in (size, size * 10)
        )
        worst = max(worst, large / small)
        print(
            f"| {name} | {small:.1f} ms | {large:.0f} ms | {large / small:.1f} "
            f"| at most {MOST_GROWTH} (10 is linear) |"
        )
    print()
    return worst <= MOST_GROWTH


def tool_results() -> list[str]:
    """Python's own source, as a terminal tool would return it."""
    paths = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))[::3]
    return [json.dumps({"output": path.read_text("utf-8", "replace")}) for path in paths]


def compare_with_hermes() -> None:
    from agent.redact import redact_sensitive_text

    hermes = partial(redact_sensitive_text, force=True, redact_url_credentials=True)
    results, lines = tool_results(), [CHAT_LINE] * 1000
    megabytes = sum(map(len, results)) / 1e6
    print("| Secrets in | `find_secrets` | Hermes's redaction | Ratio | Target |")
    print("|---|--:|--:|--:|---|")
    ours, theirs = (megabytes / seconds(find, results) for find in (find_secrets, hermes))
    print(
        f"| Tool output | {ours:.0f} MB/s | {theirs:.1f} MB/s | {ours / theirs:.1f} "
        f"| at least {LEAST_MEGABYTES_A_SECOND} MB/s |"
    )
    ours, theirs = (seconds(find, lines) / len(lines) * 1e6 for find in (find_secrets, hermes))
    print(f"| A chat line | {ours:.1f} µs | {theirs:.1f} µs | {theirs / ours:.1f} | |")


def main() -> int:
    verdicts = [
        is_linear(find_links, LINK_PATTERNS, 50_000),
        is_linear(find_secrets, SECRET_PATTERNS, 5_000),
    ]
    compare_with_hermes()
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main())
