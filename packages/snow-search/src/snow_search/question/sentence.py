"""A question, and what has been taken out of it so far."""

import re
import unicodedata
from collections.abc import Iterable

from hermes_search_core import Query, Term, parse_query

from .frames import Frame, Signal
from .shorthand import spell_out

_QUOTED = re.compile(
    r'"[^"]+"|“[^“”]+”|`[^`]+`|「[^「」]+」|《[^《》]+》|(?<!\w)\'\w[^\']*\'(?!\w)'
    r"|(?<= say |said )(?:please|hello|hi|hey|ok|okay|good morning|thank you)\b"
)
WORD = re.compile(r"[^\W_]+|[^\x00-\x7f\u2000-\u206f\u3000-\u303f\uff00-\uff65]")
HIDDEN = "\u2588"  # stands in for quoted text, where nothing is framing


class Sentence:
    """A question from which stretches are struck out. Positions never move."""

    def __init__(self, text: str) -> None:
        self.text = text = unicodedata.normalize("NFC", " ".join(text.split()))
        self.languages = Query.languages_of(text)
        """Other than English and Chinese."""
        lower = text.lower()
        if len(lower) != len(text):  # İ grows when lowered
            lower = "".join(letter.lower()[0] for letter in text)
        lower = _QUOTED.sub(lambda quote: HIDDEN * len(quote[0]), lower.replace("’", "'"))
        # German's "im" is not short for "I'm".
        is_english = {"de", "fr", "es", "pt"}.isdisjoint(self.languages)
        self._typed, self.lower = spell_out(text, lower) if is_english else (text, lower)
        self.rest = self.lower
        self.signals: dict[Signal, int] = {}
        self.hints: list[str] = []
        self.possible_name = ""
        """Words that were not taken for the topic, but are if something stored has them."""

    def typed(self, first: int, last: int) -> str:
        return "".join(self._typed[first:last])

    def typed_from(self, first: int) -> str:
        return self.typed(first, len(self.lower))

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

    def content_words(self, text: str) -> tuple[Term, ...]:
        """Of a part of the sentence, read in the language of the whole."""
        return parse_query(text, within=self.text).words
