"""The default models, downloaded as a user's are, on a small history."""

import json
import subprocess
import sys

import psutil
import pytest

from demo import meaning, sample
from demo.harness import Home, Services
from release.packages import ROOT
from snow_search import Recall
from snow_search.meaning.connection import CONNECTION

from .world import until

LOADED_BY_HERMES = """
import json, sys
from hermes_cli.plugins import discover_plugins
from tools.registry import registry
discover_plugins()
result = json.loads(registry.dispatch("snow_search", {"query": "Which customer owes me money?"}))
print(json.dumps([result["search_info"]["meaning"], sorted(sys.modules)]))
"""


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    with Services() as services, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SNOW_SEARCH_CACHE", meaning.CACHE)
        home = Home(tmp_path_factory.mktemp("sample"), services, ["snow-search"])
        sample.fill(home)
        meaning.prepare(home)
        yield home


@pytest.fixture(scope="module")
def recall(prepared):
    CONNECTION.end()
    with Recall(prepared.path) as recall:
        yield recall


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Which customer owes me money?", "Norvik"),
        ("When is the database moving to another machine?", "迁移"),
        ("哪个客户还没付款？", "Norvik"),
        ("Куда поехать в Японии весной?", "Kyoto"),
        ("On which weekday is shipping forbidden?", "Friday"),
    ],
)
def test_a_question_finds_an_answer_that_shares_no_word(recall, question, answer):
    assert not any(answer in hit.text for hit in recall.search(question, words_only=True).hits)
    found = recall.search(question)
    assert found.warnings == []
    [hit, *_] = [hit for hit in found.hits[:2] if answer in hit.text]
    assert hit.by_meaning
    assert "reranker" in hit.signals


def test_a_question_without_an_answer_gets_no_confidence(recall):
    assert {hit.confidence for hit in recall.search("What did the vet charge?").hits} <= {"low"}


def test_the_child_stays_small_while_it_builds_and_answers(prepared, recall):
    from hermes_state import SessionDB

    recall.search("Who owes me money?")
    db = SessionDB(db_path=prepared.path / "state.db")
    db.create_session("more", "cli")
    for number in range(20):
        db.append_message("more", "user", f"Note {number}: water the fern twice a week. " * 9)
    db.close()
    child, sizes = psutil.Process(CONNECTION.child().process.pid), []

    def is_done():
        sizes.append(child.memory_info().rss)
        return recall.status()["meaning"]["state"] == "ready"

    until(is_done)
    assert max(sizes) < 600 * 2**20


def test_hermes_loads_no_model_library(prepared):
    outcome, modules = json.loads(prepared.run("-c", LOADED_BY_HERMES).stdout.splitlines()[-1])
    assert outcome == "used"
    assert not {"numpy", "ctranslate2", "sentencepiece", "huggingface_hub"}.intersection(modules)


def test_the_demo_shows_a_paraphrase_and_another_language(prepared):
    command = [sys.executable, "-Xutf8", "-m", "demo", "--meaning"]
    said = subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    assert said.count("found by meaning") == 2
    assert "Norvik invoice" in said
    assert "周六凌晨两点" in said
