"""Where scores come from under some settings: a prepared model, or an endpoint."""

from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit, urlunsplit

from hermes_search_core import ConfigurationError, get_secret

from .models import Model, chosen_embedder, chosen_reranker
from .prepared import Prepared, file_name, folder_of
from .values import SET_UP

if TYPE_CHECKING:
    from ..settings import Settings

KEY_VARIABLE = "SNOW_SEARCH_EMBEDDING_KEY"


class Source(NamedTuple):
    key: str
    """Names its vectors."""
    folder: str = ""
    url: str = ""
    model: str = ""
    secret: str = ""


def embedder_source(settings: "Settings") -> Source:
    """Raises ConfigurationError."""
    if not settings.embedding_url:
        return _prepared(chosen_embedder(settings), "embedding model")
    url, model = _endpoint(settings.embedding_url), settings.embedding_model
    if not model:
        raise ConfigurationError("embedding_url needs embedding_model, the name of its model.")
    secret = get_secret(KEY_VARIABLE) or ""
    if not (secret.isascii() and secret.isprintable()):
        raise ConfigurationError(f"{KEY_VARIABLE} holds characters that no key has.")
    return Source(file_name(model, url), url=url, model=model, secret=secret)


def reranker_source(settings: "Settings") -> Source | None:
    """Raises ConfigurationError."""
    model = chosen_reranker(settings)
    return _prepared(model, "reranker") if model else None


def _prepared(model: Model, noun: str) -> Source:
    folder = folder_of(model)
    if prepared := Prepared.read(folder):
        return Source(prepared.key, folder=str(folder))
    raise ConfigurationError(f"The {noun} is not on this machine. {SET_UP}")


def _endpoint(address: str) -> str:
    try:
        url = urlsplit(address)
        is_sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        raise ConfigurationError(
            "embedding_url must be an http or https address, such as http://localhost:11434/v1."
        )
    path = url.path.rstrip("/").removesuffix("/embeddings")
    return urlunsplit(url._replace(path=f"{path}/embeddings", fragment=""))
