"""`snow-search setup`, with tiny models from a folder and from a hub on this machine."""

import hashlib
import json
import tomllib

import ctranslate2
import ml_dtypes
import numpy as np
import pytest

from release.packages import ROOT
from snow_search.meaning import libraries
from snow_search.meaning.child import setup
from snow_search.meaning.child.encoders import LocalEmbedder, Reranker, normalised
from snow_search.meaning.models import Model, Scale

from .checkpoints import logit, states, write_checkpoint
from .conftest import serving

TEXTS = ["the invoice is overdue", "a fern", "we booked a guest house in the old town", "rent"]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Serves the model `tiny/model`. The set holds the files that it refuses."""
    write_checkpoint(folder := tmp_path / "on-the-hub")
    refused = set()

    def respond(path, *_):
        name = path.rpartition("/")[2]
        if path == "/api/models/tiny/model":
            files = [{"rfilename": file.name} for file in folder.iterdir()]
            facts = {"id": "tiny/model", "siblings": files, "cardData": {"license": "mit"}}
            return 200, {}, json.dumps(facts).encode()
        if not path.startswith("/tiny/model/resolve/") or name in refused:
            return 404, {}, b""
        body = (folder / name).read_bytes()
        return 200, {"ETag": hashlib.sha256(body).hexdigest(), "X-Repo-Commit": "a" * 40}, body

    with serving(respond) as url:
        monkeypatch.setenv("HF_ENDPOINT", url)
        yield refused


@pytest.mark.parametrize("dtype", [np.float32, ml_dtypes.bfloat16])
def test_converted_models_compute_what_their_checkpoint_does(tmp_path, monkeypatch, dtype):
    weights = write_checkpoint(source := tmp_path / "model", dtype=dtype)
    monkeypatch.setattr(setup, "scale_from", lambda _: Scale(0, 1))  # it reranks at random
    # With random weights, sums of int8 overflow on some processors. Trained ones seldom do.
    load = ctranslate2.Encoder
    monkeypatch.setattr(ctranslate2, "Encoder", lambda at, **_: load(at, compute_type="float32"))
    for kind in ("embedder", "reranker"):
        setup.prepare(Model(str(source), kind), tmp_path / kind)

    means = normalised(np.array([states(weights, text).mean(0) for text in TEXTS]))
    cosines = LocalEmbedder(tmp_path / "embedder").embed(TEXTS) @ means.T
    assert np.array_equal(cosines > 0.99, np.eye(len(TEXTS)))
    scores = Reranker(tmp_path / "reranker").scores("who paid", TEXTS)
    assert scores == pytest.approx([logit(weights, "who paid", text) for text in TEXTS], abs=0.04)


def test_a_hub_model_is_described_first_and_downloaded_once(command, hub, tmp_path):
    settings = {"embedding_model": "tiny/model", "reranker_model": "off"}
    status, said = command("setup", **settings)
    assert status == 0, said
    assert said.index("tiny/model (mit): 0 MB to download") < said.index("Preparing")
    assert not list(tmp_path.glob("cache/**/*.safetensors"))
    assert not list(tmp_path.glob("home/**/model.bin"))
    assert "Preparing" not in command("setup", **settings)[1]

    [weights] = tmp_path.glob("cache/models/*/model.bin")
    weights.write_bytes(bytes(weights.stat().st_size))
    assert "Preparing" in command("setup", **settings)[1]


def test_a_failed_download_leaves_nothing_and_says_what_to_do(command, hub, tmp_path):
    hub.add("model.safetensors")
    status, said = command("setup", embedding_model="tiny/model", reranker_model="off")
    assert status == 1
    assert "tiny/model could not be prepared" in said
    assert "Searching by words works" in said
    assert not [path for path in tmp_path.glob("cache/models/*") if path.is_dir()]


@pytest.mark.parametrize(
    ("config", "complaint"),
    [({"model_type": "llama"}, "llama, is not one of bert"), ({"hidden_act": "silu"}, "variant")],
)
def test_a_model_that_cannot_be_converted_is_refused(command, tmp_path, config, complaint):
    write_checkpoint(tmp_path / "model", **config)
    status, said = command("setup", embedding_model=str(tmp_path / "model"), reranker_model="off")
    assert status == 1
    assert complaint in said


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("./my model", "a folder's full path"), ("~/no such model", "no such folder")],
)
def test_a_bad_name_is_explained(command, name, complaint):
    status, said = command("setup", embedding_model=name, reranker_model="off")
    assert status == 1
    assert complaint in said


def test_nothing_is_downloaded_unless_it_is_wanted(command, hub, tmp_path):
    assert command("setup", "--no-models")[0] == command("setup", meaning="off")[0] == 0
    assert not (tmp_path / "cache").exists()


def test_bundles_get_the_libraries_of_the_extra():
    project = tomllib.loads((ROOT / "packages/snow-search/pyproject.toml").read_text())["project"]
    assert list(libraries.REQUIREMENTS) == project["optional-dependencies"]["meaning"]
