"""The commands that work on records."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from hermes_search_core import ArgumentError, data_dir

from .. import export, store
from ..names import PLUGIN_ID
from ..record import dates
from ..record.conversations import conversation_of
from ..record.shapes import RECORD_ID, Record
from ..record.wording import counts_of, to_check
from . import terminal
from .terminal import counted, say

_BY_EXTENSION = {".csv": "csv", ".bib": "bibtex", ".json": "json"}
_NOTHING_YET = "No turn has been recorded yet."


def _list(options: Namespace) -> None:
    summaries = store.recent(options.limit, options.session)
    if options.json:
        terminal.write_document(export.as_json(summaries))
    elif not summaries:
        say(_NOTHING_YET if options.session is None else "That conversation has no record.")
    else:
        for summary in summaries:
            terminal.print_summary(summary)


def _show(options: Namespace) -> None:
    record_id, session_id = _target(options)
    if session_id is None:
        latest = [record_id] if record_id else [summary["id"] for summary in store.recent(1)]
        if not latest:
            raise ArgumentError(_NOTHING_YET)
        (record,) = _records(latest[0], None)
        if options.json:
            terminal.write_document(export.as_json(record))
        else:
            terminal.print_summary(record)
            terminal.print_sources(record, record["failed"])
        return
    whole = conversation_of(session_id, _records(None, session_id))
    if options.json:
        terminal.write_document(export.as_json(whole))
    else:
        counts = f"{counted(len(whole['records']), 'turn')}, {counts_of(whole)}"
        terminal.print_heading(f"Conversation {session_id}", counts, to_check(whole))
        terminal.print_sources(whole)


def _search(options: Namespace) -> None:
    hits, _, phrase = store.find(" ".join(options.words), options.limit)
    if options.json:
        terminal.write_document(export.as_json(hits))
    elif hits:
        terminal.print_hits(hits)
    else:
        say(f"No source matches, with “{phrase}” as the date." if phrase else "No source matches.")


def _export(options: Namespace) -> None:
    record_id, session_id = _target(options)
    records = _records(record_id, session_id)
    others = store.records(records[0]["session_id"]) if record_id else []
    path = None if options.output in (None, "-") else Path(options.output).expanduser()
    name = options.format or _BY_EXTENSION.get(path.suffix.lower() if path else "", "markdown")
    document = export.document(name, records, others, options.cited)
    if path is None:
        terminal.write_document(document.text)
    else:
        # Without the byte order mark, Excel reads a CSV file in the system's code page.
        path.write_bytes(document.text.encode("utf-8-sig" if name == "csv" else "utf-8"))
        say(f"Wrote {counted(document.turns, 'turn')} to {path}")


def _forget(options: Namespace) -> None:
    record_id, session_id = _target(options)
    if options.orphans:
        count = store.forget_orphans()
    elif options.before is not None:
        count = store.forget_before(dates.parse_moment(options.before))
    else:
        count = (
            store.forget_record(record_id) if record_id else store.forget_session(session_id or "")
        )
        if not count:
            raise _unknown(record_id, session_id)
    say(f"Forgot {counted(count, 'turn')}.")


def _mask(_options: Namespace) -> None:
    count = store.mask_all()
    say(f"Masked the secrets in {counted(count, 'turn')}." if count else "No secret was found.")
    aside = [data_dir(PLUGIN_ID) / name for name in store.set_aside()]
    for path in aside + store.damaged_files():
        say(f"{path} is damaged, and cannot be masked. Delete it if it may hold a secret.")
    if count:
        say("Your chats, exports and backups are unchanged. Replace any key that is still in use.")


def warn_of_set_aside() -> None:
    if store.set_aside():
        advice = "`search-sources doctor` says more."
        terminal.warn(f"A corrupt database was set aside, so records are missing. {advice}")


def _target(options: Namespace) -> tuple[str | None, str | None]:
    """The record or the conversation that was named."""
    if options.target is None:
        return None, options.session
    name = options.target.strip()
    return (name.lower(), None) if RECORD_ID.fullmatch(name.lower()) else (None, name)


def _records(record_id: str | None, session_id: str | None) -> list[Record]:
    records = [*filter(None, [store.get(record_id)])] if record_id else store.records(session_id)
    if not records and (record_id or session_id is not None):
        raise _unknown(record_id, session_id)
    return records


def _unknown(record_id: str | None, session_id: str | None) -> ArgumentError:
    what = f"record {record_id}" if record_id else f"record or conversation {session_id!r}"
    return ArgumentError(f"There is no {what}. `search-sources list` shows the ids.")


COMMANDS: dict[str, Callable[[Namespace], None]] = {
    "list": _list,
    "show": _show,
    "search": _search,
    "export": _export,
    "forget": _forget,
    "mask": _mask,
}
