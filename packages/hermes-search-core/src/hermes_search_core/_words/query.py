"""Read a question into the terms to count by and to rank by. No text is ever query syntax."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Literal

from . import stop_words
from .folding import fold
from .languages import compound_start, content_spans, doubtful_stem, variant_keys, vocabulary
from .stems import MAX_KEY_LENGTH, stem
from .terms import Query, Term
from .tokens import PIECE, acronym_of, identifier_parts, pairs, punctuated_keys, word_keys

ALSO_WEIGHT = 0.5
PARTS_WEIGHT = 0.7
BARE_WEIGHT = 0.3
_MOST_EXTRAS = 24
_MOST_INFLECTED = 32
_NAMES_DO_NOT_INFLECT = ("fr", "es", "pt")

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_QUOTED = re.compile(r'"([^"]+)"|“([^“”]+)”|「([^「」]+)」|`([^`]+)`')
_ASCII_CHUNK = re.compile(r"[!#-&*-+\--:=@-Z\\^_a-z~]+")
# A short name or title may hold a stop word: 我的世界.
_CHINESE_NAME = re.compile(r"[^\x00-\u3400]{1,2}的[^\x00-\u3400]{2}")
_IN_CODE = re.compile(r"[/\\@#$=_.]\w|\w[/\\@=_(]|\w\.\w")
_PROSE_JOINT = re.compile("[-'’]")
_ASKS_WHEN = re.compile(r"\b(?:when|how long|(?:what|which) (?:year|month|date|day))\b", re.I)


def parse_query(
    text: str, also: Iterable[str] = (), *, keep_stop_words: bool = False, within: str = ""
) -> Query:
    """`within` is the question that `text` was cut from, which tells its language better."""
    text = _writable(text)
    languages = Query.languages_of(within or text)
    quoted = [" ".join("".join(groups).split()) for groups in _QUOTED.findall(text)]
    words = _distinct(_words(text, languages, keep_stop_words))
    if not words:
        words = _distinct(word for phrase in quoted for word in _words(phrase, languages, True))
    if languages and len(words) <= _MOST_INFLECTED:
        words = tuple(_inflected(word, languages, within or text) for word in words)
    terms = _distinct(term for word in words for term in _ranking_terms(word))
    synonyms = (
        term._replace(weight=ALSO_WEIGHT)
        for phrase in map(_writable, also)
        for word in _words(phrase, Query.languages_of(phrase), False)
        for term in _ranking_terms(word)
    )
    readings = _looser_readings(words, languages)
    loose = _distinct([*terms, *readings, *synonyms])[len(terms) :][:_MOST_EXTRAS]
    exact = _distinct(_exact_forms(text, quoted, languages))[:_MOST_EXTRAS]
    return Query(words, terms, loose, exact, _ASKS_WHEN.search(text) is not None)


def _writable(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_NARROW))
    return _UNWRITABLE.sub(" ", text)


def _distinct(terms: Iterable[Term]) -> tuple[Term, ...]:
    first: dict[object, Term] = {}
    for term in terms:
        first.setdefault((term.keys, term.kind == "prefix"), term)
    return tuple(first.values())


def _words(text: str, languages: tuple[str, ...], keep_stop_words: bool) -> Iterator[Term]:
    nouns = set()
    if not keep_stop_words:
        nouns = {found.split()[-1].lower() for found in stop_words.MODAL_AS_NOUN.findall(text)}
        text = stop_words.ENGLISH_PHRASES.sub(" ", text)
    shouted = text.isupper() and " " in text.strip()
    quotes = [quote.span() for quote in _QUOTED.finditer(text)] if languages else []
    for piece in PIECE.finditer(text):
        # Quoted text may be in any language, or code.
        is_quoted = quotes and any(start < piece.start() < end for start, end in quotes)
        own = () if is_quoted else languages
        typed, folded = piece[0], fold(piece[0])
        following = text[piece.end() : piece.end() + 2]
        if piece[1]:
            spans = [(0, len(folded))] if keep_stop_words else _between_stop_words(folded, own)
            shown = typed if len(typed) == len(folded) else folded
            for start, end in spans:
                yield Term(shown[start:end], tuple(pairs(folded[start:end])), "run")
        elif piece[3]:
            yield Term(typed, (folded,), "symbol")
        elif typed.isascii() and (sign := _sign(following)):
            yield Term(typed + sign, (folded + sign,), "symbol")
        elif (
            following.rstrip() == "*"
            and len(folded) > 1
            and not text.endswith("*", 0, piece.start())
        ):
            yield Term(typed, (folded[:MAX_KEY_LENGTH],), "prefix")
        elif not (keep_stop_words or folded in nouns) and _is_stop_word(piece, own, shouted):
            continue
        elif keys := tuple(word_keys(typed)):
            kind: Literal["word", "phrase"] = "word" if len(keys) == 1 else "phrase"
            yield Term(typed, keys, kind, variants=tuple(acronym_of(typed)))


def _sign(following: str) -> str:
    if following == "++":
        return following
    return "#" if following[:1] == "#" and not following[1:].encode().isalnum() else ""


def _language_of(word: str, languages: tuple[str, ...]) -> str:
    """Of the question's languages, the one that is written in this word's script."""
    first = word[0]
    if first < "\u0250":
        return next((code for code in languages if code in ("de", "fr", "es", "pt")), "")
    code = "ru" if "\u0400" <= first <= "\u04ff" else "ar" if "\u0620" <= first <= "\u06ff" else ""
    return code if code in languages else ""


def _inflected(word: Term, languages: tuple[str, ...], question: str) -> Term:
    code = _language_of(word.text, languages) if word.kind == "word" else ""
    is_capitalised = word.text[0].isupper() and f" {word.text}" in question
    if not code or (is_capitalised and code in _NAMES_DO_NOT_INFLECT and not question.isupper()):
        return word
    return word._replace(variants=word.variants or variant_keys(word.text, code))


def _is_stop_word(piece: re.Match[str], languages: tuple[str, ...], shouted: bool) -> bool:
    typed, text = piece[0], piece.string
    before = text[max(piece.start() - 3, 0) : piece.start()]
    if languages and (code := _language_of(typed, languages)):
        words = vocabulary(code)
        if typed.lower() in words.content:
            return False
        if words.is_stop_word(typed):
            is_name = typed[0].isupper() and (before.rstrip()[-1:].isalnum() or typed[1:].isupper())
            if is_name and not shouted and typed not in words.capitalised:
                return False  # Los Angeles, MIT, der Weg
            around = before[-1:] + typed + text[piece.end() : piece.end() + 2]
            return not (_IN_CODE.search(around.rpartition(" ")[0] or around) or _is_flag(before))
    if typed.lower() not in stop_words.ENGLISH:  # with its accents: thé is tea
        return False
    if shouted or typed in ("I", "OR", "AND", "NOT"):
        return True
    if _is_flag(before):
        return False
    if typed.isupper() and len(typed) > 1:
        return False  # US, IT, WHO
    is_name = typed in ("May", "Will", "A") and before.rstrip()[-1:].isalnum()
    return not is_name


def _is_flag(before: str) -> bool:
    return before.endswith(("--", " -")) or before == "-"


def _between_stop_words(folded: str, languages: tuple[str, ...]) -> list[tuple[int, int]]:
    """Where the content words are in a run of unspaced script."""
    if languages and (spans := content_spans(folded, languages)) is not None:
        return spans
    edges = [0]
    for match in stop_words.CHINESE.finditer(folded):
        if match["stop"]:
            edges += match.span()
    edges.append(len(folded))
    return [
        (start, end)
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        if start < end and folded[start:end] not in stop_words.CHINESE_ALONE
    ]


def _ranking_terms(word: Term) -> Iterator[Term]:
    if word.kind != "run":
        yield word
        return
    for typed, key in zip(pairs(word.text), word.keys, strict=False):
        yield Term(typed, (key,), "run")


def _looser_readings(words: tuple[Term, ...], languages: tuple[str, ...]) -> Iterator[Term]:
    for word in words:
        if word.kind == "symbol" and word.text.isascii():
            bare = word.text.rstrip("+#")
            yield Term(bare, (stem(bare.lower()),), "word", BARE_WEIGHT, word)
        elif word.kind == "word" and word.text.isascii() and (parts := identifier_parts(word.text)):
            yield Term(word.text, tuple(parts), "phrase", PARTS_WEIGHT, word)
        elif "de" in languages and word.kind == "word" and (start := compound_start(word.text)):
            yield Term(start, (start,), "prefix", PARTS_WEIGHT, word)
        elif "ko" in languages and (noun := doubtful_stem(word.text)):
            yield Term(noun, (noun,), "run", BARE_WEIGHT, word)


def _exact_forms(text: str, quoted: list[str], languages: tuple[str, ...]) -> Iterator[Term]:
    for phrase in quoted:
        if len(keys := word_keys(phrase)) > 1:
            yield Term(phrase, tuple(keys), "phrase")
    for chunk in _ASCII_CHUNK.findall(text):
        form = chunk.strip("*!").rstrip(".:-")
        if not form.isalnum() and (keys := punctuated_keys(form.lower())):
            if languages and _is_prose(form, text, languages):
                continue
            yield Term(form, tuple(keys), "form")
    if name := _CHINESE_NAME.fullmatch(text.strip()):
        yield Term(name[0], tuple(pairs(fold(name[0]))), "run")


def _is_prose(form: str, text: str, languages: tuple[str, ...]) -> bool:
    """Whether a hyphen only joins function words (est-ce), or an accent cut the form short."""
    whole = next(word for word in text.split() if form in word).strip("¿?!.,;:")
    code, parts = _language_of(form, languages), _PROSE_JOINT.split(whole)
    return bool(code) and (not whole.isascii() or all(map(vocabulary(code).is_stop_word, parts)))
