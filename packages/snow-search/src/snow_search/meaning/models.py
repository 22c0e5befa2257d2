"""The models that we know, and those that the settings choose."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from hermes_search_core import ConfigurationError

if TYPE_CHECKING:
    from ..settings import Settings

Kind = Literal["embedder", "reranker"]
Pooling = Literal["mean", "first"]

WEIGHTS = "model.safetensors"
SENTENCEPIECE = "sentencepiece.bpe.model"
TOKENIZER = "tokenizer.json"


class Scale(NamedTuple):
    """A model's median score for a question and an unrelated text, and for its answer."""

    unrelated: float
    related: float

    def strength(self, score: float) -> float:
        return (score - self.unrelated) / (self.related - self.unrelated)


class Prefixes(NamedTuple):
    """What a model was trained to see before each text."""

    question: str = ""
    passage: str = ""


class Model(NamedTuple):
    """What is unset is read from the model's files when it is prepared."""

    source: str
    """A Hugging Face id, or an absolute path."""
    kind: Kind
    files: tuple[str, ...] = ()
    licence: str = ""
    download_mb: int | None = None
    disk_mb: int | None = None
    pooling: Pooling | None = None
    prefixes: Prefixes | None = None
    max_tokens: int | None = None

    @property
    def is_local(self) -> bool:
        return Path(self.source).is_absolute()


class Pair(NamedTuple):
    embedder: Model
    reranker: Model


PAIRS = {
    "multilingual": Pair(
        Model(
            "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
            "embedder",
            files=("config.json", SENTENCEPIECE, WEIGHTS),
            licence="Apache-2.0",
            download_mb=476,
            disk_mb=125,
            pooling="mean",
            prefixes=Prefixes(),
            max_tokens=128,
        ),
        Model(
            "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
            "reranker",
            files=("config.json", SENTENCEPIECE, WEIGHTS),
            licence="Apache-2.0",
            download_mb=476,
            disk_mb=125,
            max_tokens=512,
        ),
    ),
    "english": Pair(
        Model(
            "sentence-transformers/all-MiniLM-L6-v2",
            "embedder",
            files=("config.json", TOKENIZER, WEIGHTS),
            licence="Apache-2.0",
            download_mb=91,
            disk_mb=24,
            pooling="mean",
            prefixes=Prefixes(),
            max_tokens=256,
        ),
        Model(
            "cross-encoder/ms-marco-MiniLM-L6-v2",
            "reranker",
            files=("config.json", TOKENIZER, WEIGHTS),
            licence="Apache-2.0",
            download_mb=92,
            disk_mb=24,
            max_tokens=512,
        ),
    ),
}
KNOWN = {model.source: model for pair in PAIRS.values() for model in pair}

# Families that need prefixes, and do not say so in their files.
_PREFIXES = {
    r"\be5-(small|base|large)(?!-instruct)": Prefixes("query: ", "passage: "),
    r"nomic-embed-text": Prefixes("search_query: ", "search_document: "),
    r"bge-\w+-en|mxbai-embed-large": Prefixes(
        "Represent this sentence for searching relevant passages: "
    ),
}
_HUB_ID = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)


def usual_prefixes(name: str) -> Prefixes:
    found = (each for family, each in _PREFIXES.items() if re.search(family, name.lower()))
    return next(found, Prefixes())


def chosen_embedder(settings: "Settings") -> Model:
    """For settings that name no endpoint. Raises ConfigurationError."""
    name = settings.embedding_model or PAIRS[settings.meaning_models].embedder.source
    return _named(name, "embedder", setting="embedding_model")


def chosen_reranker(settings: "Settings") -> Model | None:
    """Raises ConfigurationError."""
    name = settings.reranker_model or PAIRS[settings.meaning_models].reranker.source
    return None if name == "off" else _named(name, "reranker", setting="reranker_model")


def chosen_models(settings: "Settings") -> list[Model]:
    """Those that run on this machine. Raises ConfigurationError."""
    embedder = None if settings.embedding_url else chosen_embedder(settings)
    return [model for model in (embedder, chosen_reranker(settings)) if model]


def _named(name: str, kind: Kind, *, setting: str) -> Model:
    if name in KNOWN and KNOWN[name].kind == kind:
        return KNOWN[name]
    if _HUB_ID.fullmatch(name) and name != "off":
        return Model(name, kind)
    path = Path.home() / name[2:] if name.startswith(("~/", "~\\")) else Path(name)
    if not path.is_absolute():
        raise ConfigurationError(f"{setting} must be a Hugging Face id, or a folder's full path.")
    return Model(str(path), kind)
