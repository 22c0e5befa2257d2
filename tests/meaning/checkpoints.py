"""Tiny checkpoints with random weights, and what they compute in plain NumPy."""

import json
import math
import re

import numpy as np
from safetensors.numpy import save_file

from snow_search.meaning.child.probes import PROBES

WIDTH, HEADS, LAYERS = 32, 2, 2
TOPICS = {
    word: topic
    for topic, pair in enumerate(PROBES.items())
    for word in re.findall(r"\w+", " ".join(pair).lower())
}
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *TOPICS]
_SPECIAL = {"[CLS]": 2, "[SEP]": 3}
_TOKENIZER = {
    "version": "1.0",
    "added_tokens": [],
    "normalizer": {"type": "Lowercase"},
    "pre_tokenizer": {"type": "Whitespace"},
    "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
    "model": {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
        "vocab": {name: number for number, name in enumerate(VOCABULARY)},
    },
}


def write_checkpoint(folder, *, dtype=np.float32, **config):
    """A BERT that can embed and rerank. Returns its weights."""
    random, weights = np.random.default_rng(0), {}

    def linear(name, rows, columns):
        weights[f"{name}.weight"] = random.normal(0, columns**-0.5, (rows, columns))
        weights[f"{name}.bias"] = random.normal(0, 0.1, rows)

    def norm(name):
        weights[f"{name}.weight"] = random.normal(1, 0.1, WIDTH)
        weights[f"{name}.bias"] = random.normal(0, 0.1, WIDTH)

    for name, rows in (("word", len(VOCABULARY)), ("position", 256), ("token_type", 2)):
        weights[f"embeddings.{name}_embeddings.weight"] = random.normal(0, 1, (rows, WIDTH))
    # Set-up refuses a model to which a question is no closer to its answer than to other texts.
    topics = random.normal(0, 3, (len(PROBES), WIDTH))
    weights["embeddings.word_embeddings.weight"][4:] += topics[list(TOPICS.values())]
    norm("embeddings.LayerNorm")
    for layer in range(LAYERS):
        at = f"encoder.layer.{layer}."
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            linear(f"{at}attention.{name}", WIDTH, WIDTH)
        linear(f"{at}intermediate.dense", 2 * WIDTH, WIDTH)
        linear(f"{at}output.dense", WIDTH, 2 * WIDTH)
        norm(f"{at}attention.output.LayerNorm")
        norm(f"{at}output.LayerNorm")
    linear("pooler.dense", WIDTH, WIDTH)
    linear("classifier", 1, WIDTH)
    folder.mkdir(exist_ok=True)
    stored = {name: each.astype(dtype) for name, each in weights.items()}
    save_file(stored, str(folder / "model.safetensors"))
    usual = {"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12}
    usual |= {"num_hidden_layers": LAYERS, "num_attention_heads": HEADS}
    usual |= {"max_position_embeddings": 256}
    (folder / "config.json").write_text(json.dumps(usual | config))
    (folder / "tokenizer.json").write_text(json.dumps(_TOKENIZER))
    return weights


def _ids(text):
    return [*map(VOCABULARY.index, text.split()), _SPECIAL["[SEP]"]]


def states(weights, first, second=None):
    """The last layer's output for a text or a pair."""

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    ids, more = [_SPECIAL["[CLS]"], *_ids(first)], _ids(second) if second else []
    rows = {"word": ids + more, "token_type": [0] * len(ids) + [1] * len(more)}
    rows["position"] = list(range(len(ids + more)))
    x = sum(weights[f"embeddings.{name}_embeddings.weight"][at] for name, at in rows.items())
    x = norm(x, "embeddings.LayerNorm")
    for layer in range(LAYERS):
        at = f"encoder.layer.{layer}."
        query, key, value = (
            linear(x, f"{at}attention.self.{name}").reshape(len(x), HEADS, -1).swapaxes(0, 1)
            for name in ("query", "key", "value")
        )
        attention = np.exp(query @ key.swapaxes(1, 2) / math.sqrt(WIDTH / HEADS))
        mixed = (attention / attention.sum(-1, keepdims=True) @ value).swapaxes(0, 1)
        x = x + linear(mixed.reshape(x.shape), f"{at}attention.output.dense")
        x = norm(x, f"{at}attention.output.LayerNorm")
        inner = linear(x, f"{at}intermediate.dense")
        inner *= (1 + np.vectorize(math.erf)(inner / math.sqrt(2))) / 2
        x = norm(x + linear(inner, f"{at}output.dense"), f"{at}output.LayerNorm")
    return x


def logit(weights, question, text):
    first = states(weights, question, text)[0]
    pooled = np.tanh(weights["pooler.dense.weight"] @ first + weights["pooler.dense.bias"])
    return float((weights["classifier.weight"] @ pooled + weights["classifier.bias"])[0])
