"""Text to token ids, without the special tokens that go around them."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from hermes_search_core import valid_unicode

from ..models import SENTENCEPIECE, TOKENIZER
from ..prepared import Prepared

_CHARACTERS_PER_TOKEN = 16
"""More than any real text has, so that a huge one can be cut before it is tokenised."""


class Tokeniser(NamedTuple):
    encode: Callable[[str], list[int]]
    opening: int
    closing: int

    def ids(self, text: str, most: int) -> list[int]:
        return self.encode(valid_unicode(text[: most * _CHARACTERS_PER_TOKEN]))[:most]


_lock = threading.Lock()
_loaded: dict[str, Tokeniser] = {}


def tokeniser_of(folder: Path, prepared: Prepared) -> Tokeniser:
    """Models with the same vocabulary share one."""
    name = SENTENCEPIECE if SENTENCEPIECE in prepared.checksums else TOKENIZER
    with _lock:
        if (checksum := prepared.checksums[name]) not in _loaded:
            load = _sentencepiece if name == SENTENCEPIECE else _tokenizers
            _loaded[checksum] = load((folder / name).read_bytes())
        return _loaded[checksum]


def _sentencepiece(content: bytes) -> Tokeniser:
    """XLM-R's vocabulary takes 57 MB this way, and 300 MB or more from its tokenizer.json."""
    from sentencepiece import SentencePieceProcessor

    pieces = SentencePieceProcessor(model_proto=content)

    def encode(text: str) -> list[int]:
        # XLM-R numbers the pieces from one higher, and has 3 for the unknown piece.
        return [piece + 1 if piece else 3 for piece in pieces.encode(text)]

    return Tokeniser(encode, opening=0, closing=2)


def _tokenizers(content: bytes) -> Tokeniser:
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_str(content.decode())
    if hasattr(tokenizer, "compile"):  # from tokenizers 1.0
        tokenizer = tokenizer.compile()
    opening, closing = tokenizer.encode("").ids
    return Tokeniser(
        lambda text: list(tokenizer.encode(text, add_special_tokens=False).ids), opening, closing
    )
