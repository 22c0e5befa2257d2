"""The Recall pane asks by words first, and then with meaning."""

from snow_search.surfaces.pane.asking import Search
from snow_search.surfaces.pane.searching import results
from snow_search.surfaces.pane.state import state

from .world import OVERDUE, OWES


def test_only_the_second_answer_uses_the_model_and_shows_the_close_passage(world, embeddings):
    world.say("bills", "\n\n".join([*["The weather was mild all week long. " * 12] * 4, OVERDUE]))
    world.settled()
    assert state(world.recall)["meaning"]["state"] == "ready"
    assert results(world.recall, Search(query=OWES, words_only=True))["entries"] == []
    assert OWES not in embeddings.texts

    found = results(world.recall, Search(query=OWES))
    (entry,) = found["entries"]
    assert (found["meaning"], found["total"], entry["by_meaning"]) == ("used", 0, True)
    assert OVERDUE in "".join(entry["parts"])
