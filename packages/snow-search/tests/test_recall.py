"""`Recall`, the public door, and the two ways to add a store."""

import inspect
from datetime import UTC, datetime

import pytest

import snow_search
from hermes_search_core import ArgumentError, Caller
from snow_search import Document, Recall, SmallStore
from snow_search.stores import Shelf
from snow_search.stores.base import Contents, Item

NOW = datetime(2026, 6, 19, 15, tzinfo=UTC)
DAY = 86_400

SURFACE = {
    "Recall": "home settings caller clock stores patience",
    "Recall.asked_by": "self caller session_id",
    "Recall.search": "self query options",
    "Recall.read": "self ref limit roles reveal",
    "Recall.status": "self patience",
    "Recall.close": "self",
    "SmallStore.documents": "self profile watch",
    "Document": "ref text store time thread role fields title keywords body weight",
    "Hit": "document score full strength signals",
    "Period": "start end",
    "register": "ctx",
}


@pytest.mark.parametrize(("name", "parameters"), SURFACE.items())
def test_released_names_and_parameters_stay(name, parameters):
    first, *rest = name.split(".")
    assert first in snow_search.__all__
    value = getattr(snow_search, first)
    signature = inspect.signature(getattr(value, rest[0]) if rest else value)
    assert list(signature.parameters)[: len(parameters.split())] == parameters.split()


def test_a_home_is_searched_without_hermes_and_whatever_the_environment(tmp_path, plugin):
    plugin.write("SOUL.md", "an otter here")
    plugin.write("other/SOUL.md", "an otter there")
    plugin.write("other/config.yaml", "plugins: {snow-search: {memory_max: 7}}")
    with Recall(tmp_path / "other") as recall:
        assert recall.search("otter").hits[0].text == "an otter there"
        assert recall.settings.memory_max == 7
        assert recall.read("SOUL.md").hits[0].text == "an otter there"
    with pytest.raises(ArgumentError, match="indx: is not a setting"):
        Recall(tmp_path, settings={"indx": "off"})


class Diary(SmallStore):
    name = "diary"

    def documents(self, profile, watch):
        for days, text in ((1, "otter PASSWORD=Wren5gate77"), (9, "an older otter"), (1, "rain")):
            yield Document(f"diary:{text}", text, time=NOW.timestamp() - days * DAY)


def test_a_dated_store_gets_all_that_the_others_have(tmp_path):
    def found(*query, **options):
        answer = recall.search(*query, **options)
        return answer.counts.get("diary"), [hit.text for hit in answer.hits]

    recent, older = "otter PASSWORD=[redacted]", "an older otter"
    with Recall(tmp_path, stores=[Diary()], clock=lambda: NOW) as recall:
        assert found("otter last week") == (1, [older, recent])
        assert found("otter", start_timestamp="yesterday") == (1, [recent])
        assert found("otter", sort="oldest") == (2, [older, recent])
        assert found("what did we do yesterday?") == (2, [recent, "rain"])
        assert found("Wren5gate77") == (0, [])
        assert found("otter", include_diary=False) == (None, [])
        assert recall.status()["counts"]["diary"] == 3
        assert recall.times(recall.search("older")) == [NOW.timestamp() - 9 * DAY]
        guest = recall.asked_by(Caller("telegram", "2", "-9", "group"))
        assert (guest.search("otter").hits, guest.status()["counts"]["diary"]) == ([], 0)


class Notes:
    """As the manual of snow-search 0.1 said to write one."""

    name, source, is_personal = "notes", "NOTES", True
    text = "an otter"

    def options(self, place):
        return place.settings.fact_max

    def read(self, place):
        text = self.text
        return Contents(
            [Item(text, {"kind": "note"})], lambda: text == self.text, warnings=["Old."]
        )


def test_a_store_with_the_earlier_interface_still_works(plugin, monkeypatch):
    notes = Notes()
    monkeypatch.setattr("snow_search.stores.new_shelves", lambda: [Shelf(notes)])
    result = plugin.call(query="otter")
    (hit,) = result["hits"]
    assert (hit["source"], hit["kind"], result["warnings"]) == ("NOTES", "note", ["Old."])
    notes.text = "a heron"
    assert plugin.call(query="heron")["counts"]["notes"] == 1


def test_debug_shows_each_signals_part(plugin):
    plugin.add_facts("a sea otter")
    (hit,) = plugin.call(query="otter", debug=True)["hits"]
    assert hit["_debug"]["signals"].keys() >= {"period", "phrase"}
