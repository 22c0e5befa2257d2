"""Play a few turns in a real Hermes, or ask the sample history a question."""

import argparse
import re
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from . import control, meaning, sample, script
from .display import begin, console, show
from .harness import Home, Model, Services

RECALL_QUESTION = "That bug we discussed last Wednesday, how did we fix it?"
WORK_QUESTIONS = ("Give me that ffmpeg command again", "Where does the nightly backup go?")
X_QUESTION = "What are people on X saying about Lantern 2.0?"
WEB_QUESTION = "How big should a database connection pool be?"
ROUTES = "/api/plugins/search-sources"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("question", nargs="*", default=[], help="ask this of the sample history")
    choice.add_argument(
        "--panel", action="store_true", help="open the panes in Hermes's web dashboard"
    )
    choice.add_argument(
        "--memory", action="store_true", help="show import, recall before a turn, and forget"
    )
    choice.add_argument(
        "--meaning", action="store_true", help="search by meaning; downloads 1 GB of models once"
    )
    parser.add_argument(
        "--stand-in", action="store_true", help="with --panel: a stand-in for Desktop (needs Node)"
    )
    options = parser.parse_args()
    if options.stand_in and not options.panel:
        parser.error("--stand-in goes with --panel")
    question = " ".join(options.question).strip()
    if options.question and not question:
        parser.error("the question is empty")
    console.print(
        f"\nReal: Hermes {version('hermes-agent')}, its stores and the three plugins, in a "
        "temporary home.\nScripted, on this machine: the model, the web and the X "
        "gateway. The history, pages and posts are invented.",
        style="dim",
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, Services() as services:
        services.pages, services.x_response = sample.PAGES, sample.X_RESPONSE
        home = Home(Path(folder), services)
        sample.fill(home)
        if options.panel:
            from .panel import serve_dashboard, serve_panel

            if options.stand_in:
                serve_panel(home.path, WEB_QUESTION, desktop_turn(home, services))
            else:
                serve_dashboard(home, services)
            return
        if options.memory:
            control.tour(home, services)
            return
        if options.meaning:
            meaning.prepare(home)
            for kind, asked in meaning.QUESTIONS.items():
                cli_turn(home, services, f"snow-search, {kind}", script.recall, asked)
            return
        cli_turn(home, services, "snow-search", script.recall, question or RECALL_QUESTION)
        if not question:
            for asked in WORK_QUESTIONS:
                cli_turn(home, services, "snow-search", script.recall, asked)
            cli_turn(home, services, "grok-x-search", script.search_x, X_QUESTION)
            desktop_turn(home, services)


def cli_turn(home: Home, services: Services, plugin: str, model: Model, question: str) -> None:
    services.model = model
    begin(f"{plugin}, in Hermes's CLI", question)
    reply = home.ask(question)
    services.raise_faults()
    show("Hermes", reply)
    if not services.prompts[-1].result.get("success"):
        sys.exit(f"{plugin} did not answer.")


def desktop_turn(home: Home, services: Services) -> str:
    services.model = script.search_web
    begin("search-sources, in a Desktop turn", WEB_QUESTION)
    home.hermes("search-sources", "setup")
    with home.serve() as backend, backend.desktop() as desktop:
        backend.http.post(f"{ROUTES}/ping", json={"instance": "demo"}).raise_for_status()
        reply = desktop.ask(WEB_QUESTION)
        services.raise_faults()
        show("Hermes", reply)
        directive = re.search(r'^::search-sources\{id="([^"]+)".*\}\Z', reply, re.MULTILINE)
        if directive is None:
            sys.exit("The reply does not end in a directive.")
        shown = desktop.request("command.dispatch", session_id=desktop.session_id, name="sources")
    show("/sources", shown["output"])
    return reply


if __name__ == "__main__":
    # A console that cannot show Chinese must not end the tour.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    main()
