"""What a search found, before it is shaped for a model, a terminal or a chat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo

from hermes_search_core import Query

from .history import Conversation, Extent, Message, Request, Session, TitleHit
from .periods import Period
from .question import Question

MESSAGES = "deep_messages"
SESSIONS = "sessions"

_DIGEST_LINE_CHARS = 200


@dataclass(slots=True)
class Hit:
    source: str
    score: float
    text: str
    """Whole. Each view cuts it to the room that it has."""
    fields: Mapping[str, object] = field(default_factory=dict)
    full: bool = True
    """It holds every content word."""
    time: float | None = None
    session: Session | None = None
    message: Message | None = None
    context: Sequence[Message] = ()
    body: str = ""
    """A longer text, when the match is there and not in `text`."""
    lines: Sequence[str] = ()
    """For a digest, the parts of `text`, which shrink alike."""


@dataclass(slots=True)
class Answer:
    query: str
    question: Question
    zone: tzinfo | None
    hits: list[Hit] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    """For each store that answered, how many items match in full."""
    terms: Query | None = None
    request: Request | None = None
    """What was asked of the chat history."""
    bounds: Period | None = None
    available: dict[str, bool] = field(default_factory=dict)
    extent: Extent = field(default_factory=Extent)
    engine: str = "none"
    near_spellings: Mapping[str, str] = field(default_factory=dict)
    gaps: list[str] = field(default_factory=list)
    """Warnings that each name something which was not searched."""
    notices: Sequence[str] = ()
    skipped_messages: bool = False
    message: str = ""

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys([*self.gaps, *self.notices]))

    @property
    def period(self) -> Period | None:
        """The period that `counts` are for."""
        if self.bounds is None or self.question.period is None:
            return self.bounds or self.question.period
        starts, ends = zip(self.bounds, self.question.period, strict=True)
        start = max((start for start in starts if start is not None), default=None)
        end = min((end for end in ends if end is not None), default=None)
        # If the two do not meet, the period is empty, not backwards.
        return Period(start, end if start is None or end is None else max(start, end))


def message_hit(message: Message, session: Session, score: float = 1.0) -> Hit:
    return Hit(
        MESSAGES, score, message.text, time=message.timestamp, session=session, message=message
    )


def title_hit(found: TitleHit) -> Hit:
    text = "\n".join(filter(None, (found.session.title, found.preview)))
    fields = {"title": found.session.title, "last_active": found.last_active}
    return Hit(SESSIONS, found.score, text, fields, found.full, found.last_active, found.session)


def conversation_hit(found: Conversation, *, with_messages: bool) -> Hit:
    session, digest = found.session, found.digest if with_messages else ()
    lines = [f"{m.role}: {' '.join(m.text[: _DIGEST_LINE_CHARS * 2].split())}" for m in digest]
    lines = [line[:_DIGEST_LINE_CHARS] for line in lines]
    fields: dict[str, object] = {
        "title": session.title,
        "last_active": found.last_active,
        "message_count": found.message_count,
    }
    if digest:
        fields["message_id"] = digest[0].id
    text = "\n".join(lines) or session.title
    return Hit(SESSIONS, 1.0, text, fields, time=found.last_active, session=session, lines=lines)
