"""Embeddings from an OpenAI-compatible endpoint. Every text is masked before it is sent."""

import contextlib
import ipaddress
import math
import time
from collections.abc import Sequence

import httpx
import numpy as np

from hermes_search_core import UpstreamError, mask_secrets, valid_unicode

from ..models import Scale, usual_prefixes
from ..sources import KEY_VARIABLE, Source
from .encoders import Floats, normalised, probe_vectors
from .probes import scale_from

_PATIENCE_SECONDS = 120.0
_PAUSES = (0.5, 2.0)
_LONGEST_PAUSE_SECONDS = 20.0
_LONGEST_TEXT = 2000
_PASSING = (408, 429, 500, 502, 503, 504)
_ADVICE = {
    401: f" Check {KEY_VARIABLE}.",
    403: f" Check {KEY_VARIABLE}.",
    400: " Check embedding_model.",
    404: " Check embedding_url and embedding_model.",
}


class Endpoint:
    is_remote = True
    batch = 64

    def __init__(self, source: Source) -> None:
        self._source, self.prefixes = source, usual_prefixes(source.model)
        self._scale: Scale | None = None
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {source.secret}"} if source.secret else {},
            # What is meant for this machine never goes through a proxy.
            transport=httpx.HTTPTransport() if _is_loopback(source.url) else None,
        )

    def scale(self, deadline: float = math.inf) -> Scale:
        if self._scale is None:
            questions, answers = probe_vectors(self, deadline)
            self._scale = scale_from((questions @ answers.T).tolist())
        return self._scale

    def embed(self, texts: Sequence[str], deadline: float = math.inf) -> Floats:
        masked = [valid_unicode(mask_secrets(text))[:_LONGEST_TEXT] for text in texts]
        batches = [masked[at : at + self.batch] for at in range(0, len(masked), self.batch)]
        return np.concatenate([_vectors(self._post(b, deadline), len(b)) for b in batches])

    def _post(self, texts: list[str], deadline: float) -> httpx.Response:
        response = self._attempt(texts, deadline)
        # Only background work can afford to wait.
        for pause in _PAUSES if deadline == math.inf else ():
            if response.status_code in _PASSING:
                with contextlib.suppress(KeyError, ValueError):
                    pause = max(pause, int(response.headers["Retry-After"]))
                time.sleep(min(pause, _LONGEST_PAUSE_SECONDS))
                response = self._attempt(texts, deadline)
        if not response.is_success:
            # Its own words stay out: they may repeat the key, or the text.
            status = response.status_code
            raise UpstreamError(
                f"The embedding endpoint answered {status}.{_ADVICE.get(status, '')}"
            )
        return response

    def _attempt(self, texts: list[str], deadline: float) -> httpx.Response:
        seconds = min(deadline - time.monotonic(), _PATIENCE_SECONDS)
        if seconds <= 0:
            raise TimeoutError
        body = {"model": self._source.model, "input": texts, "encoding_format": "float"}
        try:
            return self._client.post(self._source.url, json=body, timeout=seconds)
        except httpx.TimeoutException as error:
            raise TimeoutError from error
        except httpx.HTTPError as error:
            raise UpstreamError("The embedding endpoint cannot be reached.") from error


def _vectors(response: httpx.Response, count: int) -> Floats:
    with contextlib.suppress(ValueError, TypeError, KeyError, AttributeError):
        items = sorted(response.json()["data"], key=lambda item: item.get("index", 0))
        vectors = np.array([item["embedding"] for item in items], dtype=np.float32)
        if vectors.ndim == 2 and vectors.size and len(vectors) == count:
            return normalised(np.asarray_chkfinite(vectors))
    raise UpstreamError("The embedding endpoint's answer is not one vector for each text.")


def _is_loopback(url: str) -> bool:
    host = httpx.URL(url).host
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
