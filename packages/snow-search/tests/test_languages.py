import subprocess
import sys
from datetime import datetime

import pytest

from hermes_search_core import Query, parse_query
from snow_search.question import understand

NOW = datetime(2026, 6, 19, 15, 30)  # a Friday


def content_words(text):
    return " ".join(parse_query(understand(text, NOW).topic, within=text).content_words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Was habe ich letzte Woche über die Steuererklärung gesagt?", "Steuererklärung"),
        ("Wie hieß der Zahnarzt, den du mir empfohlen hast?", "Zahnarzt"),
        ("Termin am 3. Juni", "Termin"),
        ("Qu'est-ce que je t'ai dit à propos du loyer ?", "loyer"),
        ("Qu'a-t-on décidé il y a trois jours pour le déménagement ?", "déménagement"),
        ("Qu'est-ce qui a été décidé cette semaine ?", "décidé"),
        ("¿Qué me recomendaste para la rodilla el lunes pasado?", "rodilla"),
        ("el correo de Julio", "correo Julio"),
        ("Me passa de novo o comando do ffmpeg", "comando ffmpeg"),
        ("Tudo sobre a Norvik", "Norvik"),
        ("viagem para o Rio de Janeiro", "viagem Rio Janeiro"),
        ("Что мы решили две недели назад насчёт переезда?", "переезда"),
        ("ffmpegのコマンドをもう一度教えて", "ffmpeg コマンド"),
        ("先月の電気代はいくらだった？", "電気代"),
        ("월세에 대해 내가 뭐라고 했지?", "월세"),
        ("그저께 말한 책 제목이 뭐였더라", "책 제목"),
        ("ماذا قلت عن الإيجار؟", "الإيجار"),
    ],
)
def test_only_the_topic_is_searched_for(text, words):
    assert content_words(text) == words


INTENTS = {
    "overview": [
        *("Was haben wir gestern gemacht?", "Was war am 15.06.2026?", "hier"),
        *("On a fait quoi ce week-end ?", "que hicimos la semana pasada"),
        *("O que fizemos no fim de semana passado?", "Чем мы занимались в выходные?"),
        *("月曜日の会話をまとめて", "어제 한 일 정리해줘"),
    ],
    "resume": [
        *("Wo waren wir stehen geblieben?", "de quoi on a parlé tout à l'heure"),
        *("¿Dónde nos quedamos?", "Onde a gente parou?", "На чём мы остановились?"),
        *("さっき何の話してた？", "어디까지 했지?"),
    ],
    "profile": [
        *("Was weißt du über mich?", "Qu'est-ce que tu sais de moi ?", "¿Qué sabes de mí?"),
        *("O que você sabe sobre mim?", "Что ты знаешь обо мне?", "私について何を知ってる？"),
        "나에 대해 뭘 알고 있어?",
    ],
}


@pytest.mark.parametrize(
    ("text", "intent"), [(text, intent) for intent, texts in INTENTS.items() for text in texts]
)
def test_a_question_without_a_topic(text, intent):
    assert understand(text, NOW).intent == intent


@pytest.mark.parametrize(
    ("text", "words", "order"),
    [
        ("Wann haben wir zuletzt über den Garten geredet?", "Garten", "newest"),
        ("On en était où avec les impôts ?", "impôts", "newest"),
        ("Когда я впервые упоминал отпуск?", "отпуск", "oldest"),
        ("Was ist nächste Woche geplant?", "nächste Woche", "newest"),
        ("明日の予定は？", "明日", "newest"),
    ],
)
def test_an_order(text, words, order):
    assert (content_words(text), understand(text, NOW).order) == (words, order)


@pytest.mark.parametrize(
    "text", ["Was steht hier?", "Wat heb je hier gezegd?", "die Party am 3. Juli"]
)
def test_no_period_is_invented(text):
    assert understand(text, NOW).period is None


@pytest.mark.parametrize(
    "text",
    ["die hard", "Los Angeles trip", "what did José say about the Tour de France?", "de en es"],
)
def test_english_stays_english(text):
    assert Query.languages_of(text) == ()


def test_english_and_chinese_load_no_other_language():
    script = """
import sys, datetime
from hermes_search_core import parse_query
from snow_search.question import understand
for text in ("What did I say about the orchard last week?", "\\u6628\\u5929\\u804a\\u4e86\\u732b"):
    assert parse_query(understand(text, datetime.datetime.now()).topic)
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"dateparser", "stop_words", "hermes_search_core._periods.lexicon"}.isdisjoint(loaded)
