"""Messages and conversations as documents."""

from collections.abc import Sequence

from ..types import Document
from .values import Call, Message, Session
from .writes import written_by

MESSAGES, SESSIONS = "deep_messages", "sessions"

_DIGEST_LINE_CHARS = 200
_KINDS = {"command": "command", "write": "file", "read": "file", "page": "page", "other": "tool"}


def as_said(message: Message, session: Session) -> Document:
    return Document(
        message.id,
        message.text,
        MESSAGES,
        message.timestamp,
        session.id,
        message.role,
        title=session.title,
        is_routine=session.kind == "cron",
        platform=session.owner.platform,
    )


def message_document(message: Message, session: Session) -> Document:
    """The whole row. One with several calls is described by the first."""
    document = as_said(message, session)
    if message.role == "tool":
        fields = {"tool": message.tool, "failed": message.has_failed}
        return document._replace(kind="error" if message.has_failed else "output", fields=fields)
    return (
        as_call(document, message.calls[0])._replace(text=message.text)
        if message.calls
        else document
    )


def as_call(document: Document, call: Call, has_failed: bool | None = None) -> Document:
    fields: dict[str, object] = {"tool": call.tool}
    if call.action in ("write", "read"):
        fields |= {"path": call.subject, "wrote": call.action == "write"}
    elif call.action == "page" and call.subject.startswith("http"):
        fields["url"] = call.subject.split()[0]
    elif path := written_by(call):
        fields |= {"path": path, "wrote": True}
    if has_failed is not None:
        fields["failed"] = has_failed
    text = (call.action == "command" and call.subject) or call.text
    return document._replace(text=text, kind=_KINDS[call.action], fields=fields)


def conversation_document(
    session: Session, text: str, last_active: float, **fields: int
) -> Document:
    return Document(
        session.id,
        text,
        SESSIONS,
        last_active,
        session.id,
        fields={"title": session.title, "last_active": last_active, **fields},
        title=session.title,
        is_routine=session.kind == "cron",
        platform=session.owner.platform,
    )


def digest_document(
    session: Session, chosen: Sequence[Message], last_active: float, message_count: int
) -> Document:
    if not chosen:
        return conversation_document(
            session, session.title, last_active, message_count=message_count
        )
    lines = [f"{m.role}: {' '.join(m.text[: _DIGEST_LINE_CHARS * 2].split())}" for m in chosen]
    text = "\n".join(line[:_DIGEST_LINE_CHARS] for line in lines)
    fields = {"message_count": message_count, "message_id": chosen[0].id}
    return conversation_document(session, text, last_active, **fields)._replace(kind="digest")
