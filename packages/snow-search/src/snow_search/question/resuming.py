"""Tell the topic from the small talk around "where were we?"."""

import re

from . import chinese, english
from .sentence import HIDDEN, WORD, Sentence

_CLAUSE = re.compile(r"[^,.;:!?，。；：！？、—]+")
_MOST_WORDS = 6
_POINTS_AT_A_THING = re.compile(r" ?(?:(?:so|and|now|ok|okay) )?(?:the|my|our|that|this) ")
_MAY_HAVE_A_VERB = re.compile(r"\w(?:ed|s) (?:a|an|the|my|me|to|out)\b")  # the dog needed a walk
_CHATTER = frozenset(
    """
    i we you it he she they am is are was were be been has have had do did will got went came fell
    ran lost broke woke rang took left up
    sorry apologies thanks ah aha alright anyhow anyway anyways argh awesome boss
    bro buddy cool dude excellent fine finally friend good great ha haha hm hmm lol man mate next
    nice no oh oof oops perfect phew right sure ugh uh um wait whew wow yay yeah yep yes yo back
    again busy late nevermind never moving enough
    """.split()  # noqa: SIM905
)
"""A clause with any of these is no topic."""
_PAUSES = frozenset(
    """
    afternoon break coffee day delay dinner evening interruption long lunch morning night
    """.split()  # noqa: SIM905
)
"""Nor is "coffee break", though "the coffee grinder" is."""


def strike_small_talk(sentence: Sentence, request_at: int) -> None:
    """In "I'm on the train now, where were we?", the train is not the topic."""
    for clause in _CLAUSE.finditer(sentence.lower):
        first, last = clause.span()
        if lead := english.ABOUT.match(clause[0]) or chinese.ABOUT.match(clause[0]):
            sentence.strike(first, first + lead.end())
        elif first <= request_at < last:
            _strike_around_request(sentence, first, request_at, last)
        elif HIDDEN not in clause[0]:
            _strike_unless_a_topic(sentence, first, last)


def _strike_around_request(sentence: Sentence, first: int, request_at: int, last: int) -> None:
    if any(
        language.SMALL_TALK_BEFORE.search(sentence.lower, first, request_at)
        for language in (english, chinese)
    ):
        sentence.strike(first, request_at)
    if after := english.SMALL_TALK_AFTER.search(sentence.rest, request_at, last):
        sentence.strike(after.start(), last)


def _strike_unless_a_topic(sentence: Sentence, first: int, last: int) -> None:
    """ "The tax return" is a topic. Without its article, only the history can tell."""
    clause = sentence.rest[first:last]
    if _is_noun_phrase(clause):
        if _POINTS_AT_A_THING.match(clause) and not _MAY_HAVE_A_VERB.search(clause):
            return
        typed = sentence.typed(first, last)
        words = [word.text for word in sentence.content_words(typed)]
        if words and all(word in typed for word in words) and not sentence.possible_name:
            start, end = typed.index(words[0]), typed.rindex(words[-1]) + len(words[-1])
            sentence.possible_name = typed[start:end]
    sentence.strike(first, last)


def _is_noun_phrase(clause: str) -> bool:
    words = WORD.findall(clause)
    return (
        0 < len(words) <= _MOST_WORDS
        and _CHATTER.isdisjoint(words)
        and not set(words) <= english.VAGUE | english.DEVICES | _PAUSES
        and not (words[-1].endswith("ed") and not words[-1].endswith("eed"))
        and not chinese.SMALL_TALK.search(clause.strip())
    )
