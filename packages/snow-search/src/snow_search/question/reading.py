"""Take the period and the framing out of a question, and keep what they meant."""

import math
import re
from collections.abc import Iterable
from datetime import datetime
from typing import Literal, TypeVar

from ..types import Intent, Period, Question, Role
from . import chinese, english
from .frames import Frame, Signal
from .periods import find_phrases
from .shorthand import spell_out

Order = Literal["oldest", "newest"]
_Choice = TypeVar("_Choice", Role, Order)

_ROLES: tuple[Role, Role] = ("user", "assistant")
_ORDERS: tuple[Order, Order] = ("oldest", "newest")
_QUOTED = re.compile(
    r'"[^"]+"|“[^“”]+”|`[^`]+`|「[^「」]+」|《[^《》]+》|(?<!\w)\'\w[^\']*\'(?!\w)'
    r"|(?<= say |said )(?:please|hello|hi|hey|ok|okay|good morning|thank you)\b"
)
_CLAUSE = re.compile(r"[^,.;:!?，。；：！？—]+")
_WORD = re.compile(r"[^\W_]+|[^\x00-\x7f\u2000-\u206f\u3000-\u303f\uff00-\uff65]")
_HIDDEN = "\u2588"  # stands in for quoted text, where nothing is framing


class _Sentence:
    """A question from which stretches are struck out. Positions never move."""

    def __init__(self, text: str) -> None:
        self.text = text
        lower = text.lower()
        if len(lower) != len(text):  # İ grows when lowered
            lower = "".join(letter.lower()[0] for letter in text)
        lower = _QUOTED.sub(lambda quote: _HIDDEN * len(quote[0]), lower.replace("’", "'"))
        self._typed, self.lower = spell_out(text, lower)
        self.rest = self.lower
        self.signals: dict[Signal, int] = {}
        self.hints: list[str] = []

    def typed(self, first: int, last: int) -> str:
        return "".join(self._typed[first:last])

    def strike(self, first: int, last: int) -> None:
        self.rest = self.rest[:first] + " " * (last - first) + self.rest[last:]

    def apply(self, frames: Iterable[Frame], text: str, *, origin: bool = False) -> None:
        for frame in frames:
            if (frame.signal == "origin" and not origin) or not any(
                map(text.__contains__, frame.cue)
            ):
                continue
            for found in frame.pattern.finditer(text):
                hint = found.groupdict().get("hint")
                if hint and self.rest[found.start("hint")] != " ":
                    self.hints.append(hint)
                if frame.hints:
                    self.hints.append(frame.hints)
                if frame.signal:
                    self.signals.setdefault(frame.signal, found.start())
                self.strike(*found.span())

    def topic(self) -> str:
        if self.rest is self.lower and self._typed is self.text:
            return self.text
        kept = re.finditer("[^ ]+", self.rest)
        return " ".join(self.typed(*word.span()) for word in kept)


def understand(query: str, now: datetime, *, bounded: bool = False) -> Question:
    """Read `query` as asked at `now`. `bounded` says that arguments give it a period."""
    sentence = _Sentence(" ".join(query.split()))
    period, period_words = _take_period(sentence, now)
    if period is None and sentence.text.isascii() and " " not in sentence.text:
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
        _strike_small_talk(sentence, signals["resume"])
        order = "newest"
    intent = _intent(sentence, is_dated=is_dated, is_question=is_question)
    if intent == "search" and is_question:
        _take_outcome(sentence)
    topic = sentence.topic() if intent == "search" else ""
    if intent == "search" and not _WORD.search(topic):
        return Question("search", sentence.text)  # the framing was all there is to look for
    if intent == "rules":
        named = [word for word in _WORD.findall(sentence.rest) if word in english.RULES]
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
        _possible_name(sentence, signals[order]) if order and order in signals else "",
        is_open,
    )


def _possible_name(sentence: _Sentence, order_at: int) -> str:
    for language in (english, chinese):
        found = language.ORDINAL_NAME.match(sentence.lower, order_at)
        if found and sentence.rest.startswith(found["noun"], found.start("noun")):
            return "" if found["noun"] in english.FILLER else sentence.typed(*found.span())
    return ""


def _only(signals: dict[Signal, int], opposites: tuple[_Choice, _Choice]) -> _Choice | None:
    """A question that asks for both of two opposites restricts nothing."""
    said = [choice for choice in opposites if choice in signals]
    return said[0] if len(said) == 1 else None


def _take_period(sentence: _Sentence, now: datetime) -> tuple[Period | None, str]:
    phrases = find_phrases(sentence.lower, now)
    if any(phrase.is_due for phrase in phrases) and not (
        english.PAST.search(sentence.lower) or chinese.PAST.search(sentence.lower)
    ):
        # In late December, "flight on January 5" is about a plan, and not a chat of last winter.
        phrases = [p for p in phrases if not p.is_due or p.last - p.first == len(sentence.lower)]
    for phrase in phrases:
        sentence.strike(phrase.first, phrase.last)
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


def _take_framing(sentence: _Sentence) -> bool:
    """Returns whether the text is a whole question or request, as against keywords."""
    text = sentence.rest
    languages = (english,) if text.isascii() else (english, chinese)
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


def _take_outcome(sentence: _Sentence) -> None:
    """Make "fix" a hint in "how did we fix that bug?", but not in "how did we fix it?"."""
    before = sentence.rest
    sentence.apply(english.OUTCOME_FRAMES + chinese.OUTCOME_FRAMES, before)
    if sentence.rest is not before and _is_vague(sentence.rest):
        sentence.rest = before


def _strike_any_work(sentence: _Sentence) -> None:
    """In "what did we look at yesterday?", the verb is not the topic."""
    rest = sentence.rest
    found = english.WHAT_WAS_DONE.search(rest) or chinese.WHAT_WAS_DONE.search(rest)
    if found and _is_vague(rest[: found.start()]):
        sentence.strike(*found.span())


def _is_vague(text: str) -> bool:
    return english.VAGUE.issuperset(_WORD.findall(_without(chinese.VAGUE, text)))


def _strike_small_talk(sentence: _Sentence, request_at: int) -> None:
    """In "I'm on the train now, where were we?", the train is not the topic."""
    for clause in _CLAUSE.finditer(sentence.lower):
        first, last = clause.span()
        if lead := english.ABOUT.match(clause[0]) or chinese.ABOUT.match(clause[0]):
            sentence.strike(first, first + lead.end())
            continue
        if not first <= request_at < last:
            sentence.strike(first, last)
            continue
        if any(
            language.SMALL_TALK_BEFORE.search(sentence.lower, first, request_at)
            for language in (english, chinese)
        ):
            sentence.strike(first, request_at)
        if after := english.SMALL_TALK_AFTER.search(sentence.rest, request_at, last):
            sentence.strike(after.start(), last)


def _intent(sentence: _Sentence, *, is_dated: bool, is_question: bool) -> Intent:
    rest, signals = sentence.rest, sentence.signals
    if "resume" in signals:
        left = _WORD.findall(_without(chinese.VAGUE, _without(chinese.DEVICES, rest)))
        return "search" if set(left) - english.VAGUE - english.DEVICES else "resume"
    if english.ABOUT_ME.search(sentence.lower) or chinese.ABOUT_ME.search(sentence.lower):
        return "profile"
    # "work history" and "house rules" are keywords, but "our recent work" is a request.
    if not (
        is_question
        or rest != sentence.lower
        or english.REQUEST.search(rest)
        or (not rest.isascii() and len(chinese.VAGUE.findall(rest)) > 2)
    ):
        return "search"
    if _is_vague(rest):
        return _intent_without_topic(sentence, is_dated=is_dated)
    is_ordered = not signals.keys().isdisjoint(_ORDERS)  # "first principles"
    return "rules" if not (is_dated or is_ordered) and _asks_for_rules(rest) else "search"


def _asks_for_rules(text: str) -> bool:
    text = english.RULES_IN_OTHER_WORDS.sub("rules", text)
    if english.RULES.isdisjoint(_WORD.findall(text)) and not chinese.RULES.search(text):
        return False
    left = _WORD.findall(_without(chinese.AROUND_RULES, _without(chinese.RULES, text)))
    return not set(left) - english.RULES - english.AROUND_RULES


def _intent_without_topic(sentence: _Sentence, *, is_dated: bool) -> Intent:
    text = sentence.lower
    if english.VAGUE_AS_TOPIC.search(text) or chinese.VAGUE_AS_TOPIC.search(text):
        return "search"
    if is_dated:
        return "overview"
    if "newest" in sentence.signals:
        return "resume"
    is_chinese_request = not text.isascii() and _WORD.search(sentence.rest)  # not a bare greeting
    is_about_us = sentence.signals or is_chinese_request or english.ABOUT_US.search(text)
    return "overview" if is_about_us else "search"


def _without(chinese_words: re.Pattern[str], text: str) -> str:
    return text if text.isascii() else chinese_words.sub(" ", text)
