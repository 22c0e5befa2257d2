"""What the reranker is given to read of each hit."""

import pytest

from hermes_search_core import parse_query
from snow_search import Document, Hit
from snow_search.ranking.judged import judged_texts

ASKED = "Nice photo! How long have you had the turtles? I must go."
REPLY = "Three years now."


def hit(ref, text, thread="chat", **more):
    return Hit(Document(ref, text, thread=thread, role="user", **more))


@pytest.mark.parametrize(
    ("before", "read"),
    [
        (hit(6, ASKED), f"How long have you had the turtles? {REPLY}"),
        (hit(6, "好的。乌龟养了多久？"), f"乌龟养了多久？ {REPLY}"),
        (hit(6, "Nice turtles."), REPLY),
        (hit(6, "See https://a.example/pets?kind=turtle"), REPLY),
        (hit(5, ASKED), REPLY),
        (hit(6, ASKED, thread="another"), REPLY),
        (hit(6, "ls turtle?", kind="command"), REPLY),
    ],
)
def test_a_reply_is_read_with_the_question_just_before_it(before, read):
    reply = hit(7, REPLY)
    assert judged_texts(parse_query("turtles"), [reply], [before, reply]) == [read]
