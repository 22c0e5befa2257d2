"""Tell whether a sentence and a page are in different languages, so that wording says nothing."""

import re
from collections import Counter

_SAMPLE_CHARS = 1_000
# Each match is about one word.
_SCRIPTS = re.compile(
    "(?P<latin>[a-z]{2,})|(?P<greek>[\u0370-\u03ff]+)|(?P<cyrillic>[\u0400-\u052f]+)"
    "|(?P<hebrew>[\u0590-\u05ff]+)|(?P<arabic>[\u0600-\u06ff]+)|(?P<indic>[\u0900-\u0dff]+)"
    "|(?P<thai>[\u0e00-\u0eff]{1,4})|(?P<korean>[\uac00-\ud7a3]+)"
    "|(?P<japanese>[\u3041-\u30ff]{1,2})|(?P<chinese>[\u3400-\u9fff]{1,2})"
)
# Text in any script has Latin names and addresses, so a fifth of another one decides.
_DECIDING_SHARE = 0.2
_COMMONEST_WORDS = {
    "english": "the and of to with that for is was are were by from has have it in",
    "german": "der die das und ist mit von den im fur nicht eine auf wurde sich",
    "french": "le les des et est une du dans pour qui sur au par la de",
    "spanish": "el los las del y es una por con para que se la de en",
    "portuguese": "os do da dos das em um uma para com que nao foi de",
    "italian": "il di che della del gli una per con sono nel la",
    "dutch": "het een van voor niet zijn met op wordt de en",
}
_WORD_SETS = {name: frozenset(words.split()) for name, words in _COMMONEST_WORDS.items()}


def languages_of(words: str) -> set[str]:
    """Those that a folded text without punctuation may be in. Empty if it has no letters."""
    # From the middle: a page starts and ends with its menus.
    start = max(0, (len(words) - _SAMPLE_CHARS) // 2)
    sample = words[start : start + _SAMPLE_CHARS]
    if not sample.isascii():
        scripts = Counter(found.lastgroup or "" for found in _SCRIPTS.finditer(sample))
        least = scripts.total() * _DECIDING_SHARE
        if others := {name for name, count in scripts.items() if count >= least} - {"latin"}:
            return {"japanese"} if "japanese" in others else others
    counts = Counter(sample.split())
    scores = {name: sum(counts[word] for word in common) for name, common in _WORD_SETS.items()}
    best = max(scores.values())
    return {name for name, score in scores.items() if score * 2 > best or not best}
