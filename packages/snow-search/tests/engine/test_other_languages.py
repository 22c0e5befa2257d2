from unicodedata import normalize

# A question, and the one message that answers it.
ANSWERS = {
    "Was war mit dem Haus?": "Die Häuser sind verkauft",
    "Nebenkosten": "Herr Köhler schickt die Nebenkostenabrechnung",
    "Qu'est-ce que j'ai dit sur les chevaux ?": "Le cheval est malade",
    "¿Te acuerdas de lo que dije de los jardines?": "El jardín necesita agua",
    "O que eu falei sobre as reuniões?": "A reunião ficou para depois",
    "Что я говорил про договоры?": "Наталья продлила договор",
    "чайник": normalize("NFD", "Новый чайник купили"),
    "猫の薬について何て言ったっけ": "猫の薬は朝にあげる",
    "차를": "우리 집 차 보험은 봄에 끝나",
    "알람이 뭐였지?": "Grafana에서 알람을 껐어",
    "الإيجار": "دفعت الفاتورة والإيجار",
    "مستشفي": "موعد المستشفى يوم الخميس",
}
SAME_FRAMING = [
    "Was war mit dem Essen?",
    "¿Te acuerdas de lo que dije de la cena?",
    "Что я говорил про ужин?",
    "夕飯について何て言ったっけ",
]


def test_a_question_finds_another_form_of_its_words(indexed):
    indexed.apart(*ANSWERS.values(), *SAME_FRAMING)
    assert {text: indexed.texts(text) for text in ANSWERS} == {
        text: [answer] for text, answer in ANSWERS.items()
    }


def test_every_engine_counts_inflected_forms(chats):
    chats.apart("Le cheval est malade", "Les chevaux sont dehors", "Le chien dort")
    assert chats.total("Combien de fois ai-je parlé des chevaux ?") == 2


def test_an_english_word_is_no_start_of_a_compound(indexed):
    indexed.apart("We may not redistribute the font")
    assert indexed.texts("Redis") == []
