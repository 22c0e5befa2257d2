"""What `recall_before_turn` adds to questions about a history, and to ordinary new requests."""

import gzip
import json
import os
import sys
import time
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from statistics import fmean, median

from .snow_homes import CHECKS, SHARED, options, scratch

_NOT_BY_WORDS = ("paraphrase", "cross-language", "unanswerable")
_LINES = Path(__file__).with_name("ordinary_requests.txt").read_text(encoding="utf-8").splitlines()
ORDINARY = [line for line in _LINES if not line.startswith("#")]


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--index", choices=("auto", "off"), default="auto")
    parser.add_argument("--misses", action="store_true", help="list what went wrong")
    chosen = parser.parse_args()
    sys.path.insert(0, str(CHECKS))
    host, work = import_module("host"), import_module("work")
    data = json.loads(gzip.decompress((SHARED / "data" / "work.json.gz").read_bytes()))
    seconds: list[float] = []

    def added(message: str) -> str:
        turn = {"user_message": message, "conversation_history": [], "platform": "cli"}
        began = time.perf_counter()
        answers = host.hook("pre_llm_call", session_id="asking", **turn)
        seconds.append(time.perf_counter() - began)
        return "".join(each["context"] for each in answers)

    with scratch() as home:
        os.environ["HERMES_HOME"] = str(home)
        work.store(home, data)
        settings = {"recall_before_turn": True, "index": chosen.index}
        host.start(home, {"snow-search": settings}, timezone="UTC")
        host.wait_for_index()
        asked = [(each, added(each["question"])) for each in data["questions"]]
        ordinary = {request: added(request) for request in ORDINARY}

    rows = defaultdict(list)
    for question, text in asked:
        category = question["category"]
        is_brought = any(part and part in text for part in question["answer"].split("|"))
        for name in (category, *["all that words can answer"] * (category not in _NOT_BY_WORDS)):
            rows[name].append((bool(text), is_brought))
        if chosen.misses and not is_brought and category not in _NOT_BY_WORDS:
            print("missed:", question["question"], text)
    rows["ordinary requests"] = [(bool(text), False) for text in ordinary.values()]
    print("| Messages | Number | Something added | The answer brought |\n|---|--:|--:|--:|")
    for name, marks in sorted(rows.items(), key=lambda row: " " in row[0]):
        shares = (f"{fmean(column):.2f}" for column in zip(*marks, strict=True))
        print("|", " | ".join([name, str(len(marks)), *shares]), "|")
    texts = [text for _, text in asked] + list(ordinary.values())
    print("\nTargets: the answer for at least 0.50; something for at most 0.10 of the ordinary.")
    print(f"Longest: {max(map(len, texts))} characters. Median: {median(seconds) * 1000:.0f} ms.")
    print("With a secret:", sum(any(each in text for each in data["secrets"]) for text in texts))
    if chosen.misses:
        print(*(f"added to: {each}\n{text}" for each, text in ordinary.items() if text), sep="\n")


if __name__ == "__main__":
    main()
