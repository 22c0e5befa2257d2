"""Where a sentence ends, and where it quotes."""

import re

_ABBREVIATIONS = "Mr Mrs Ms Dr Prof St Mt Jr Sr No Fig Vol vs al approx c ca cf v Co e.g i.e"
_GERMAN = "Mio Mrd Tsd Nr Abs bzw inkl zzgl ggf evtl vgl sog z d u"
_MONTHS = "Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec"


def _not_after(words: list[str]) -> str:
    """One look-behind for each length, since each must have a fixed width."""
    lengths = sorted(set(map(len, words)))
    same = ("|".join(re.escape(word) for word in words if len(word) == n) for n in lengths)
    return "".join(rf"(?<!\b(?:{alternatives})\.)" for alternatives in same)


_NO_ABBREVIATION = r"(?<!\b[A-Z]\.)" + _not_after(f"{_ABBREVIATIONS} {_GERMAN} {_MONTHS}".split())
# German writes an ordinal with a full stop: "3. Mai", "im 19. Jahrhundert".
_NO_ORDINAL = (
    r"(?!(?:(?<=\b[0-9]\.)|(?<=\b[0-9]{2}\.))\s(?:Januar|Februar|März|April|Mai|Ju[nl]i|August"
    r"|September|Oktober|November|Dezember|Jahrhunderts?|Quartals?|Platz|Generation)\b)"
)

SENTENCE_END = re.compile(
    r"[\n.!?。！？।؟](?:(?<=[\n。！？])[”」』）]?\s*+"
    rf"|(?=[\s\"'”’)\]*_]){_NO_ABBREVIATION}{_NO_ORDINAL}"
    r"[\"'”’)\]*_]{0,3}+\s++(?![a-z]))"
)
"""It takes in the space that follows."""

QUOTATION = re.compile(r'(?<![0-9])"([^"]++)"|“([^“”]++)”|「([^「」]++)」|«([^«»]++)»|„([^„“]++)“')
"""Its last group has the words. The mark of inches, as in 6.3", opens none."""
