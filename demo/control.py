"""The demo's tour of control over memory: import, recall before a turn, and forget."""

import sys

from . import sample_export, script
from .display import begin, show
from .harness import Home, Services

UNASKED = "Give staging our usual pool size"
FORGET = "Forget what you told me about Fushimi Inari"
_ATTEMPTS = 3


def tour(home: Home, services: Services) -> None:
    _import(home, services)
    _recall_unasked(home, services)
    _forget(home, services)


def _import(home: Home, services: Services) -> None:
    begin("Import a ChatGPT export")
    _command(home, "import", sample_export.write(home.folder).name)
    services.model = script.recall
    _turn(home, services, sample_export.QUESTION)


def _recall_unasked(home: Home, services: Services) -> None:
    begin("Recall before a turn, with recall_before_turn: true", UNASKED)
    home.configure({"plugins": {"snow-search": {"recall_before_turn": True}}})
    services.model = lambda _: "Done."
    for _ in range(_ATTEMPTS):
        home.ask(UNASKED)
        if (sent := services.prompts[-1].question) != UNASKED:
            show("What the model was sent", sent)
            break
        show("Nothing was added", "This machine took more than the 300 ms that a turn waits.")
    home.configure({"plugins": {"snow-search": {"recall_before_turn": False}}})


def _forget(home: Home, services: Services) -> None:
    begin("Forget, and undo")
    services.model = script.forget
    _turn(home, services, FORGET)
    if not (undo := services.prompts[-1].result.get("undo")):
        sys.exit("Nothing was forgotten.")
    _command(home, "Fushimi")
    _command(home, *undo.split()[1:])


def _turn(home: Home, services: Services, question: str) -> None:
    show("You", question)
    show("Hermes", home.ask(question))
    services.raise_faults()


def _command(home: Home, *words: str) -> None:
    show(f"$ snow-search {' '.join(words)}", home.hermes("snow-search", *words).stdout.strip())
