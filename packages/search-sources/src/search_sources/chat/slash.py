"""The `/sources` command."""

from urllib.parse import quote

from hermes_search_core import StoreError, command_caller, inert_text

from .. import store
from ..record import dates
from ..record.chats import LOCAL, chat_of
from ..record.shapes import Record, marks_of
from ..record.text import plain

_SHOWN = 20
_MAX_TITLE = 120


def last_sources() -> str:
    caller = command_caller()
    chat = chat_of(caller) if caller else ""
    if not chat:
        return "Hermes did not say which chat this is, so no sources can be shown here."
    try:
        record = store.latest_in(chat)
    except StoreError as error:
        return error.message
    if record is None:
        return "No turn here has searched or fetched a page yet."
    return "\n".join(_lines(record, is_local=chat == LOCAL))


def _lines(record: Record, is_local: bool) -> list[str]:
    pages = "1 page" if record["total"] == 1 else f"{record['total']:,} pages"
    when = dates.minute(record["created"])
    lines = [f"Sources for “{_inert(record['label'])}” ({when}): {pages}, {record['cited']} cited"]
    if is_local:
        lines.append(f"Conversation {_inert(record['session_id'])}, record {record['id']}")
    lines.append("")
    for number, source in enumerate(record["sources"][:_SHOWN], 1):
        lines.append(f"{number}. {_inert(source['title'])} ({marks_of(source)})")
        lines.append(f"   {_address(source['url'])}")
    if record["total"] > _SHOWN:
        rest = f": hermes search-sources show {record['id']}" if is_local else "."
        lines.append(f"And {record['total'] - _SHOWN:,} more{rest}")
    if record["unretrieved"]:
        lines += ["", "Linked in the reply, but not checked:"]
        lines += [f"- {_address(url)}" for url in record["unretrieved"][:_SHOWN]]
    return lines


def _inert(text: str) -> str:
    return inert_text(plain(text, _MAX_TITLE))


def _address(url: str) -> str:
    return quote(url, "/:?#@!$&'()+,;=%").replace("MEDIA:", "MEDIA%3A")
