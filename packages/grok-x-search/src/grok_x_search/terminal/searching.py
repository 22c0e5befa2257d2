"""`grok-x-search QUESTION`: one search, with its sources listed under the answer."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

from hermes_search_core import parse_x_url

from ..arguments import Arguments, read_arguments
from ..settings import load, settings_for_call
from ..tool import search
from .output import print_json, say, warn

_OPTIONS = {
    "allowed_x_handles": "--handle",
    "excluded_x_handles": "--exclude",
    "from_date": "--from",
    "to_date": "--to",
    "query:": "the question:",
}
_MARKER = re.compile(r"\[\[[0-9]+\]\]\(\S+\)")
_DOUBTS = {
    "outside_date_range": "outside the dates asked for",
    "future_id": "invented: its id lies in the future",
}


def filters(options: Namespace) -> dict[str, object]:
    given = {
        "allowed_x_handles": _handles(options.handle),
        "excluded_x_handles": _handles(options.exclude),
        "from_date": options.from_date,
        "to_date": options.to_date,
        "enable_image_understanding": options.images,
        "enable_video_understanding": options.videos,
    }
    return {name: value for name, value in given.items() if value}


def with_option_names(message: str) -> str:
    for argument, option in _OPTIONS.items():
        message = message.replace(argument, option)
    return message


def search_x(question: str, options: Namespace) -> int:
    settings = settings_for_call()
    for warning in load().warnings:
        warn(warning)
    arguments = read_arguments({"query": question, **filters(options)}, settings.max_handles)
    with _progress(arguments):
        outcome = search(arguments, settings.model_copy(update={"report_cost": True}))
    result = json.loads(outcome.result)
    if options.json:
        print_json(outcome.result)
    elif result["success"]:
        _show(result)
        say(f"\n{outcome.seconds:.0f} s, {outcome.usage.summary}", "dim")
    else:
        warn(with_option_names(result["error"]))
        if outcome.usage.fields:
            warn(f"The call was billed: {outcome.usage.summary}.")
    return 0 if result["success"] else 1


def _handles(given: list[str] | None) -> list[str]:
    # An empty value stays, to be refused: `--handle "$UNSET"` must not search everyone.
    return [name for each in given or () for name in re.findall(r"[^\s,，]+", each) or [""]]


@contextmanager
def _progress(arguments: Arguments) -> Iterator[None]:
    errors = Console(stderr=True)
    bounds = (("from", arguments.from_date), ("to", arguments.to_date))
    line = " ".join(["Searching X", *(f"{word} {day}" for word, day in bounds if day)])
    if errors.is_terminal:
        with Progress(
            SpinnerColumn("line"), line, TimeElapsedColumn(), console=errors, transient=True
        ) as progress:
            progress.add_task("")
            yield
    else:
        errors.out(f"{line}...", highlight=False)
        yield


def _show(result: dict[str, Any]) -> None:
    citations: list[dict[str, Any]] = result["citations"]
    say(_with_numbers(result))
    if citations:
        say("\nSources", "bold")
    for number, citation in enumerate(citations, 1):
        author = citation.get("author")
        facts = [author and f"@{author}", citation.get("posted_at", "")[:10], citation["title"]]
        facts += [doubt for flag, doubt in _DOUBTS.items() if citation.get(flag)]
        say("  ".join(filter(None, [f"[{number}] {citation['url']}", *map(_one_line, facts)])))
    if not citations:
        say("\nNo post is cited, so this answer is unsourced.", "yellow")
    if result["unverified_links"]:
        say("\nNo citation backs these links, so they may be invented:", "yellow")
        say("\n".join(result["unverified_links"]))
    if result.get("truncated"):
        say("\nThe answer was too long, and is cut.", "yellow")


def _with_numbers(result: dict[str, Any]) -> str:
    """The answer, with each backed marker replaced by its number in the list of sources."""
    numbers = {_page(each["url"]): number for number, each in enumerate(result["citations"], 1)}
    answer: str = result["answer"]
    spans = {
        (each["start_index"], each["end_index"]): numbers.get(_page(each["url"]))
        for each in result["inline_citations"]
        if each["start_index"] is not None
    }
    for (start, end), number in sorted(spans.items(), reverse=True):
        if number and _MARKER.fullmatch(answer, start, end):
            answer = f"{answer[:start]}[{number}]{answer[end:]}"
    return answer


def _page(url: str) -> str:
    link = parse_x_url(url)
    return link.post_id if link and link.post_id else url


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())
