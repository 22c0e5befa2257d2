"""Spell out what people shorten or mistype, so that the grammar needs one form of each word."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

_CONTRACTIONS = """
    i'm i've you've we've what's what'd where'd when'd how'd where's how's let's didn't don't
    haven't wasn't weren't can't couldn't yesterday's today's
"""
_FUNCTION_WORDS = {word.replace("'", ""): word for word in _CONTRACTIONS.split()} | {
    "u": "you", "ur": "your", "abt": "about", "b4": "before", "pls": "please", "plz": "please",
    "wat": "what", "wut": "what", "waht": "what", "wht": "what", "wher": "where", "teh": "the",
    "smth": "something", "sth": "something", "thx": "thanks",
    "啥时候": "什么时候", "干嘛": "干什么", "干吗": "干什么", "咋": "怎么", "咋样": "怎么样",
    "咱俩": "我们", "我俩": "我们", "我们俩": "我们", "昨儿": "昨天", "今儿": "今天",
    "前儿": "前天",
}  # fmt: skip
_SHORT_WORDS = {
    "convo": "conversation", "convos": "conversations", "yday": "yesterday",
    "tonite": "tonight", "nite": "night", "wk": "week", "wks": "weeks", "yr": "year",
    "yrs": "years", "hr": "hour", "hrs": "hours", "mins": "minutes", "wknd": "weekend",
}  # fmt: skip
# Long words that no other common word is a slip away from.
_OFTEN_MISTYPED = (  # noqa: SIM905
    "yesterday tuesday wednesday thursday saturday february discuss discussed mention mentioned "
    "remember"
).split()
_INITIALS = {word[0] for word in _OFTEN_MISTYPED}
_LIKENESS = 0.85

_CANDIDATE = re.compile(
    r"(?<![^ (,\u3000-\uffff])[a-z0-9]+(?=[,.!?:)]*(?: |$)|[\u3000-\uffff])|"
    + "|".join(sorted((w for w in _FUNCTION_WORDS if not w.isascii()), key=len, reverse=True))
)
_IS_SENTENCE = re.compile(
    r"\b(?:wh(?:at|en|er)\w*|wat|how\w?|did\w*|do|can|could|have|i|we|me|said|told|week)\b"
    r"|continue|mention|yesterday|[^\x00-\x7f]"
)


def spell_out(text: str, lower: str) -> tuple[Sequence[str], str]:
    """`lower` in full, and for each of its characters what to search for if it is left over.

    A word that turns out not to be framing or a period, such as "hr", is searched for as typed.
    """
    typed: list[str] = []
    spelled, done = "", 0
    for found in _CANDIDATE.finditer(lower):
        word, (first, last) = found[0], found.span()
        if word in _FUNCTION_WORDS:
            # "u boot" is no sentence, and "IM" is a name.
            if text[first + 1 : last].isupper() or not _is_sentence(lower):
                continue
            full = _FUNCTION_WORDS[word]
            kept = list(full)
        elif (full := _in_full(word)) != word:
            kept = [text[first:last], *[""] * (len(full) - 1)]
        else:
            continue
        typed += [*text[done:first], *kept]
        spelled, done = spelled + lower[done:first] + full, last
    return ([*typed, *text[done:]], spelled + lower[done:]) if done else (text, lower)


@lru_cache(maxsize=1)
def _is_sentence(lower: str) -> bool:
    return _IS_SENTENCE.search(lower) is not None


@lru_cache(maxsize=1024)
def _in_full(word: str) -> str:
    if len(word) < 6 or word[0] not in _INITIALS:
        return _SHORT_WORDS.get(word, word)
    alike = [known for known in _OFTEN_MISTYPED if known[0] == word[0]]
    if word.startswith(tuple(alike)):  # another form of the word, as in "on Tuesdays"
        return word
    return next(iter(get_close_matches(word, alike, 1, _LIKENESS)), word)
