"""List the keys that a word's other forms are stored under.

Every Latin word is stored under its English stem, since one word does not tell its language. So
the forms are spelled out here, and each is given the key that it would get in a text.
"""

from collections.abc import Iterator
from functools import lru_cache

from ..folding import fold
from ..stems import MAX_KEY_LENGTH, stem, stem_in
from .vocabulary import Vocabulary, vocabulary

_SHORTEST_ROOT = 3
_SHORTEST_COMPOUND_START = 4
_UMLAUTS_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ARABIC_ARTICLES = ("وبال", "وال", "بال", "فال", "كال", "ولل", "لل", "ال")
_ARABIC_PREFIXES = ("", "و", "ب", "ل", "ف", *_ARABIC_ARTICLES)
_ARABIC_LAST_LETTERS = {"ة": "ه", "ه": "ة", "ى": "ي", "ي": "ى"}


@lru_cache(maxsize=256)
def variant_keys(typed: str, code: str) -> tuple[str, ...]:
    """The keys other than the word's own."""
    folded = fold(typed)
    if not (folded.isalpha() and _SHORTEST_ROOT <= len(folded) <= MAX_KEY_LENGTH):
        return ()
    if code == "ar":
        forms = set(_arabic_forms(folded))
    else:
        word, words = typed.lower(), vocabulary(code)
        forms = {word, *_with_the_same_stem(word, words), *_in_the_same_paradigm(folded, words)}
        if code == "de":
            forms |= {form.translate(_UMLAUTS_SPELLED_OUT) for form in forms}
        # A function word would match every text: "Ware" must not find "war".
        forms = set(map(fold, forms)) - words.unaccented_stop_words
    return tuple(sorted(set(map(stem, forms)) - {stem(folded)}))


def compound_start(typed: str) -> str:
    """What a German compound that starts with the word begins with: Miete, Mietvertrag."""
    root = fold(stem_in("german", typed.lower()))
    return root if root.isalpha() and _SHORTEST_COMPOUND_START <= len(root) <= 32 else ""


def _with_the_same_stem(word: str, words: Vocabulary) -> Iterator[str]:
    if not words.stemmer or len(shared := stem_in(words.stemmer, word)) < _SHORTEST_ROOT:
        return
    roots = {shared, *(word[:end] for end in range(len(shared), len(word) + 1))}
    for root in roots:
        for form in (root, *(root + ending for ending in words.endings)):
            if stem_in(words.stemmer, form) == shared:
                yield form


def _in_the_same_paradigm(folded: str, words: Vocabulary) -> Iterator[str]:
    for paradigm in words.paradigms:
        affixes = [pattern.split("~") for pattern in paradigm]
        roots = [
            folded[len(prefix) : len(folded) - len(suffix)]
            for prefix, suffix in affixes
            if folded.startswith(prefix) and folded.endswith(suffix)
        ]
        if len(root := min(roots, key=len, default="")) >= _SHORTEST_ROOT:
            yield from (prefix + root + suffix for prefix, suffix in affixes)


def _arabic_forms(folded: str) -> Iterator[str]:
    bare = folded
    for article in _ARABIC_ARTICLES:
        if folded.startswith(article) and len(folded) - len(article) >= _SHORTEST_ROOT:
            bare = folded.removeprefix(article)
            break
    for spelling in (bare, bare[:-1] + _ARABIC_LAST_LETTERS.get(bare[-1], bare[-1])):
        yield from (prefix + spelling for prefix in _ARABIC_PREFIXES)
