"""Tell which languages a question is in. For English and Chinese this loads nothing."""

import re
from functools import lru_cache
from typing import NamedTuple

from .. import stop_words
from ..folding import fold
from .vocabulary import vocabulary


class _Signs(NamedTuple):
    """Folded words that hint at a language. None is an everyday English word or a command."""

    sure: frozenset[str]
    """One is enough."""
    likely: frozenset[str]
    """These are in names too (Los Angeles, Tour de France), so it takes two."""
    letters: frozenset[str]


def _signs(sure: str, likely: str, letters: str) -> _Signs:
    return _Signs(frozenset(sure.split()), frozenset(likely.split()), frozenset(letters))


_LATIN = {
    "de": _signs(
        """ich wir mich dich uns mein meine meinen meinem meiner unser unsere habe hab haben hatte
        hatten ist sind wurde nicht wann wer wie wo warum wieso woruber woran welche welcher
        welches welchen wieviel eine einen einem einer gesagt gesprochen gestern vorgestern heute
        letzte letzten letzter letztes vorige vorigen woche wochen tagen monat monaten seit montag
        dienstag mittwoch donnerstag freitag samstag sonntag wochenende zeig nochmal bitte morgen
        hier letztem diese diesen dieser diesem dieses nachste nachsten jahr jahren stunden kannst
        hast gibt steht alles""",
        """der das dem des ein und oder von vom zu zum zur im am auf aus bei nach vor mit fur uber
        du war januar februar marz mai juni juli oktober dezember""",
        "äöüß",
    ),
    "fr": _signs(
        """je nous vous moi toi notre votre avons avez etait etions sont quel quelle quels quelles
        quoi pourquoi quand combien qu avec dans cette depuis souviens rappelle hier aujourd
        semaine semaines jours mois dernier derniere derniers lundi mardi mercredi jeudi vendredi
        samedi dimanche demain matin soir""",
        """le la les un une de du des et est en au aux sur ce ces il elle ou que qui mon ma mes pas
        chez ai tu l d j hier tout janvier fevrier mars avril mai juin juillet aout septembre
        octobre novembre decembre""",
        "àâçéèêëîïôùûœ",
    ),
    "es": _signs(
        """cual cuales cuando donde cuanto cuanta cuantos cuantas quien dije dijiste hablamos
        hicimos hemos acuerdas recuerdas tengo tiene nuestro nuestra sobre ayer anteayer anoche hoy
        hace semana semanas pasado pasada lunes martes miercoles jueves viernes dime manana""",
        """el la los las un una de del al en y que como por para mi mis tu su es esta este lo le se
        te fue desde mes dias enero febrero marzo abril mayo junio julio agosto septiembre octubre
        noviembre diciembre sabado domingo""",
        "áéíóúñ¿¡",
    ),
    "pt": _signs(
        """eu voce meu minha meus minhas nosso nossa nao qual quais quando onde quanto quantos
        quantas quem foi disse falei falamos conversamos fizemos lembra tenho sobre ontem anteontem
        hoje semana semanas passado passada feira amanha tudo isso pra""",
        """o os um uma de da das dos em na nas nos ao e que como por para com ha esta este se novo
        desde mes dias atras janeiro fevereiro marco abril maio junho julho agosto setembro outubro
        novembro dezembro sabado domingo""",
        "áâãàçéêíóôõú",
    ),
}
# Language codes, commands and variables, which stand together in a list of keywords.
_ALSO_CODES = frozenset("ai al am com d de du e en es et j l o os se su y".split())  # noqa: SIM905
# These have a capital, and are no names.
_GERMAN_MONTHS = {"januar", "februar", "marz", "mai", "juni", "juli", "oktober", "dezember"}
# Dutch is not read, and its "je", "de" and "hier" (here) would pass for French.
_DUTCH = {"het", "een", "ik", "niet", "heb", "hebben", "heeft", "waar", "zijn", "voor"}
_ANY_SIGN = frozenset(word for signs in _LATIN.values() for word in signs.sure | signs.likely)

GERMAN_SIGNS = "und der das ist nicht ich wir eine einen vom zum zur auf noch bitte wird habe fur"
"""Nearly every German sentence has one of these, and hardly an English one."""

# A word of prose, and not a piece of a path, a flag or an address.
_LATIN_WORD = re.compile(r"(?<![\w/\\@#$=.])(?<! -)[A-Za-zß-ÿŒœÀ-Ü]+(?![\w/\\@=(]|\.\w)")
_QUOTED = re.compile(r'"[^"]+"|“[^“”]+”|`[^`]+`')
_SCRIPTS = {
    "ru": re.compile("[\u0400-\u04ff]"),
    "ar": re.compile("[\u0621-\u064a]"),
    "ko": re.compile("[\uac00-\ud7a3]"),
}
_KANA = re.compile(
    "[\u3041-\u3096]+|[\u30a1-\u30fa\uff66-\uff9f]+|先々?[週月]|今[週月朝]|昨年|曜日"
)
_ENOUGH_TO_TELL = 400


@lru_cache(maxsize=16)
def languages_of(text: str) -> tuple[str, ...]:
    """One for each script at most. The text is in composed form."""
    text = text[:_ENOUGH_TO_TELL]
    found = _in_latin_script(text)
    if not text.isascii():
        found += [code for code, letters in _SCRIPTS.items() if letters.search(text)]
        found += ["ja"] * _is_japanese(text)
    return tuple(found)


def _is_japanese(text: str) -> bool:
    """A Chinese question may spell a name in kana, and a Japanese one has 的 in 効果的."""
    if not (kana := _KANA.findall(text)):
        return False
    chinese = sum(bool(found["stop"]) for found in stop_words.CHINESE.finditer(fold(text)))
    return not chinese or sum(run < "\u30a0" for run in kana) > chinese


def _in_latin_script(text: str) -> list[str]:
    typed = _LATIN_WORD.findall(_QUOTED.sub(" ", text))
    if text.isascii() and _ANY_SIGN.isdisjoint(map(str.lower, typed)):
        return []
    is_shouted = text.isupper() and len(typed) > 2
    prose = [word for word in typed if is_shouted or not word[1:].isupper()]  # not MIT or DES
    words = set(map(fold, prose))
    unnamed = {fold(w) for n, w in enumerate(prose) if not n or w.islower() or is_shouted}
    if not _DUTCH.isdisjoint(unnamed):
        return []
    unnamed |= words & _GERMAN_MONTHS
    letters = set(text.lower())
    has_only_names = all(word.isascii() or word[0].isupper() for word in prose)
    english = len(stop_words.ENGLISH.intersection(map(str.lower, prose)))
    scores = {}
    for code, signs in _LATIN.items():
        sure, likely = words & signs.sure, unnamed & signs.likely
        has_letters = not letters.isdisjoint(signs.letters)
        is_likely = bool(likely) if has_letters else len(likely) > 1 and not likely <= _ALSO_CODES
        # An accent is sign enough in keywords, but José is a name in any language.
        is_spelled_so = has_letters and not english and (code == "de" or not has_only_names)
        if sure or is_likely or is_spelled_so:
            known = sure | likely | (words & vocabulary(code).unaccented_stop_words)
            if len(known) + bool(sure) > english or not english:
                scores[code] = (len(known) + len(sure) + has_letters, len(sure), len(likely))
    return [max(scores, key=scores.__getitem__)] if scores else []
