"""Where a sentence ends."""

import re

_ABBREVIATIONS = "Mr Mrs Ms Dr Prof St Mt Jr Sr No Fig Vol vs al approx c ca cf v Co e.g i.e"
_MONTHS = "Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec"


def _not_after(words: list[str]) -> str:
    """One look-behind for each length, since each must have a fixed width."""
    lengths = sorted(set(map(len, words)))
    same = ("|".join(re.escape(word) for word in words if len(word) == n) for n in lengths)
    return "".join(rf"(?<!\b(?:{alternatives})\.)" for alternatives in same)


_NO_ABBREVIATION = r"(?<!\b[A-Z]\.)" + _not_after([*_ABBREVIATIONS.split(), *_MONTHS.split()])

SENTENCE_END = re.compile(
    r"[\n.!?。！？।؟](?:(?<=[\n。！？])[”」』）]?\s*+"
    rf"|(?=[\s\"'”’)\]*_]){_NO_ABBREVIATION}[\"'”’)\]*_]{{0,3}}+\s++(?![a-z]))"
)
"""It takes in the space that follows."""
