import json
import subprocess
import sys
import time

from hermes_search_core import parse_query
from snow_search.history import Request

# Another Hermes process on the same home. It answers each line with a search and the status.
NEIGHBOUR = """
import json, pathlib, sys
from snow_search.history import History, Request
from hermes_search_core import parse_query
history = History(pathlib.Path(sys.argv[1]))
for line in sys.stdin:
    found = history.search(Request(parse_query(line)))
    status = history.index_status(True)._asdict()
    print(json.dumps({"total": found.message_total, "engine": found.engine, **status}), flush=True)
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


def search(history, text, use_index=True):
    return history.search(Request(parse_query(text), limit=50), use_index=use_index)


def search_the_index(history, text):
    def attempt():
        found = search(history, text)
        return found if found.engine == "index" else None

    return eventually(attempt, pause=0.1)
