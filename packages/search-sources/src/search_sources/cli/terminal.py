"""Print records. Nothing from a page is read as markup or sent as a control character."""

import sys
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from hermes_search_core import printable

from ..record import dates
from ..record.shapes import Hit, Source, Summary, marks_of


def say(*parts: str | tuple[str, str]) -> None:
    """One line, from plain parts and (text, style) pairs."""
    encoding = sys.stdout.encoding or "utf-8"
    line = Text()
    for part in parts:
        text, style = (part, "") if isinstance(part, str) else part
        line.append(printable(text).encode(encoding, "replace").decode(encoding), style)
    Console(soft_wrap=True).print(line)


def warn(message: str) -> None:
    print(f"search-sources: {printable(message)}", file=sys.stderr)


def write_document(text: str) -> None:
    """In UTF-8 whatever the locale, since it is meant for a file or another program."""
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    else:
        sys.stdout.write(text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def print_summary(summary: Summary) -> None:
    counts = f"{counted(summary['total'], 'page')}, {summary['cited']} cited"
    say((summary["label"], "bold"), f"  ({counts})")
    _print_origin(summary["created"], summary["id"], summary["session_id"])


def print_sources(sources: Sequence[Source], total: int, unretrieved: Sequence[str]) -> None:
    for number, source in enumerate(sources, 1):
        say()
        _print_source(number, source)
    if total > len(sources):
        say(f"\nNot kept: {counted(total - len(sources), 'more page')}.")
    if unretrieved:
        say(("\nLinked in a reply, but not checked:", "yellow"))
        for url in unretrieved:
            say(f"   {url}")


def print_hits(hits: Sequence[Hit]) -> None:
    for number, hit in enumerate(hits, 1):
        if number > 1:
            say()
        _print_source(number, hit)
        _print_origin(hit["created"], hit["record_id"], hit["session_id"])


def _print_source(number: int, source: Source) -> None:
    marks = (f"  {marks_of(source)}", "green" if source["cited"] else "dim")
    say(f"{number}. ", (source["title"], "bold"), marks)
    say("   ", (source["url"], "cyan"))
    if source["snippet"]:
        say(f"   {source['snippet']}")


def _print_origin(created: int, record_id: str, session_id: str) -> None:
    say((f"   {dates.minute(created)}  {record_id}  conversation {session_id}", "dim"))
