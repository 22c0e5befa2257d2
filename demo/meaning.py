"""The real models, for the demo of search by meaning."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from .harness import Home

QUESTIONS = {
    "a paraphrase": "Which customer owes me money?",
    "across languages": "When is the database moving to another machine?",
}
CACHE = os.environ.get("SNOW_SEARCH_CACHE") or str(Path(__file__).parents[1] / ".work" / "models")

_COMMAND = ("-c", "from snow_search.cli import main; raise SystemExit(main())")


def prepare(home: Home) -> None:
    """Download the models unless an earlier run has, and wait until the history is embedded."""
    place = {"SNOW_SEARCH_CACHE": CACHE, "HERMES_HOME": str(home.path)}
    home.environment |= place
    # Each turn is a new process, which on a busy machine may take long to load the models.
    home.configure({"plugins": {"snow-search": {"timeout_seconds": 120}}})
    if subprocess.call([home.python, *_COMMAND, "setup"], env=os.environ | place):
        sys.exit("The models could not be set up.")
    while True:
        meaning = json.loads(home.run(*_COMMAND, "status", "--json").stdout)["meaning"]
        if meaning["state"] != "building":
            break
        time.sleep(1)
    if meaning["state"] != "ready":
        sys.exit(meaning.get("reason", "Search by meaning is not set up."))
