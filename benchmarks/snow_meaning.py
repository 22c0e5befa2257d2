"""What search by meaning costs on a long history. Run `snow-search setup` first.

Embedding such a history takes hours. So its passages get random vectors, which take as long to
search, and the time of a real build is extrapolated from a sample of those passages.
"""

import json
import math
import random
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

import numpy as np
import psutil  # type: ignore[import-untyped, unused-ignore]

from snow_search import Recall, Settings
from snow_search.chats.location import Location
from snow_search.chats.rules import Rules
from snow_search.meaning import Wanted
from snow_search.meaning.child.building import Build
from snow_search.meaning.child.encoders import Floats, LocalEmbedder, normalised
from snow_search.meaning.child.index import Index
from snow_search.meaning.connection import CONNECTION
from snow_search.meaning.models import Prefixes, Scale
from snow_search.meaning.sources import embedder_source

from .snow_homes import (
    CHECKS,
    SHARED,
    conversations,
    long_history,
    options,
    run,
    scratch,
    wait_for_index,
)

SAMPLE, QUESTIONS, DIMENSIONS = 400, 30, 384


class RandomEmbedder:
    prefixes, is_remote, batch = Prefixes(), False, 1024

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._random = np.random.default_rng(0)

    def embed(self, texts: Sequence[str], deadline: float = math.inf) -> Floats:
        self.texts += texts
        return normalised(self._random.standard_normal((len(texts), DIMENSIONS), np.float32))

    def scale(self, deadline: float = math.inf) -> Scale:
        return Scale(0.0, 1.0)


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    began = clock()
    work()
    return clock() - began


def first_build(home: Path, settings: Settings) -> Build:
    source, stand_in, location = embedder_source(settings), RandomEmbedder(), Location(home)
    location.vectors.mkdir(parents=True)
    build = Build(location.vectors, source, lambda: stand_in)
    arguments = [location._asdict(), Rules.of(settings)._asdict(), []]
    reading = seconds(lambda: list(build.steps(".chats.vectors.feed:feed", arguments, "")))
    model = LocalEmbedder(Path(source.folder), threads=1)
    sample = random.Random(0).sample(stand_in.texts, min(SAMPLE, len(stand_in.texts)))
    rate = len(sample) / seconds(lambda: model.embed(sample))
    hours = (reading + len(stand_in.texts) / rate) / 3600
    row("Different passages", f"{len(stand_in.texts):,}")
    row("Embedding, on one core", f"{rate:.0f} passages a second")
    row("First build on one core, extrapolated", f"{hours:.1f} h, of which {reading:.0f} s reading")
    row("Vectors on disk", f"{build.database.size() / 2**20:.0f} MB")
    return build


def candidates(build: Build) -> None:
    index, wanted = Index(build.database), [Wanted(40, without_tags=["cron"])]
    index.load()
    vectors = RandomEmbedder().embed([""] * QUESTIONS)
    times = [seconds(lambda v=v: index.nearest(v, wanted)) for v in vectors]  # type: ignore[misc]
    row("Finding vector candidates (target: 30 ms)", f"{median(times) * 1000:.0f} ms")


def questions(home: Path, settings: Settings) -> None:
    asked = [each["question"] for each in conversations("locomo")[0]["questions"][:QUESTIONS]]
    with Recall(home, settings=settings) as recall:
        wait_for_index(recall)
        while recall.status()["meaning"]["state"] == "building":
            time.sleep(0.1)
        CONNECTION.end()
        cold = seconds(lambda: recall.search("Who owes me money?"), time.perf_counter)
        child, walls, works = psutil.Process(CONNECTION.child().process.pid), [], []
        for question in asked:
            began, worked = time.perf_counter(), time.process_time() + sum(child.cpu_times()[:2])
            answer = recall.search(question)
            if answer.meaning == "used" and not answer.notices:
                walls.append(time.perf_counter() - began)
                works.append(time.process_time() + sum(child.cpu_times()[:2]) - worked)
        row("A question that starts the models", f"{cold:.1f} s")
        row("A warm question (target: 400 ms)", f"{median(walls) * 1000:.0f} ms")
        row("Its processor time, on all cores", f"{median(works) * 1000:.0f} ms")
        row("The models' process (target: 600 MB)", f"{child.memory_info().rss / 2**20:.0f} MB")


def recall_figures() -> None:
    data, flags = SHARED / "data", ("--meaning", "on")
    work = json.loads(
        run(sys.executable, CHECKS / "work.py", data / "work.json.gz", *flags, "--json")
    )
    for name, each in work.items():
        if isinstance(each, dict):
            row(f"Working history, {name}: five, shown", f"{each['five']:.2f}, {each['shown']:.2f}")
    for name in ("locomo", "cmrc"):
        row(name, run(sys.executable, CHECKS / "recall.py", data / f"{name}.json.gz", *flags))


def row(name: str, figure: str) -> None:
    print(f"| {name} | {figure} |", flush=True)


def main() -> None:
    parser = options(__doc__, home=True)
    parser.add_argument("--models", choices=["multilingual", "english"], default="multilingual")
    parser.add_argument("--recall", action="store_true", help="measure what it finds instead")
    given = parser.parse_args()
    settings = Settings.model_validate({"meaning_models": given.models, "timeout_seconds": 60})
    print("| Measure | Figure |\n|---|--:|")
    if given.recall:
        recall_figures()
        return
    with long_history(given.home) as history, scratch() as home:
        (home / "state.db").symlink_to(history / "state.db")  # random vectors stay out of that home
        candidates(first_build(home, settings))
        questions(home, settings)


if __name__ == "__main__":
    main()
