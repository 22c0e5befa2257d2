"""Get a model's files from Hugging Face, or from the mirror in HF_ENDPOINT."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from hermes_search_core import StoreError

from ..models import SENTENCEPIECE, TOKENIZER, WEIGHTS

_SMALL_FILES = (
    "config.json",
    "modules.json",
    "1_Pooling/config.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
)
# Plain HTTP keeps no second cache, and its progress shows in the size of the file.
_OPTIONS = ("HF_HUB_DISABLE_XET", "HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_PROGRESS_BARS")


def describe(source: str) -> dict[str, Any]:
    with _hub() as hub:
        facts = hub.model_info(source)
        offered = {file.rfilename for file in facts.siblings}
        if WEIGHTS not in offered:
            raise StoreError(f"It has no {WEIGHTS}.")
        vocabulary = SENTENCEPIECE if SENTENCEPIECE in offered else TOKENIZER
        files = [name for name in (*_SMALL_FILES, vocabulary, WEIGHTS) if name in offered]
        size = sum(hub.get_hf_file_metadata(hub.hf_hub_url(source, f)).size or 0 for f in files)
    licence = facts.card_data and facts.card_data.license
    return {"files": files, "licence": str(licence or ""), "download_mb": round(size / 1e6)}


def download(source: str, files: Iterable[str], folder: Path) -> None:
    with _hub() as hub:
        for name in files:
            hub.hf_hub_download(source, name, local_dir=folder)


@contextlib.contextmanager
def _hub() -> Iterator[Any]:
    os.environ |= dict.fromkeys(_OPTIONS, "1")  # the library reads them as it is imported
    import huggingface_hub

    try:
        yield huggingface_hub
    except StoreError:
        raise
    except Exception as error:  # its errors differ between versions, as its HTTP client does
        raise StoreError(_explained(error, huggingface_hub.constants.ENDPOINT)) from error


def _explained(error: BaseException, hub: str) -> str:
    while error.__cause__ and not hasattr(error, "response"):
        error = error.__cause__
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403, 404):
        return f"{hub} has no such model or file, or wants a token in HF_TOKEN ({status})."
    if status:
        return f"{hub} answered {status}. Try again later."
    return f"The download from {hub} failed: {error}"
