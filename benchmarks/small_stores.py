"""Time snow_search on facts, memory, soul and skills alone, from the handler to the JSON string."""

import json
import os
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from snow_search.surfaces.tool import handle

FACTS, SKILLS, ENTRIES = 300, 100, 20
CALLS = 300
TARGET = "about 1 ms"
MOST_MILLISECONDS = 2.0

_random = random.Random(1)
_WORDS = ["".join(_random.choices("abcdefghiklmnoprstuvw", k=7)) for _ in range(5000)]
# Zipf's law, less the hundred commonest words, which in real text are stop words.
_WEIGHTS = [1 / rank for rank in range(100, 100 + len(_WORDS))]


def prose(words: int) -> str:
    return " ".join(_random.choices(_WORDS, _WEIGHTS, k=words))


def write_home(home: Path) -> None:
    files = {
        "config.yaml": json.dumps({"plugins": {"snow-search": {"index": "off"}}}),
        "SOUL.md": prose(300),
        "memories/MEMORY.md": "\n§\n".join(prose(14) for _ in range(ENTRIES)),
    }
    for n in range(SKILLS):
        text = f"---\nname: skill-{n}\ndescription: {prose(15)}\n---\n{prose(800)}"
        files[f"skills/group-{n % 10}/skill-{n}/SKILL.md"] = text
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, encoding="utf-8")
    with closing(sqlite3.connect(home / "memory_store.db")) as db, db:
        db.execute("CREATE TABLE facts (fact_id, content, category, tags, trust_score, updated_at)")
        rows = [(n, prose(12)) for n in range(FACTS)]
        db.executemany("INSERT INTO facts VALUES (?, ?, 'general', '', 0.5, 0)", rows)


def timed(query: str) -> tuple[float, int]:
    began = time.perf_counter()
    result = handle({"query": query, "include_sessions": False, "words_only": True}, "")
    return (time.perf_counter() - began) * 1000, len(json.loads(result)["hits"])


def main() -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["HERMES_HOME"] = home
        write_home(Path(home))
        print(f"| {FACTS} facts, {SKILLS} skills, memory and soul | Median | Hits | Target |")
        print("|---|--:|--:|--:|")
        first, hits = timed(prose(1))
        print(f"| First call, which reads them all | {first:.0f} ms | {hits} | |")
        worst = 0.0
        for name, template in (("Keyword", "{}"), ("Question", "Where is the {} {} for {}?")):
            calls = [timed(template.format(*prose(3).split())) for _ in range(CALLS)]
            median, typical = (statistics.median(column) for column in zip(*calls, strict=True))
            worst = max(worst, median)
            print(f"| {name} | {median:.2f} ms | {typical:.0f} | {TARGET} |")
    return worst > MOST_MILLISECONDS


if __name__ == "__main__":
    sys.exit(main())
