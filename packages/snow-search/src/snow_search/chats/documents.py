"""Messages and conversations as documents."""

from collections.abc import Sequence

from ..types import Document
from .values import Message, Session

MESSAGES, SESSIONS = "deep_messages", "sessions"

_DIGEST_LINE_CHARS = 200


def message_document(message: Message, session: Session) -> Document:
    return Document(
        message.id,
        message.text,
        MESSAGES,
        message.timestamp,
        session.id,
        message.role,
        title=session.title,
        is_routine=session.kind == "cron",
    )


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
