"""How often snow_search finds the evidence for a whole question, through Hermes's registry."""

import re
import sys

from .snow_homes import CHECKS, SHARED, options, run

TARGETS = {
    ("locomo", "auto"): (0.77, 0.945),
    ("locomo", "off"): (0.73, None),
    ("cmrc", "auto"): (0.985, 0.99),
    ("cmrc", "off"): (0.97, None),
}


def main() -> None:
    options(__doc__).parse_args()
    print("| Questions | `index` | recall@10 | Target | session@5 | Target |")
    print("|---|---|--:|--:|--:|--:|")
    for (name, index), (recall_target, session_target) in TARGETS.items():
        data = SHARED / "data" / f"{name}.json.gz"
        line = run(sys.executable, CHECKS / "recall.py", data, "--index", index)
        recall, session, count = re.findall(r"(?<= )[\d.]+", line)
        cells = (f"{name}, {count}", index, recall, recall_target, session, session_target or "")
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
