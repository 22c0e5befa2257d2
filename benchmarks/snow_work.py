"""How often a working history's answer is among the first five hits, beside `session_search`."""

import json
import sys

from .snow_homes import CHECKS, SHARED, options, run

SEARCHES = {
    "`session_search`": ["--native"],
    "Words": ["--meaning", "off"],
    "Words and meaning": ["--meaning", "on"],
}


def main() -> None:
    options(__doc__).parse_args()
    check = (sys.executable, CHECKS / "work.py", SHARED / "data" / "work.json.gz", "--json")
    columns = [json.loads(run(*check, *flags)) for flags in SEARCHES.values()]
    print("| Found, shown |", " | ".join(SEARCHES), "|\n|---|" + "--:|" * len(SEARCHES))
    for row in columns[0]:
        cells = (
            f"{cell['five']:.2f}, {cell['shown']:.2f}" if isinstance(cell, dict) else f"{cell:.4g}"
            for cell in (column[row] for column in columns)
        )
        print(f"| {row} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
