"""How often snow_search finds the evidence for a whole question, through Hermes's registry."""

import re
import sys
from itertools import product

from .snow_homes import CHECKS, SHARED, options, run


def main() -> None:
    options(__doc__).parse_args()
    print("| Questions | `index` | recall@10 | session@5 |\n|---|---|--:|--:|")
    for name, index in product(("locomo", "cmrc"), ("auto", "off")):
        data = SHARED / "data" / f"{name}.json.gz"
        line = run(sys.executable, CHECKS / "recall.py", data, "--index", index)
        recall, session, count = re.findall(r"(?<= )[\d.]+", line)
        print(f"| {name}, {count} | {index} | {recall} | {session} |", flush=True)


if __name__ == "__main__":
    main()
