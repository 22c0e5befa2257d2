"""Turn a checkpoint's safetensors into an int8 model for CTranslate2, without PyTorch."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import ml_dtypes  # noqa: F401 (it teaches NumPy bfloat16, in which many models are saved)
import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from numpy.typing import NDArray
from safetensors import safe_open

from hermes_search_core import StoreError

from ..models import WEIGHTS
from .encoders import HEAD, Floats

_ROWS_AT_ONCE = 8192


class Family(NamedTuple):
    """Where a kind of checkpoint differs from BERT's."""

    first_position: int = 0
    pooler: str = "pooler.dense"
    classifier: str = "classifier"


_ROBERTA = Family(first_position=2, pooler="classifier.dense", classifier="classifier.out_proj")
FAMILIES = {"bert": Family(), "roberta": _ROBERTA, "xlm-roberta": _ROBERTA}
_ATTENTION = ("attention.self.query", "attention.self.key", "attention.self.value")
_ACTIVATIONS = {
    "gelu": common_spec.Activation.GELU,
    "gelu_new": common_spec.Activation.GELUTanh,
    "relu": common_spec.Activation.RELU,
}


def family_of(config: Mapping[str, Any]) -> Family:
    kind = config.get("model_type")
    if kind not in FAMILIES:
        raise StoreError(f"Its kind, {kind}, is not one of {', '.join(FAMILIES)}.")
    is_usual = config.get("position_embedding_type", "absolute") == "absolute"
    if not is_usual or config["hidden_act"] not in _ACTIVATIONS:
        raise StoreError(f"It is a variant of {kind} that cannot be converted.")
    return FAMILIES[kind]


class _Weights:
    def __init__(self, file: Any) -> None:
        self._file = file
        stored: list[str] = file.keys()
        self._names = {name.removeprefix(f"{kind}."): name for name in stored for kind in FAMILIES}

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def floats(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(self._stored(name)), dtype=np.float32)

    def fill_norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self.floats(f"{name}.weight"), self.floats(f"{name}.bias")

    def fill_linear(self, spec: Any, *names: str) -> None:
        weight = np.concatenate([self.floats(f"{name}.weight") for name in names])
        spec.weight, spec.weight_scale = _quantised(weight)
        spec.bias = np.concatenate([self.floats(f"{name}.bias") for name in names])

    def fill_table(self, spec: Any, name: str) -> None:
        """In pieces, as a large vocabulary would take a gigabyte at once."""
        table = self._file.get_slice(self._stored(name))
        rows = table.get_shape()[0]
        pieces = [
            _quantised(table[start : min(start + _ROWS_AT_ONCE, rows)].astype(np.float32))
            for start in range(0, rows, _ROWS_AT_ONCE)
        ]
        spec.weight, spec.weight_scale = map(np.concatenate, zip(*pieces, strict=True))

    def _stored(self, name: str) -> str:
        if name not in self._names:
            raise StoreError(f"Its weights lack {name}.")
        return self._names[name]


def convert(source: Path, config: Mapping[str, Any], target: Path, *, is_reranker: bool) -> None:
    """Raises StoreError for a model that it cannot convert."""
    family = family_of(config)
    with safe_open(source / WEIGHTS, framework="numpy") as file:
        weights = _Weights(file)
        spec = transformer_spec.TransformerEncoderModelSpec(
            _encoder(weights, family, config),
            pooling_layer=is_reranker,
            pooling_activation=common_spec.Activation.Tanh,
        )
        if is_reranker:
            np.save(target / HEAD, _head(weights, family))
            weights.fill_linear(spec.pooler_dense, family.pooler)
    spec.config.layer_norm_epsilon, spec.config.unk_token = config["layer_norm_eps"], ""
    spec.register_vocabulary([""] * spec.get_vocabulary_size())
    spec.validate()
    spec.optimize()
    spec.save(str(target))
    # The model is given ids, and names for a large vocabulary would take 35 MB of memory.
    (target / "vocabulary.json").write_text(json.dumps([""]), encoding="utf-8")


def _encoder(weights: _Weights, family: Family, config: Mapping[str, Any]) -> Any:
    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=_ACTIVATIONS[config["hidden_act"]],
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    words, types = encoder.embeddings
    weights.fill_table(words, "embeddings.word_embeddings.weight")
    positions = weights.floats("embeddings.position_embeddings.weight")[family.first_position :]
    types.weight = weights.floats("embeddings.token_type_embeddings.weight")
    encoder.position_encodings.encodings = positions
    weights.fill_norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}.", layer.self_attention
        weights.fill_linear(attention.linear[0], *(at + name for name in _ATTENTION))
        weights.fill_linear(attention.linear[1], at + "attention.output.dense")
        weights.fill_norm(attention.layer_norm, at + "attention.output.LayerNorm")
        weights.fill_linear(layer.ffn.linear_0, at + "intermediate.dense")
        weights.fill_linear(layer.ffn.linear_1, at + "output.dense")
        weights.fill_norm(layer.ffn.layer_norm, at + "output.LayerNorm")
    return encoder


def _head(weights: _Weights, family: Family) -> Floats:
    if f"{family.classifier}.weight" not in weights:
        raise StoreError("It is not a reranker: it has no layer that gives a score.")
    weight, bias = (weights.floats(f"{family.classifier}.{part}") for part in ("weight", "bias"))
    if len(bias) > 2:
        raise StoreError(f"It is not a reranker: it tells {len(bias)} classes apart.")
    rows = np.column_stack([weight, bias])
    return np.asarray(rows[0] if len(rows) == 1 else rows[1] - rows[0], dtype=np.float32)


def _quantised(rows: Floats) -> tuple[NDArray[np.int8], Floats]:
    scales = 127 / np.maximum(np.abs(rows).max(axis=1), np.float32(1e-12))
    return np.rint(rows * scales[:, None]).astype(np.int8), scales
