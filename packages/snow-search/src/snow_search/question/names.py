"""Tell a name that looks like a period from a period: USA Today, the email from April."""

import re

from hermes_search_core import PeriodPhrase, fold

from . import english
from .sentence import Sentence

_WORD = re.compile(r"[^\W\d_]+")
_WORD_BEFORE = re.compile(r"([^\W\d_]+) $")
_WORD_AFTER = re.compile(r" (?:(?:in|of) (?=[A-Z]))?([^\W\d_]+)")
_ORDINARY = re.compile(  # English writes these small, as it does not a month or a weekday
    "Today|Tonight|Tomorrow|Yesterday|Morning|Afternoon|Evening|Night|Day|Week|Weekend|Month|Year"
    "|Spring|Summer|Autumn|Fall|Winter"
)
_A_WORK = re.compile("song|album|film|movie|book|novel|show|episode|podcast|called|named|titled")
_A_SENTENCE = re.compile(r"\b(?:what|did|we|i)\b")

_FIRST_NAME = re.compile(r"(?P<lead>from|since|before|after|until) (?:jan|april|may|june|august)")
_SENT = "e-?mail|mail|message|text|call|letter|note|reply|voicemail|dm|gift|present|card|invite"
_ONE_THING_SENT = re.compile(rf"\b(?:{_SENT}|hear|heard|back) $")
_ACTS = re.compile(" (?:said|told|asked|wrote|sent|left|called|joined|emailed|replied|quit)\\b")

_BY_AN_ARTIST = re.compile(" by (?:the )?[A-Z]")
_USED_AS_A_DATE = re.compile(
    r"(?:\b(?:in|of|for|since|until|till|by|before|after|during|last|this|next|early|late|mid)"
    r"|\d(?:st|nd|rd|th)?)[ -]$"
)

_SMALL_MONTHS = ("fr", "es", "pt", "ru")
_ONLY_BEFORE_A_DATE = ("en ", "em ", "в ")


def is_name(sentence: Sentence, phrase: PeriodPhrase) -> bool:
    typed = sentence.typed(phrase.first, phrase.last)
    if phrase.translated_from:
        return phrase.translated_from in _SMALL_MONTHS and _is_capitalised_month(phrase, typed)
    return _is_person(sentence, phrase) or _is_title(sentence, phrase, typed)


def possible_name(sentence: Sentence, phrase: PeriodPhrase) -> str:
    """What is a name only if something stored says so: "emails from April", "in March Madness"."""
    if sentence.lower[phrase.first : phrase.last] == "today":  # usa today
        before = _WORD_BEFORE.search(sentence.lower, 0, phrase.first)
        if before and before[1] not in english.VAGUE:
            return sentence.typed(before.start(), phrase.last)
    if not phrase.date_words.isalpha() or phrase.translated_from:
        return ""
    month = sentence.typed(phrase.last - len(phrase.date_words), phrase.last)
    following = _WORD_AFTER.match(sentence.typed_from(phrase.last))
    if following and _is_proper(following[1]):
        return month + following[0]
    found = _FIRST_NAME.fullmatch(sentence.lower, phrase.first, phrase.last)
    has_topic = not english.VAGUE.issuperset(_WORD.findall(sentence.rest))
    return month if found and found["lead"] == "from" and has_topic else ""


def is_used_as_name(name: str, text: str) -> bool:
    """Whether a stored text bears out a possible name. "Due in April" and "usa today" do not."""
    name, folded = fold(name), fold(text)
    if name.endswith(" today"):
        return re.search(rf"(?i:{re.escape(name.removesuffix('today'))})Today", text) is not None
    if not _FIRST_NAME.fullmatch(f"from {name}"):
        return name in folded
    uses = re.finditer(rf"\b{name}\b(?! \d)", folded)
    return any(not _USED_AS_A_DATE.search(folded[: use.start()][-12:]) for use in uses)


def _is_capitalised_month(phrase: PeriodPhrase, typed: str) -> bool:
    """Rio de Janeiro, el regalo de Julio."""
    is_date = typed.lower().startswith(_ONLY_BEFORE_A_DATE) or any(map(str.isdigit, typed))
    is_capitalised = any(word.istitle() for word in _WORD.findall(typed)[1:])
    return bool(phrase.date_words) and is_capitalised and not is_date


def _is_person(sentence: Sentence, phrase: PeriodPhrase) -> bool:
    found = _FIRST_NAME.fullmatch(sentence.lower, phrase.first, phrase.last)
    if not found:
        return False
    if found["lead"] == "from":
        return bool(_ONE_THING_SENT.search(sentence.lower, 0, phrase.first))
    return bool(_ACTS.match(sentence.lower, phrase.last))


def _is_title(sentence: Sentence, phrase: PeriodPhrase, typed: str) -> bool:
    """A capital where English has none, and beside it another, or a word such as "song"."""
    if _ORDINARY.fullmatch(typed) and _BY_AN_ARTIST.match(sentence.typed_from(phrase.last)):
        return True
    if not _ORDINARY.search(typed, int(phrase.first == 0)):
        return False
    if sentence.text.istitle() and _A_SENTENCE.search(sentence.lower):
        return False  # Every Word Has One
    before = _WORD_BEFORE.search(sentence.typed(0, phrase.first)) if typed[0].isupper() else None
    after = _WORD_AFTER.match(sentence.typed_from(phrase.last))
    if before and sentence.lower[: phrase.first].strip() in english.VAGUE:
        before = None  # Summarize Today
    if sentence.typed(0, phrase.first).rstrip().endswith((".", "!", "?")):
        return False
    beside = [found[1] for found in (before, after) if found]
    return any(_is_proper(word) or _A_WORK.fullmatch(word) for word in beside)


def _is_proper(word: str) -> bool:
    return word[0].isupper() and word.lower() not in english.FILLER
