"""Find the content words in a run of Japanese or Korean, without a dictionary.

A run matches wherever its characters stand, so a word needs only its particles and endings cut.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from .vocabulary import Vocabulary, vocabulary

Span = tuple[int, int]

_ONE_SCRIPT = re.compile(
    "(?P<hiragana>[\u3041-\u309f][\u3041-\u309f\u30fc]*)|(?P<katakana>[\u30a1-\u30ff]+)"
    # One kana between kanji is inside a word, unless a particle or an ending: 引っ越し.
    "|[^\u3041-\u30ff]+(?:[っりきちしみびいけめべえげれ][^\u3041-\u30ff]+)*"
)
_STEM_KANA = "べけげめえせね"  # 食べる and 食べた share more than their kanji
_LONGEST_WORD = 24

_SYLLABLES = ("가", "힣")
# These also end many nouns: 회의, 휴가, 결과, 온도.
_DOUBTFUL_PARTICLES = "이가의과와도로만나랑요야"
_AFTER_A_CONSONANT, _AFTER_A_VOWEL = "이은을과으", "가를와"
_PAST = "\u11bb"  # the final ㅆ of 옮겼어


def content_spans(folded: str, languages: tuple[str, ...]) -> list[Span] | None:
    """None if the run is in neither language."""
    if "ko" in languages and _SYLLABLES[0] <= folded[0] <= _SYLLABLES[1]:
        return [(0, end)] if (end := len(_korean_stem(folded))) else []
    if "ja" in languages and "\u3005" <= folded[0] < _SYLLABLES[0]:
        return list(_japanese_words(folded))
    return None


def _japanese_words(run: str) -> Iterator[Span]:
    words = vocabulary("ja")
    for part in _ONE_SCRIPT.finditer(run):
        start, end = part.span()
        if part["hiragana"]:
            first, last = _hiragana_word(part[0], follows_a_word=start > 0)
            if first < last:
                yield start + first, start + last
            continue
        if not part["katakana"]:
            if _is_two_stop_words(part[0], run[end : end + 1]):
                continue
            if part[0][0] == "何" and not words.is_stop_word(part[0]):
                start += 1  # 何時間, how many hours
            end += end - start == 1 and run[end : end + 1] in tuple(_STEM_KANA)
        if start < end and not words.is_stop_word(run[start:end]):
            yield start, end


def _is_two_stop_words(kanji: str, next_kana: str) -> bool:
    """No kana parts an adverb from its verb: 全部教えて."""
    is_stop_word, adverb, verb = vocabulary("ja").is_stop_word, kanji[:2], kanji[2:]
    return bool(verb) and is_stop_word(adverb) and any(map(is_stop_word, (verb, verb + next_kana)))


def _hiragana_word(kana: str, *, follows_a_word: bool) -> Span:
    """Hiragana is mostly grammar, but spells some nouns: ごはん in 猫のごはんについて."""
    if len(kana) > _LONGEST_WORD or _is_grammar(kana):
        return 0, 0
    particles = vocabulary("ja").particles
    first = 0
    if follows_a_word:
        first = next((len(p) for p in particles if kana.startswith(p)), 0)
        if not first:  # all of it inflects the kanji before
            return 0, 0
    for last in range(first + 2, len(kana)):
        if kana.startswith(particles, last) and _is_grammar(kana[last:]):
            return first, last
    return (first, len(kana)) if len(kana) - first > 1 else (0, 0)


@lru_cache(maxsize=512)
def _is_grammar(kana: str) -> bool:
    words = vocabulary("ja")
    return not kana or any(
        (kana[:end] in words.stop_words or kana[:end] in words.particles)
        and _is_grammar(kana[end:])
        for end in range(len(kana), 0, -1)
    )


def _korean_stem(word: str) -> str:
    """Empty for a function word."""
    words = vocabulary("ko")
    if word in words.content:
        return word
    if word in words.stop_words or word in words.particles:
        return ""
    stem = _without_verb_ending(word, words)
    if stem == word:
        stem = _without_particle(word, words)
    return "" if stem in words.stop_words else stem


def _without_verb_ending(word: str, words: Vocabulary) -> str:
    for at, syllable in enumerate(word[:_LONGEST_WORD]):
        is_ending = word.startswith(words.verb_starts, at)
        if is_ending and (at > 1 or word[:at] in words.stop_words):
            return word[:at]  # 결정하고, 말해줘
        if unicodedata.normalize("NFD", syllable).endswith(_PAST):
            return word[:at] if is_ending else word[: at + 1]  # 먹었어, 옮겼어
    return word


def _without_particle(word: str, words: Vocabulary) -> str:
    for particle in words.particles:
        stem = word.removesuffix(particle)
        if stem == word or not stem:
            continue
        ends_in_consonant = len(unicodedata.normalize("NFD", stem[-1])) > 2
        if particle[0] in (_AFTER_A_VOWEL if ends_in_consonant else _AFTER_A_CONSONANT):
            continue  # 마을 is a village, and 사과 an apple
        if len(stem) > 1 or particle not in _DOUBTFUL_PARTICLES:
            return stem
    return word


def doubtful_stem(word: str) -> str:
    """차 for 차가, which may as well be one word."""
    is_short = len(word) == 2 and _SYLLABLES[0] <= word[0] <= _SYLLABLES[1]
    is_doubtful = is_short and word[1] in _DOUBTFUL_PARTICLES
    return word[0] if is_doubtful and word not in vocabulary("ko").content else ""
