"""The values that every layer shares: what is asked, what can be recalled, and what was found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from hermes_search_core import Access, Caller, Query, Term
from hermes_search_core import Period as Period

from .settings import Settings

Order = Literal["relevance", "newest", "oldest"]
Intent = Literal["search", "overview", "resume", "rules", "profile"]
Role = Literal["user", "assistant"]
Ref = int | str

SPOKEN = frozenset({"user", "assistant"})
HIGH, MEDIUM = 0.7, 0.5
NOTHING: Mapping[str, Any] = MappingProxyType({})


ALWAYS = Period()


class Document(NamedTuple):
    """One thing that can be recalled, from any store."""

    ref: Ref
    """What `read` takes. For a message, its id."""
    text: str
    store: str = ""
    """The `source` of its hits. A small store fills this in."""
    time: float | None = None
    thread: str = ""
    """The conversation that it belongs to."""
    role: str = ""
    """Who said it."""
    fields: Mapping[str, object] = NOTHING
    """Further values for its hit to show."""
    title: str = ""
    """Its conversation's."""
    keywords: str = ""
    """Searched like the text, but not shown."""
    body: str = ""
    """Searched too, but a match here alone is weak."""
    weight: float = 1.0
    kind: str = ""
    """For the agent's work: `command`, `file`, `page`, `tool`, `output` or `error`. For a
    conversation that is summed up in a few lines: `digest`."""
    is_routine: bool = False
    """A scheduled run wrote it."""
    hidden_on: frozenset[str] = frozenset()
    """Platforms whose callers do not get it."""
    platform: str = ""
    """Where its conversation took place."""

    @property
    def is_work(self) -> bool:
        return bool(self.role and self.kind)


class Hit(NamedTuple):
    """A document with its evidence."""

    document: Document
    score: float = 1.0
    """How much of the question it matches, from 0 to 1. Hits are not sorted by this alone."""
    full: bool = True
    """It holds every content word."""
    strength: float = 1.0
    """What orders it among the hits of its own source."""
    signals: Mapping[str, float] = NOTHING
    """Each signal's part in `strength`."""
    held: Sequence[Term] = ()
    """The terms that it holds, in the question's order."""
    share: float = 1.0
    """How much of the question those are."""
    exactness: float = 1.0
    """The share of the quoted phrases and punctuated forms that it holds as typed."""
    is_verbatim: bool = False
    """It holds every word in the question's own spelling."""
    is_in_body: bool = False
    is_asked_for: bool = False
    """The question names its store or its sort of work, as "which rules have I set?" does."""
    context: Sequence[Document] = ()
    repeats: int = 1
    """How many like it were found, of which it is the best."""
    later: Ref | None = None
    """A later statement on its subject."""
    closeness: float | None = None
    """Of its vector to the question's: 0 for a typical unrelated text, 1 for a typical answer."""
    focus: str = ""
    """The passage that is closest in meaning, if words do not show where to look."""
    by_meaning: bool = False
    """Words alone would not have found it."""

    @property
    def text(self) -> str:
        """Whole. Each surface cuts it to the room that it has."""
        return self.document.text

    @property
    def confidence(self) -> Literal["high", "medium", "low"]:
        score = round(self.score, 2)
        return "high" if score >= HIGH else "medium" if score >= MEDIUM else "low"


class Question(NamedTuple):
    intent: Intent
    """`overview` wants a period's conversations, `resume` the end of the latest one, `rules`
    the standing instructions, and `profile` all that is written down about the user."""
    topic: str
    hints: str = ""
    """Words that may help to find the answer, but that it need not hold."""
    role: Role | None = None
    order: Literal["oldest", "newest"] | None = None
    period: Period | None = None
    period_words: str = ""
    possible_name: str = ""
    """Words read as an order, a period or small talk that may be a name: "first run wizard"."""
    is_open: bool = False
    """It asks what was done in a period, whose conversations answer it if its words do not."""
    is_sentence: bool = False
    """It is a whole question or request, and not keywords."""
    is_count: bool = False

    @property
    def has_topic(self) -> bool:
        return self.intent not in ("overview", "resume")


class Wants(NamedTuple):
    """What a question's wording says of the answer that it is after."""

    kind: str = ""
    """`command`, `file`, `page` or `error`."""
    is_change: bool = False
    """It asks where a file was written to, and not where it was read."""
    is_about_now: bool = False


class Listing(NamedTuple):
    """Work that is wanted whatever its words."""

    sort: str
    """A call's action, or `error` for the failed results of any."""
    has_failed: bool


class Profile(NamedTuple):
    """The Hermes home that is searched."""

    home: str
    config: Mapping[str, Any]
    settings: Settings


class Viewer(NamedTuple):
    """Who is asking, and in which home."""

    profile: Profile
    access: Access = Access()
    session_id: str = ""
    """The asking conversation. Its current turn is never found."""
    patience: float = 2.0
    """How many seconds they wait for a store that is being read."""
    unwidened: Access | None = None
    """Their access without `scope: all`."""

    @property
    def rights(self) -> Access:
        """For forgetting and for imported chats, which `scope: all` does not hand to guests."""
        return self.unwidened or self.access

    def may_see(self, session_id: str, owner: Caller) -> bool:
        return session_id == self.session_id or self.access.may_see(owner)

    def is_alone_in(self, owner: Caller) -> bool:
        """Whether all that the agent did in a conversation of this owner, it did for the viewer."""
        # The key of a member's own session goes on after the group's id.
        is_shared = owner.thread_id or owner.session_key.endswith(f":{owner.chat_id}")
        is_own_seat = owner.user_id == self.access.caller.user_id and owner.chat_type != "dm"
        return self.access.is_direct or (is_own_seat and not is_shared)


@dataclass(frozen=True, slots=True)
class Request:
    """One search, as every store and signal gets it."""

    viewer: Viewer
    question: Question
    query: Query
    bounds: Period = ALWAYS
    """Nothing outside is listed or counted. Outside the question's period, hits rank lower."""
    named_roles: frozenset[str] | None = None
    sort: Order | None = None
    named_limit: int | None = None
    deep: bool = True
    """False searches chats by their titles and first questions alone."""
    thread: str = ""
    """Only this conversation."""
    kinds: frozenset[str] = frozenset()
    """Only these: `said`, `command`, `file` or `page`."""
    platforms: frozenset[str] = frozenset()
    wants: Wants = field(default_factory=Wants)
    asked: str = ""
    """The question as it was typed, for the models. Empty to search by words alone."""
    text: str = ""
    """The question as it was typed."""

    @property
    def is_for_chats_only(self) -> bool:
        return bool(self.thread or self.kinds or self.platforms)

    @property
    def is_concise(self) -> bool:
        return self.viewer.profile.settings.concise_results

    @property
    def roles(self) -> frozenset[str]:
        """Whose messages are counted."""
        role = self.question.role
        return self.named_roles or (frozenset([role]) if role else SPOKEN)

    @property
    def order(self) -> Order:
        """A time order applies to the full matches. Partial ones follow, best first."""
        return self.sort or self.question.order or "relevance"

    @property
    def limit(self) -> int:
        """For each source."""
        return self.named_limit or 10

    @property
    def counted(self) -> Period:
        """Only what lies inside is counted."""
        return self.bounds.within(self.question.period) if self.question.period else self.bounds

    @property
    def asks_who_said(self) -> bool:
        """A "did I say" asks about chats. What is written down only stands in for them."""
        return self.question.role is not None and self.named_roles is None


class Extent(NamedTuple):
    """How much history there is. `messages` counts stored rows, of any role."""

    sessions: int = 0
    messages: int = 0
    first: float | None = None
    last: float | None = None
    fts: bool = False


class Frequencies(NamedTuple):
    """How many messages there are, and how many of them hold each term."""

    population: int
    holders: Mapping[Term, int]


@dataclass(slots=True)
class Found:
    """A store's answer to a request, or its status."""

    hits: Sequence[Hit] = ()
    counts: dict[str, int] = field(default_factory=dict)
    """By section, how many documents match in full. In a status, how many there are."""
    available: dict[str, bool] = field(default_factory=dict)
    gaps: list[str] = field(default_factory=list)
    """Warnings that each name something which was not searched."""
    has_failed: bool = False
    is_loading: bool = False
    text_bytes: int = 0
    """What the store holds in memory."""
    extent: Extent | None = None
    engine: str = ""
    absent: frozenset[Term] | None = None
    """The content words that it does not hold. None if it was not looked into."""
    near: Sequence[Term] = ()
    """Spellings that were searched for in place of words that nothing holds."""
    frequencies: Frequencies | None = None
    """What the hits' strengths were worked out from."""
    details: Mapping[str, object] = field(default_factory=dict)
    """Further parts of a status."""


class Reading(NamedTuple):
    """What to read on from, and how."""

    ref: Ref
    """A document's, or a conversation's id."""
    length: int = 20
    roles: frozenset[str] = frozenset()
    reveal: bool = False
    backwards: bool = False
    by_call: bool = False
    """A message's words and each of its tool calls are documents of their own, under one ref."""


class Passage(NamedTuple):
    """Consecutive documents of one thread."""

    documents: Sequence[Document]
    next_ref: Ref | None = None
    """Where to read on from, if more follows."""


class Hidden(NamedTuple):
    """A message or a conversation that is forgotten."""

    ref: Ref
    session_id: str
    forgotten_at: float = 0.0
    time: float | None = None
    """None if it is no longer stored."""
    role: str = ""
    text: str = ""
    """The message or the title, masked. Only `Recall.forget` gives this and what follows."""
    kept_in: Sequence[str] = ()
    """The stored conversations that still hold it."""
    hides_title: bool = False
    request_id: int | None = None
    """The message that asked for this, if it repeated the text and was hidden too."""


@dataclass(slots=True)
class Answer:
    """What a search or a reading gave, before it is shaped for a model, a terminal or a chat."""

    query: str
    request: Request
    zone: tzinfo | None
    hits: list[Hit] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    """For each section of a store that answered, how many documents match in full."""
    available: dict[str, bool] = field(default_factory=dict)
    nouns: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """By section, what one of its documents is called, and several."""
    terms: Query | None = None
    """What to mark in a hit."""
    extent: Extent = field(default_factory=Extent)
    engine: str = "none"
    near_spellings: Mapping[str, str] = field(default_factory=dict)
    absent_words: Sequence[str] = ()
    """The content words that occur nowhere that the caller can see."""
    frequencies: Frequencies | None = None
    """Of the terms, in the chats."""
    gaps: list[str] = field(default_factory=list)
    notices: Sequence[str] = ()
    """Warnings about the settings and the models, which take no word match from a result."""
    meaning: Literal["", "used", "unavailable"] = ""
    """Empty if search by meaning was off, or not needed."""
    message: str = ""
    next_ref: Ref | None = None

    @property
    def question(self) -> Question:
        return self.request.question

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys([*self.gaps, *self.notices]))

    @property
    def period(self) -> Period | None:
        """The period that `counts` are for."""
        return None if self.request.counted == ALWAYS else self.request.counted
