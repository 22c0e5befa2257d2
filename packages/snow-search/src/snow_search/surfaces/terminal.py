"""Show answers in a terminal. Stored text is only ever shown as text, never as markup."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from hermes_search_core import Query, passage, printable, term_spans

from ..types import Answer, Hit
from . import wording
from .chart import bars
from .fitting import excerpt
from .reading import in_reading

_PASSAGE_CHARS = 320
_DIGEST_CHARS = 800
_HITS_WITH_CONTEXT = 3
_BAR_CELLS = 40
_MATCH_STYLE = "bold black on yellow"
_CONFIDENCE_STYLES = {"high": "green", "medium": "yellow", "low": "red"}


def show_answer(console: Console, answer: Answer, timestamps: Sequence[float]) -> None:
    console.print(Text(printable(wording.summary(answer)), "bold"))
    is_ending = answer.question.intent == "resume"
    hits = sorted(answer.hits, key=lambda hit: hit.document.time or 0) if is_ending else answer.hits
    for rank, hit in enumerate(hits):
        _show_heading(console, hit, answer)
        for line in wording.address(hit):
            _show_indented(console, _highlighted(line, answer.terms))
        has_lines = hit.document.kind in ("digest", "command")
        text = excerpt(hit, answer.terms, _PASSAGE_CHARS if answer.terms else _DIGEST_CHARS)
        _show_indented(console, _highlighted(text if has_lines else _one_line(text), answer.terms))
        if hit.is_in_body:
            inside = _one_line(passage(hit.document.body, answer.terms, _PASSAGE_CHARS))
            _show_indented(console, _highlighted(inside, answer.terms))
        if rank < _HITS_WITH_CONTEXT:
            _show_context(console, hit)
    _show_chart(console, answer, timestamps)
    for word, spelling in answer.near_spellings.items():
        console.print(Text(printable(f"\nNothing has {word}, so {spelling} was searched for.")))
    _show_warnings(console, answer.warnings)


def show_reading(console: Console, answer: Answer) -> None:
    for hit in answer.hits:
        _show_heading(console, hit, answer)
        is_first = hit is answer.hits[0]
        _show_indented(console, Text(printable(text := in_reading(hit, is_first=is_first).text)))
        if len(text) < len(hit.text):
            _show_indented(console, Text(f"All of it: snow-search read {hit.document.ref}", "dim"))
    if answer.next_ref is not None:
        console.print(Text(f"\nMore: snow-search read {answer.next_ref}", "dim"))
    _show_warnings(console, answer.warnings)


def show_status(
    console: Console, report: Mapping[str, Any], nouns: Mapping[str, tuple[str, str]]
) -> None:
    table = Table.grid(padding=(0, 2))
    for name, value in wording.status_rows(report, nouns):
        table.add_row(Text(name, "bold"), Text(printable(value)))
    console.print(table)
    _show_warnings(console, report["warnings"])


def _show_heading(console: Console, hit: Hit, answer: Answer) -> None:
    heading = Text("\n").append(printable(wording.origin(hit, answer)), "cyan")
    if hit.document.title:
        heading.append(f"  {_one_line(printable(hit.document.title))}", "italic")
    if answer.terms:
        level = hit.confidence
        heading.append(f"  {level}", _CONFIDENCE_STYLES[level])
        heading.append(", by meaning" * hit.by_meaning, "dim")
    console.print(heading)


def _show_context(console: Console, hit: Hit) -> None:
    for message in hit.context:
        side = "before" if int(message.ref) < int(hit.document.ref) else "after"
        words = _one_line(printable(message.text[:_PASSAGE_CHARS]))
        line = Text(f"{side}, {message.kind or message.role}: {words}", "dim")
        line.truncate(console.width - 4, overflow="crop")
        _show_indented(console, line, 4)


def _show_chart(console: Console, answer: Answer, timestamps: Sequence[float]) -> None:
    unit, counts = bars(timestamps, answer.zone)
    if not counts:
        return
    console.print(Text(f"\nMatching messages by {unit}", "bold"))
    most = max(count for _, count in counts)
    cell = "#" if console.options.ascii_only else "█"
    for label, count in counts:
        cells = -(-count * _BAR_CELLS // most)  # rounded up, so that one match shows
        console.print(Text.assemble(f"  {label} ", (cell * cells, "cyan"), f" {count:,}"))


def _show_warnings(console: Console, warnings: Sequence[str]) -> None:
    for warning in warnings:
        console.print(Text(f"Warning: {printable(warning)}", "yellow"))


def _show_indented(console: Console, text: Text, indent: int = 2) -> None:
    console.print(Padding(text, (0, 0, 0, indent), expand=False))


def _highlighted(text: str, terms: Query | None) -> Text:
    shown = Text(printable(text))
    for first, last in term_spans(shown.plain, terms) if terms else ():
        shown.stylize(_MATCH_STYLE, first, last)
    return shown


def _one_line(text: str) -> str:
    return " ".join(text.split())
