"""The process that `snow-search setup` starts, to download and convert one model."""

import json
import shutil
from pathlib import Path
from typing import IO, Any

from filelock import FileLock

from hermes_search_core import StoreError

from ..models import (
    SENTENCEPIECE,
    TOKENIZER,
    WEIGHTS,
    Model,
    Pooling,
    Prefixes,
    Scale,
    usual_prefixes,
)
from ..prepared import Prepared, checksum, is_sound, origin_of
from ..preparing import downloads_of
from . import hub
from .converting import convert, family_of
from .encoders import LocalEmbedder, Reranker, probe_vectors
from .probes import ANSWERS, QUESTIONS, scale_from


def main(answers: IO[bytes], task: str, fields: dict[str, Any], folder: str) -> None:
    model, answer = Model(**fields), {}
    try:
        if task == "describe":
            answer = hub.describe(model.source)
        else:
            prepare(model, Path(folder))
    except StoreError as error:
        answer = {"error": error.message}
    except Exception as error:
        answer = {"error": f"{type(error).__name__}: {error}"}
    answers.write(json.dumps(answer).encode())
    answers.flush()


def prepare(model: Model, folder: Path) -> None:
    draft, downloads = folder.with_name(f".{folder.name}.new"), downloads_of(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        if is_sound(model):  # another process got there first
            return
        try:
            for left in (draft, downloads):
                shutil.rmtree(left, ignore_errors=True)
            draft.mkdir()
            _write(model, _fetched(model, downloads), draft).write(draft)
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
        finally:
            for left in (draft, downloads):
                shutil.rmtree(left, ignore_errors=True)


def _fetched(model: Model, downloads: Path) -> Path:
    if model.is_local:
        if not Path(model.source).is_dir():
            raise StoreError("There is no such folder.")
        return Path(model.source)
    hub.download(model.source, [name for name in model.files if name != WEIGHTS], downloads)
    _describe(model, downloads)  # so that a model that cannot be used is refused before its bulk
    hub.download(model.source, [WEIGHTS], downloads)
    return downloads


def _write(model: Model, source: Path, draft: Path) -> Prepared:
    prepared = _describe(model, source)
    if not (source / WEIGHTS).is_file():
        raise StoreError(f"It has no {WEIGHTS}.")
    convert(source, _read(source / "config.json"), draft, is_reranker=model.kind == "reranker")
    if (source / SENTENCEPIECE).is_file():
        shutil.copyfile(source / SENTENCEPIECE, draft / SENTENCEPIECE)
    else:
        tokenizer = _read(source / TOKENIZER) | {"padding": None, "truncation": None}
        (draft / TOKENIZER).write_text(json.dumps(tokenizer), encoding="utf-8")
    files = sorted(draft.iterdir())
    prepared = prepared._replace(
        sizes={file.name: file.stat().st_size for file in files},
        checksums={file.name: checksum(file) for file in files},
    )
    return prepared._replace(measured=_measured(model, draft, prepared))  # so it is known to run


def _describe(model: Model, source: Path) -> Prepared:
    """From the model's entry in our table, or else from the files of sentence-transformers."""
    if not (config := _read(source / "config.json")):
        raise StoreError("It has no config.json.")
    positions = config.get("max_position_embeddings", 512) - family_of(config).first_position
    if not any((source / name).is_file() for name in (SENTENCEPIECE, TOKENIZER)):
        raise StoreError(f"It has neither {TOKENIZER} nor {SENTENCEPIECE}.")
    for module in _read(source / "modules.json"):
        if not module["type"].endswith((".Transformer", ".Pooling", ".Normalize")):
            raise StoreError(f"It has a step that cannot be converted, {module['type']}.")
    trained_on = _read(source / "sentence_bert_config.json").get("max_seq_length")
    return Prepared(
        source=model.source,
        origin=origin_of(model),
        family=config["model_type"],
        pooling=model.pooling or _pooling(source),
        prefixes=Prefixes(*model.prefixes) if model.prefixes else _prefixes(model, source),
        max_tokens=model.max_tokens or min(trained_on or positions, positions),
        measured=Scale(0.0, 1.0),
        sizes={},
        checksums={},
    )


def _pooling(source: Path) -> Pooling:
    config = _read(source / "1_Pooling" / "config.json")
    flags = [name.removeprefix("pooling_mode_") for name, value in config.items() if value is True]
    modes = [flag for flag in flags if flag != "include_prompt"] or [config.get("pooling_mode")]
    if modes in (["cls_token"], ["cls"]):
        return "first"
    if modes in (["mean_tokens"], ["mean"], [None]):
        return "mean"
    raise StoreError("It pools neither by the mean nor by the first token.")


def _prefixes(model: Model, source: Path) -> Prefixes:
    prompts = _read(source / "config_sentence_transformers.json").get("prompts") or {}
    own = Prefixes(prompts.get("query", ""), prompts.get("document") or prompts.get("passage", ""))
    return own if any(own) else usual_prefixes(Path(model.source).name)


def _measured(model: Model, folder: Path, prepared: Prepared) -> Scale:
    if model.kind == "reranker":
        reranker = Reranker(folder, prepared)
        return scale_from([reranker.scores(q, ANSWERS) for q in QUESTIONS])
    questions, answers = probe_vectors(LocalEmbedder(folder, prepared))
    return scale_from((questions @ answers.T).tolist())


def _read(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise StoreError(f"Its {file.name} is not valid JSON.") from error
