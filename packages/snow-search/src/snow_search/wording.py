"""The sentences that the command and /recall both show to people."""

from collections.abc import Mapping
from typing import Any

from .answer import MESSAGES, SESSIONS, Answer, Hit
from .dates import period_words, readable

_NOUNS = {
    MESSAGES: ("message", "messages"),
    SESSIONS: ("conversation", "conversations"),
    "facts": ("fact", "facts"),
    "memory": ("memory entry", "memory entries"),
    "skills": ("skill", "skills"),
    "soul": ("SOUL.md", "SOUL.md"),
}


def summary(answer: Answer) -> str:
    """Such as "3 messages and 1 fact with 502, error on 2026-03-14"."""
    when = f" {period_words(answer.period, answer.zone)}" if answer.period else ""
    if answer.question.intent == "resume":
        return "The end of the latest conversation" if answer.hits else "No earlier conversation"
    if answer.question.intent == "overview":
        return f"{counted({SESSIONS: answer.total}) or 'No conversations'}{when}"
    if answer.question.intent in ("rules", "profile") and answer.hits:
        return "What is written down"
    if answer.message and not answer.hits:
        return answer.message
    words = ", ".join(answer.terms.content_words if answer.terms else [])
    line = f"{counted(answer.counts) or 'Nothing'} with {words}{when}"
    return f"{line}. The closest:" if answer.hits and not answer.total else line


def counted(counts: Mapping[str, int]) -> str:
    parts = [
        f"{count:,} {_NOUNS.get(name, (name, name))[count != 1]}"
        for name, count in counts.items()
        if count
    ]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def origin(hit: Hit, answer: Answer) -> str:
    """Where a hit comes from, in our own words and Hermes's."""
    if hit.message:
        return f"{readable(hit.time, answer.zone)}, {hit.message.role}, message {hit.message.id}"
    if hit.session:
        start = hit.fields.get("message_id")
        return f"{readable(hit.time, answer.zone)}, conversation" + (
            f" from message {start}" if start else ""
        )
    return str(hit.fields.get("file") or _NOUNS.get(hit.source, (hit.source,))[0])


def status_rows(report: Mapping[str, Any]) -> list[tuple[str, str]]:
    counts, index, seconds = report["counts"], report["index"], report["startup_seconds"]
    state = index["state"]
    if state == "building":
        state += f", {index['progress']:.0%}"
    if index.get("size_mb"):
        state += f", {index['size_mb']} MB"
    if index.get("reason"):
        state += f": {index['reason']}"
    return [
        ("Messages", f"{counts[MESSAGES]:,}"),
        ("Conversations", f"{counts[SESSIONS]:,}"),
        ("Dates", report["coverage"]["date_range"] or "none"),
        ("Facts", f"{counts['facts']:,}"),
        ("Memory entries", f"{counts['memory']:,}"),
        ("Skills", f"{counts['skills']:,}"),
        ("SOUL.md", "yes" if counts["soul"] else "no"),
        ("Index", state),
        ("Start-up", "still loading" if seconds is None else f"{seconds:.2f} s"),
    ]
