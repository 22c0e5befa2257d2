"""The sentences that the command and /recall both show to people."""

from collections.abc import Mapping
from typing import Any

from ..dates import period_words, readable
from ..importers import imported_from
from ..types import Answer, Document, Hit

_ADDRESS_CHARS = 300


def summary(answer: Answer) -> str:
    """Such as "3 messages and 1 fact with 502, error on 2026-03-14"."""
    when = f" {period_words(answer.period, answer.zone)}" if answer.period else ""
    if answer.question.intent == "resume":
        return "The end of the latest conversation" if answer.hits else "No earlier conversation"
    if answer.question.intent == "overview":
        return f"{counted(answer) or 'No conversations'}{when}"
    if answer.question.intent in ("rules", "profile") and answer.hits:
        return "What is written down"
    if answer.message and not answer.hits:
        return answer.message
    words = ", ".join(answer.terms.content_words if answer.terms else [])
    if not answer.total and any(hit.full and hit.document.role == "tool" for hit in answer.hits):
        return f"Tool output with {words}"
    line = f"{counted(answer) or 'Nothing'} with {words}{when}"
    return f"{line}. The closest:" if answer.hits and not answer.total else line


def counted(answer: Answer) -> str:
    parts = [
        f"{count:,} {answer.nouns[name][count != 1]}"
        for name, count in answer.counts.items()
        if count
    ]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def origin(hit: Hit, answer: Answer) -> str:
    """Where a hit comes from, in our own words and Hermes's."""
    document, when = hit.document, readable(hit.document.time, answer.zone)
    assistant = imported_from(document.thread)
    elsewhere = f", in {assistant}" * bool(assistant)
    if document.role:
        notes = ", ".join(_notes(hit))
        place = f"{when}, {document.role}, message {document.ref}{elsewhere}"
        return place + f" ({notes})" * bool(notes)
    noun = document.fields.get("file") or answer.nouns.get(document.store, [document.store])[0]
    start = document.fields.get("message_id")
    return f"{when}, " * bool(when) + str(noun) + f" from message {start}" * bool(start) + elsewhere


def _notes(hit: Hit) -> list[str]:
    kind, fields = hit.document.kind, hit.document.fields
    if kind == "file":
        kind = "file written" if fields.get("wrote") else "file read"
    notes = [kind, "failed" * (kind != "error" and bool(fields.get("failed")))]
    notes.append(f"{hit.repeats} times" * (hit.repeats > 1))
    notes.append(f"later: message {hit.later}" * (hit.later is not None))
    return list(filter(None, notes))


def address(hit: Hit) -> list[str]:
    """A page's title and address, which its passage does not hold."""
    document = hit.document
    is_page = document.role == "tool" and document.kind == "page"
    parts = (document.fields.get(name) for name in ("title", "url") if is_page)
    return [str(part)[:_ADDRESS_CHARS] for part in parts if part]


def sequel(hit: Hit) -> list[tuple[str, Document]]:
    """What a person wants beside a hit: a question's reply, or an error's cause and cure."""
    document = hit.document
    after = [each for each in hit.context if int(each.ref) > int(document.ref)]
    if document.kind == "error":
        calls = [each for each in hit.context if each.is_work]
        return [("Then" if each in after else "From", each) for each in calls]
    replies = [each for each in after if each.role == "assistant" and document.role == "user"]
    return [("Reply", each) for each in replies[:1]]


def status_rows(
    report: Mapping[str, Any], nouns: Mapping[str, tuple[str, str]]
) -> list[tuple[str, str]]:
    counts, seconds = report["counts"], report["startup_seconds"]
    imported = " and ".join(
        f"{count:,} {nouns[name][count != 1]}" for name, count in report.get("imported", {}).items()
    )
    return [
        *((many[0].upper() + many[1:], f"{counts[name]:,}") for name, (_, many) in nouns.items()),
        *[("Imported", f"{imported} of these")] * bool(imported),
        ("Dates", report["coverage"]["date_range"] or "none"),
        ("Index", _state(report["index"])),
        ("Meaning", _state(report["meaning"])),
        ("Start-up", "still loading" if seconds is None else f"{seconds:.2f} s"),
    ]


def _state(part: Mapping[str, Any]) -> str:
    state: str = part["state"]
    if state == "building":
        state += f", {part['progress']:.0%}"
    if part.get("size_mb"):
        state += f", {part['size_mb']} MB"
    if part.get("reason"):
        state += f": {part['reason']}"
    return state
