"""A language's words: the `stop-words` package's list, corrected by `vocabulary.toml`."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..folding import fold


class Vocabulary(NamedTuple):
    """`vocabulary.toml` says what each part is for."""

    stop_words: frozenset[str]
    unaccented_stop_words: frozenset[str]
    content: frozenset[str]
    capitalised: frozenset[str]
    stemmer: str
    endings: tuple[str, ...]
    paradigms: tuple[tuple[str, ...], ...]
    particles: tuple[str, ...]
    verb_starts: tuple[str, ...]

    def is_stop_word(self, typed: str) -> bool:
        """People leave accents out, but do not add them: té is tea, and te is "you"."""
        lower = typed.lower()
        if lower in self.content:
            return False
        if lower.isascii() or lower > "\u0400":
            return fold(lower) in self.unaccented_stop_words
        return lower in self.stop_words


@cache
def _tables() -> dict[str, dict[str, Any]]:
    import tomllib

    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def vocabulary(code: str) -> Vocabulary:
    from stop_words import get_stop_words  # type: ignore[import-untyped]

    table = _tables()[code]

    def words(name: str) -> tuple[str, ...]:
        return tuple(table.get(name, "").split())

    content = frozenset(words("content"))
    stop_words = frozenset([*get_stop_words(code), *words("function"), *words("asking")]) - content
    return Vocabulary(
        stop_words=stop_words,
        unaccented_stop_words=frozenset(map(fold, stop_words)),
        content=content,
        capitalised=frozenset(words("capitalised")),
        stemmer=table.get("stemmer", ""),
        endings=words("endings"),
        paradigms=tuple(tuple(row.split()) for row in table.get("paradigms", ())),
        particles=tuple(sorted(words("particles"), key=len, reverse=True)),
        verb_starts=words("verb_starts"),
    )
