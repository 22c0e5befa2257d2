"""Reduce a folded word to the key that all its forms share, and list the forms of a key."""

import threading
from functools import cache, lru_cache

import Stemmer  # type: ignore[import-not-found]

MAX_KEY_LENGTH = 64

# Forms that are also common words of their own (left, saw, rose, bit, led) are not here.
_IRREGULAR_FORMS = """
    become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought
    catch:caught child:children choose:chose,chosen come:came deal:dealt draw:drew,drawn
    dream:dreamt drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed
    feel:felt fight:fought find:found fly:flew,flown foot:feet forget:forgot,forgotten
    freeze:froze,frozen get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown
    hang:hung hear:heard hide:hid,hidden hold:held index:indices keep:kept know:knew,known
    learn:learnt lend:lent lose:lost make:made man:men mean:meant meet:met mouse:mice pay:paid
    ride:rode,ridden run:ran say:said see:seen seek:sought sell:sold send:sent shoot:shot
    show:shown sing:sang,sung sit:sat sleep:slept speak:spoke,spoken spend:spent stand:stood
    steal:stole,stolen swim:swam,swum take:took,taken teach:taught tell:told think:thought
    throw:threw,thrown tooth:teeth understand:understood wake:woke,woken wear:wore,worn
    wife:wives win:won woman:women write:wrote,written
"""
_BASE_OF = {
    form: base
    for base, forms in (entry.split(":") for entry in _IRREGULAR_FORMS.split())
    for form in forms.split(",")
}
# The last letter of each script that has one stemmer to choose. Latin is taken for English.
_LANGUAGES = (
    ("\u024f", "english"),
    ("\u03ff", "greek"),
    ("\u052f", "russian"),
    ("\u058f", "armenian"),
    ("\u05ff", None),
    ("\u06ff", "arabic"),
    ("\u097f", "hindi"),
    ("\u0b7f", None),
    ("\u0bff", "tamil"),
)
_DERIVATIONS = """e y i al ial ally ance ancy ant ate ation ational ative ator able ably ability
    ence ency ent er ful fully ible ibility ic ical ically icate ication icity ion ional ism ist ity
    ive ively ivity ize ization izer alize alization alism ality ly ely ily ment ement ness eness
    iness iful ous ously ousness le ility antly ently ately ionally fulness iveness"""
_ENDINGS = frozenset(
    ending
    for suffix in ("", *_DERIVATIONS.split())
    for root in [suffix.removesuffix("e") if suffix[-1:] != "y" else suffix[:-1] + "i"]
    for ending in (suffix, suffix + "s", root + "es", root + "ed", root + "ing")
) | {"ying", "ings", "ingly", "edly", "eing"}

_lock = threading.Lock()  # a stemmer keeps its work in itself


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(language, 0)


def stemmer_version() -> str:
    return str(Stemmer.version())


def stem(word: str) -> str:
    if word.isascii():
        language = "english" if word.isalpha() else None
    else:
        language = next((name for last, name in _LANGUAGES if word[0] <= last), None)
    if language is None or len(word) > MAX_KEY_LENGTH:
        return word[:MAX_KEY_LENGTH]
    with _lock:
        return str(_stemmer(language).stemWord(_BASE_OF.get(word, word))) or word


def stem_in(language: str, word: str) -> str:
    """Snowball's own stem of a lower-case word, which is not a key."""
    with _lock:
        return str(_stemmer(language).stemWord(word))


@lru_cache(maxsize=512)
def word_forms(key: str) -> tuple[str, ...]:
    """Spellings with this key, most of them not real words, for a table that knows no stems."""
    if not key.isalpha():
        return (key,)
    guesses = {root + ending for root in (key, key[:-1]) for ending in _ENDINGS}
    guesses.update(key + key[-1] + ending for ending in ("ed", "ing", "ings", "er", "able"))
    guesses.update(_irregular_forms().get(key, ()), [key[:-2] + "ying"])
    return tuple(sorted(guess for guess in guesses if guess and stem(guess) == key))


def beginnings(word: str, key: str) -> tuple[str, ...]:
    """Every form of `word` begins with one of these."""
    shared = key
    while word not in _BASE_OF and not word.startswith(shared):
        shared = shared[:-1]
    if len(shared) > 3 and shared[-1] in "eiy":
        shared = shared[:-1]
    others = _irregular_forms().get(key, [])
    if len(key) <= 3:  # too short to give up its last letter: use, using
        changed = (key[:-1] + "ing", key[:-1] + "y", key[:-1] + "ies", key[:-2] + "ying")
        others = [*others, *(form for form in changed if stem(form) == key)]
    return (shared or word, *(form for form in others if not form.startswith(shared)))


@cache
def _irregular_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for form in _BASE_OF:
        forms.setdefault(stem(form), []).append(form)
    return forms
