"""`snow-search doctor`: say whether everything can be searched, and what to do if not."""

from argparse import Namespace
from collections.abc import Iterator, Mapping
from typing import Any

from hermes_search_core import Check, SearchError, plugin_checks, report_checks

from ... import __version__
from ...names import BOTH_ENABLED, PLUGIN_ID
from ...recall import Recall
from ...settings import Settings, current_settings
from ..pane.installing import files_are_current

# Searching works without these, so none is ever a problem.
_BUILT_IN_BACKGROUND = {
    "index": "Searches use Hermes's own, slower tables.",
    "meaning": "Searches go by words alone.",
}


def run(options: Namespace, recall: Recall) -> int | None:
    if options.words != ["doctor"] or options.session:
        return None
    return report_checks(_checks(recall), as_json=options.json)


def _checks(recall: Recall) -> Iterator[Check]:
    yield from plugin_checks(PLUGIN_ID, __version__)
    try:
        report = _status(recall)
    except SearchError as error:
        yield Check("stores", "problem", error.message)
        return
    counts = (
        f"{report['counts'][name]:,} {nouns[report['counts'][name] != 1]}"
        for name, nouns in recall.nouns.items()
    )
    yield Check("stores", "ok", f"Searchable: {', '.join(counts)}.")
    failures = report.get("failures", [])
    for warning in report["warnings"]:
        if warning in failures:
            yield Check("stores", "problem", warning)
        elif warning == BOTH_ENABLED:
            yield Check("plugin", "problem", warning)
        else:
            yield Check("search", "note", warning)
    for name, meanwhile in _BUILT_IN_BACKGROUND.items():
        if name in report:
            yield _progress(name, report[name], meanwhile)
    yield _guests(recall.settings)
    yield _pane()


def _status(recall: Recall) -> dict[str, Any]:
    """A status starts to embed what is new, which an endpoint may charge for. This one does not."""
    settings = recall.settings
    if settings.embedding_url is None or settings.meaning == "off":
        return recall.status()
    by_words = Recall(recall.home, settings=settings.model_copy(update={"meaning": "off"}))
    report = by_words.status()
    by_words.close(lets_work_go_on=True)
    reason = "Not checked, as embedding_url may cost money. `snow-search status` checks it."
    return report | {
        "meaning": {"state": "unchecked", "reason": reason},
        "warnings": [*report["warnings"], *current_settings().warnings],
    }


def _progress(name: str, part: Mapping[str, Any], meanwhile: str) -> Check:
    if part["state"] == "ready":
        return Check(name, "ok", "Ready.")
    if part["state"] == "building":
        return Check(name, "note", f"Being built: {part['progress']:.0%}. {meanwhile}")
    if part["state"] == "unchecked":
        return Check(name, "note", part["reason"])
    why = part.get("reason") or f"It is {part['state']}."
    return Check(name, "ok" if part["state"] == "off" else "note", f"{why} {meanwhile}")


def _guests(settings: Settings) -> Check:
    if settings.scope == "all":
        return Check("guests", "note", "scope is all, so anyone who can ask searches everything.")
    if settings.owners is None:
        advice = f"name your own accounts in plugins.{PLUGIN_ID}.owners"
        return Check("guests", "note", f"If other people talk to this Hermes, {advice}.")
    return Check("guests", "ok", "Only you and the listed owners search everything.")


def _pane() -> Check:
    are_current, advice = files_are_current(), f"Run `hermes {PLUGIN_ID} setup`."
    if are_current is None:
        return Check("pane", "note", f"Desktop and the dashboard have no Recall pane. {advice}")
    if not are_current:
        return Check("pane", "problem", f"The Recall pane's files are not this version's. {advice}")
    return Check("pane", "ok", "The Recall pane's files are in place.")
