"""Take the period and the framing out of a question, and keep what they meant."""

import math
import re
from collections.abc import Iterable
from datetime import datetime
from typing import Literal, TypeVar

from hermes_search_core import PeriodPhrase, find_periods, fold, fold_in_place

from ..types import Intent, Period, Question, Role
from . import chinese, english, names
from .frames import Signal
from .resuming import strike_small_talk
from .sentence import HIDDEN, WORD, Sentence
from .wordings import wordings

Order = Literal["oldest", "newest"]
_Choice = TypeVar("_Choice", Role, Order)

_ROLES: tuple[Role, Role] = ("user", "assistant")
_ORDERS: tuple[Order, Order] = ("oldest", "newest")


def understand(query: str, now: datetime, *, bounded: bool = False) -> Question:
    """Read `query` as asked at `now`. `bounded` says that arguments give it a period."""
    sentence = Sentence(query)
    phrases = _take_phrases(sentence, now)
    period, period_words = _period(sentence, [phrase for phrase in phrases if not phrase.is_ahead])
    ahead = " ".join(sentence.typed(p.first, p.last) for p in phrases if p.is_ahead)
    if not phrases and sentence.text.isascii() and " " not in sentence.text:
        return Question("search", sentence.text)
    is_dated = bounded or period is not None
    is_open = is_dated and any(lang.OPEN.search(sentence.rest) for lang in (english, chinese))
    is_question = _take_framing(sentence)
    signals = sentence.signals
    if is_dated:
        _strike_any_work(sentence)
    elif "activity" in signals:
        signals.setdefault("resume", signals["activity"])
    role = _only(signals, _ROLES)
    order = _only(signals, _ORDERS)
    if order is None and "origin" in signals:
        order = "oldest"
    if "resume" in signals:
        strike_small_talk(sentence, signals["resume"])
        order = "newest"
    if ahead and _asks_only_for_plans(sentence):
        # No chat lies ahead. What is asked for is the latest one that spoke of that time.
        return Question("search", ahead, "", role, order or "newest", period, period_words)
    sentence.hints += filter(None, [ahead])
    intent = _intent(sentence, is_dated=is_dated, is_question=is_question)
    if intent == "search" and (is_question or sentence.languages):
        _take_outcome(sentence)
    topic = sentence.topic() if intent == "search" else ""
    if intent == "search" and not WORD.search(topic):
        return Question("search", sentence.text)  # the framing was all there is to look for
    if intent == "rules":
        named = [word for word in WORD.findall(sentence.rest) if word in english.RULES]
        topic = " ".join(named + chinese.RULES.findall(sentence.rest)) or "rules"
        sentence.hints.append(english.RULE_HINTS if query.isascii() else chinese.RULE_HINTS)
        role = None
    return Question(
        intent,
        topic,
        " ".join(dict.fromkeys(sentence.hints)),
        role,
        order,
        period,
        period_words,
        sentence.possible_name
        or (_ordinal_name(sentence, signals[order]) if order and order in signals else ""),
        is_open,
        is_sentence=is_question or query.rstrip().endswith(("?", "？")),
        is_count="count" in signals,
    )


def _ordinal_name(sentence: Sentence, order_at: int) -> str:
    for language in (english, chinese):
        found = language.ORDINAL_NAME.match(sentence.lower, order_at)
        if found and sentence.rest.startswith(found["noun"], found.start("noun")):
            return "" if found["noun"] in english.FILLER else sentence.typed(*found.span())
    return ""


def _only(signals: dict[Signal, int], opposites: tuple[_Choice, _Choice]) -> _Choice | None:
    """A question that asks for both of two opposites restricts nothing."""
    said = [choice for choice in opposites if choice in signals]
    return said[0] if len(said) == 1 else None


def _take_phrases(sentence: Sentence, now: datetime) -> list[PeriodPhrase]:
    """Those that name a time. A date that is still to come stays, to be searched for as text."""
    phrases = [
        phrase
        for phrase in find_periods(sentence.lower, now, sentence.languages)
        if not (phrase.is_ahead and phrase.date_words) and not names.is_name(sentence, phrase)
    ]
    if any(phrase.is_due for phrase in phrases) and not _looks_back(sentence, phrases[0]):
        # In late December, "flight on January 5" is about a plan, and not a chat of last winter.
        phrases = [p for p in phrases if not p.is_due or p.last - p.first == len(sentence.lower)]
    for phrase in phrases:
        sentence.strike(phrase.first, phrase.last)
        sentence.possible_name = sentence.possible_name or names.possible_name(sentence, phrase)
    return phrases


def _looks_back(sentence: Sentence, phrase: PeriodPhrase) -> bool:
    text = sentence.lower
    if phrase.translated_from:  # its tense is not read, but a plan would have a topic
        return _is_vague(sentence, text[: phrase.first] + text[phrase.last :])
    if text.endswith(f"about {phrase.date_words}", 0, phrase.last):  # the date is the topic
        return False
    return bool(english.PAST.search(text) or chinese.PAST.search(text))


def _period(sentence: Sentence, phrases: list[PeriodPhrase]) -> tuple[Period | None, str]:
    # In "last week, as mentioned on May 3", only the date says when the chat was.
    chosen = [phrase for phrase in phrases if phrase.date_words] or phrases
    if not chosen:
        return None, ""
    sentence.hints += [phrase.date_words for phrase in chosen if phrase.date_words]
    starts = [phrase.period.start for phrase in chosen if phrase.period.start > -math.inf]
    ends = [phrase.period.end for phrase in chosen if phrase.period.end < math.inf]
    period = Period(min(starts, default=-math.inf), max(ends, default=math.inf))
    if period.start >= period.end:
        chosen, period = chosen[:1], chosen[0].period
    return period, ", ".join(sentence.typed(p.first, p.last).strip() for p in chosen)


def _take_framing(sentence: Sentence) -> bool:
    """Returns whether the text is a whole question or request, as against keywords."""
    text = sentence.rest
    for code in sentence.languages:
        sentence.apply(wordings(code).frames, fold_in_place(text))
    languages = (english,) if text.isascii() or "ja" in sentence.languages else (english, chinese)
    asks_when = any(language.ASKS_WHEN.search(text) for language in languages)
    for language in languages:
        sentence.apply(language.FRAMES, text, origin=asks_when)
    is_question = sentence.rest != text or any(lang.QUESTION.search(text) for lang in languages)
    for language in languages:
        if language.ASKS_WHERE.search(text):
            sentence.apply(language.PLACE_FRAMES, text)
        if is_question:
            sentence.apply(language.QUESTION_FRAMES, text)
        if "count" in sentence.signals:
            sentence.apply(language.COUNT_FRAMES, text)
        if "origin" in sentence.signals:
            sentence.apply(language.ORIGIN_FRAMES, text)
    return is_question


def _take_outcome(sentence: Sentence) -> None:
    """Make "fix" a hint in "how did we fix that bug?", but not in "how did we fix it?"."""
    before = sentence.rest
    sentence.apply(english.OUTCOME_FRAMES + chinese.OUTCOME_FRAMES, before)
    for code in sentence.languages:
        sentence.apply(wordings(code).outcome_frames, fold_in_place(before))
    if sentence.rest is not before and _is_vague(sentence, sentence.rest):
        sentence.rest = before


def _strike_any_work(sentence: Sentence) -> None:
    """In "what did we look at yesterday?", the verb is not the topic."""
    rest = sentence.rest
    found = english.WHAT_WAS_DONE.search(rest) or chinese.WHAT_WAS_DONE.search(rest)
    if found and _is_vague(sentence, rest[: found.start()]):
        sentence.strike(*found.span())


def _is_vague(sentence: Sentence, text: str, also: Iterable[str] = ()) -> bool:
    """Whether this part of the sentence names no topic."""
    if sentence.languages and HIDDEN not in text:
        vague = english.VAGUE.union(also, *(wordings(code).vague for code in sentence.languages))
        return vague.issuperset(fold(word.text) for word in sentence.content_words(text))
    return english.VAGUE.issuperset(WORD.findall(_without(chinese.VAGUE, text)))


def _asks_only_for_plans(sentence: Sentence) -> bool:
    rest = WORD.sub(lambda word: "" if word[0] in english.PLANNING else word[0], sentence.rest)
    planning = (word for code in sentence.languages for word in wordings(code).planning)
    return _is_vague(sentence, _without(chinese.PLANNING, rest), also=planning)


def _intent(sentence: Sentence, *, is_dated: bool, is_question: bool) -> Intent:
    rest, signals = sentence.rest, sentence.signals
    if "resume" in signals and sentence.languages:
        return "resume" if _is_vague(sentence, rest) else "search"
    if "resume" in signals:
        left = WORD.findall(_without(chinese.VAGUE, _without(chinese.DEVICES, rest)))
        return "search" if set(left) - english.VAGUE - english.DEVICES else "resume"
    if english.ABOUT_ME.search(sentence.lower) or chinese.ABOUT_ME.search(sentence.lower):
        return "profile"
    if "profile" in signals and not is_dated and _is_vague(sentence, rest):
        return "profile"
    # "work history" and "house rules" are keywords, but "our recent work" is a request.
    if not (
        is_question
        or rest != sentence.lower
        or english.REQUEST.search(rest)
        or (not rest.isascii() and len(chinese.VAGUE.findall(rest)) > 2)
    ):
        return "search"
    if _is_vague(sentence, rest):
        return _intent_without_topic(sentence, is_dated=is_dated)
    is_ordered = not signals.keys().isdisjoint(_ORDERS)  # "first principles"
    return "rules" if not (is_dated or is_ordered) and _asks_for_rules(rest) else "search"


def _asks_for_rules(text: str) -> bool:
    text = english.RULES_IN_OTHER_WORDS.sub("rules", text)
    if english.RULES.isdisjoint(WORD.findall(text)) and not chinese.RULES.search(text):
        return False
    left = WORD.findall(_without(chinese.AROUND_RULES, _without(chinese.RULES, text)))
    return not set(left) - english.RULES - english.AROUND_RULES


def _intent_without_topic(sentence: Sentence, *, is_dated: bool) -> Intent:
    text = sentence.lower
    if english.VAGUE_AS_TOPIC.search(text) or chinese.VAGUE_AS_TOPIC.search(text):
        return "search"
    if is_dated:
        return "overview"
    if "newest" in sentence.signals:
        return "resume"
    if sentence.languages:  # "de quoi a-t-on parlé", but not one word, such as 기억
        is_request = len(text.split()) > 2 or text.endswith(("?", "？"))
        return "overview" if is_request else "search"
    is_chinese_request = not text.isascii() and WORD.search(sentence.rest)  # not a bare greeting
    is_about_us = sentence.signals or is_chinese_request or english.ABOUT_US.search(text)
    return "overview" if is_about_us else "search"


def _without(chinese_words: re.Pattern[str], text: str) -> str:
    return text if text.isascii() else chinese_words.sub(" ", text)
