"""Print records. Nothing from a page is read as markup or sent as a control character."""

import sys
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from hermes_search_core import printable

from ..record import dates, wording
from ..record.shapes import Conversation, Hit, Link, Record, Source, Summary

_TURNS_SHOWN = 3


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


def print_heading(name: str, counts: str, to_check: str) -> None:
    say((name, "bold"), f"  ({counts})", (f"  {to_check}" if to_check else "", "yellow"))


def print_summary(summary: Summary) -> None:
    print_heading(summary["label"], wording.counts_of(summary), wording.to_check(summary))
    if summary["question"]:
        say(f"   Asked: {summary['question']}")
    _print_origin(summary["created"], summary["id"], summary["session_id"])


def print_sources(whole: Record | Conversation, failed: Sequence[str] = ()) -> None:
    links = wording.links_by_url(whole)
    for number, source in enumerate(whole["sources"], 1):
        say()
        _print_source(number, source, links.get(source["url"]))
    if whole["total"] > len(whole["sources"]):
        say(f"\nNot kept: {counted(whole['total'] - len(whole['sources']), 'more page')}.")
    for heading, addresses in wording.other_addresses(whole, failed).items():
        say((f"\n{heading}", "bold"))
        for url, state, link in addresses:
            colour = "yellow" if link and link["attention"] else "dim"
            say(f"   {url}", (f"  {state}" if state else "", colour))
            _print_remarks(link)


def print_hits(hits: Sequence[Hit]) -> None:
    for number, hit in enumerate(hits, 1):
        if number > 1:
            say()
        _print_source(number, hit)
        for turn in hit["turns"][:_TURNS_SHOWN]:
            _print_origin(turn["created"], turn["record_id"], turn["session_id"])
        if hit["turn_count"] > _TURNS_SHOWN:
            say((f"   and {counted(hit['turn_count'] - _TURNS_SHOWN, 'more turn')}", "dim"))


def _print_source(number: int, source: Source, link: Link | None = None) -> None:
    colour = "yellow" if link and link["attention"] else "green" if source["cited"] else "dim"
    marks = (f"  {wording.describe(source, link)}", colour)
    say(f"{number}. ", (source["title"], "bold"), marks)
    say("   ", (source["url"], "cyan"))
    if source["snippet"] and not (link and any(claim["shown"] for claim in link["claims"])):
        say(f"   {source['snippet']}")
    _print_remarks(link)


def _print_remarks(link: Link | None) -> None:
    for name, text, needs_attention, url in wording.remarks_on(link):
        colour = "yellow" if needs_attention else ""
        say("     ", (name, f"dim link {url}" if url else colour or "dim"), ": ", (text, colour))


def _print_origin(created: int, record_id: str, session_id: str) -> None:
    say((f"   {dates.minute(created)}  {record_id}  conversation {session_id}", "dim"))
