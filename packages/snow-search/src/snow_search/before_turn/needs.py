"""Which parts of a message may need something from the history."""

import re
from typing import NamedTuple

from hermes_search_core import Term, parse_query

_LONGEST = 600
_READ_AT_EACH_END = 2_000
_MOST_SEARCHES = 3
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？\n])")
# These point to the past, and are not themselves in what they point to.
_AS_BEFORE = re.compile(
    r"\b(?:(?:as |per )?usual|(?:like|as|from) (?:last time|before|always)|the same as"
    r"|wie (?:immer|üblich)|üblichen?|(?:comme )?d['’]habitude|habituel(?:le)?"
    r"|(?:como|de) si?empre|как обычно)\b|老规矩|照旧|常用的|平时的|いつもの|평소",
    re.IGNORECASE,
)
_SHARED = re.compile(
    r"\b(?:we|our|again|before|earlier|previous(?:ly)?|last time|remember|did (?:i|you)"
    r"|(?:what|who|where|when|which)(?:['’]s| is| are| was| were) my"
    r"|wir|unsere?[mnrs]?|nous|notre|nos|nuestr[oa]s?|noss[oa]s?|мы|наш\w*)\b"
    r"|我们|咱们|上次|之前|以前|前回|지난번",
    re.IGNORECASE,
)
# Assent, and the steps that any task has. Whatever holds these words is about something else.
_EVERYDAY = frozenset(
    term.keys
    for term in parse_query(
        "thanks thank yes yeah yep no nope ok okay sure please sorry hello hi hey bye morning "
        "day lot night great fine nice cool perfect awesome right wrong correct sounds looks "
        "seems works worked never mind ahead continue proceed carry wait "
        "stop start done finish next step "
        "first second last try retry redo undo run test check fix change update add remove show "
        "explain write commit push help error problem still now today short long detail "
        "谢谢 好的 继续 可以 没问题 你好 再试 danke bitte weiter merci gracias obrigado спасибо",
        keep_stop_words=True,
    ).terms
)


class Need(NamedTuple):
    text: str
    refers_back: bool
    """It speaks of something as already known, as "the usual port" and "our plumber" do."""


def needs_in(message: str) -> list[Need]:
    """The message, unless it is long, and then each sentence of it that refers back."""
    ends = dict.fromkeys((message[:_READ_AT_EACH_END], message[-_READ_AT_EACH_END:]))
    sentences = (each.strip() for end in ends for each in _SENTENCE_END.split(end))
    parts = dict.fromkeys([message.strip(), *filter(_refers_back, sentences)])
    needs = (
        Need(_AS_BEFORE.sub(" ", part), _refers_back(part))
        for part in parts
        if len(part) <= _LONGEST
    )
    telling = [need for need in needs if any(map(is_telling, parse_query(need.text).terms))]
    return telling[:_MOST_SEARCHES]


def is_telling(term: Term) -> bool:
    return not (
        term.is_vague or term.keys in _EVERYDAY or (term.text.isdigit() and len(term.text) < 3)
    )


def _refers_back(text: str) -> bool:
    return bool(_AS_BEFORE.search(text) or _SHARED.search(text))
