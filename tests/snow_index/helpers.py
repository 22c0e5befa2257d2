import json
import subprocess
import sys
import time

from snow_search import Recall

# Another Hermes process on the same home. It answers each line with a search and the status.
NEIGHBOUR = """
import json, sys
from snow_search import Recall
recall = Recall(sys.argv[1])
for line in sys.stdin:
    found, status = recall.search(line), recall.status()["index"]
    print(json.dumps({"total": found.total, "engine": found.engine, **status}), flush=True)
"""


class Neighbour:
    def __init__(self, home, prelude=""):
        self.process = subprocess.Popen(
            [sys.executable, "-c", prelude + NEIGHBOUR, home],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, query):
        print(query, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()


def eventually(condition, pause=0.02):
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(pause)
    return result


class BothEngines:
    """One home, searched with the index and without it."""

    def __init__(self, home):
        every_hit = {"concise_results": False}
        self.indexed = Recall(home, settings=every_hit)
        self.plain = Recall(home, settings=every_hit | {"index": "off"})

    def index(self):
        return self.indexed.status()["index"]

    def close(self):
        self.indexed.close()
        self.plain.close()


def search(history, text, use_index=True):
    return (history.indexed if use_index else history.plain).search(text, limit_per_source=50)


def search_the_index(history, text):
    def attempt():
        found = search(history, text)
        return found if found.engine == "index" else None

    return eventually(attempt, pause=0.1)
