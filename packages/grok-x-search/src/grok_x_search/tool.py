"""One call of the tool: arguments, request, transport, validated answer."""

import logging
import time
from typing import NamedTuple

from hermes_search_core import SearchError, failure, parse_arguments, success

from .arguments import Arguments
from .evidence import weigh
from .framing import read_response
from .gateway import Gateway, parse_endpoint, read_key
from .names import IDENTITY, TOOL
from .redaction import Redactor
from .reply import read_reply
from .request import build_request
from .result import lay_out
from .settings import Settings, load
from .transport import send
from .usage import Usage, read_usage

log = logging.getLogger(TOOL)


class Outcome(NamedTuple):
    result: str
    """The JSON that the model gets."""
    seconds: float
    usage: Usage


def answer_call(args: object) -> str:
    """Raises SearchError if the call is refused before any request."""
    arguments = parse_arguments(Arguments, args)
    return search(arguments, load().values).result


def search(arguments: Arguments, settings: Settings) -> Outcome:
    """Raises SearchError if the configuration is unusable. Later failures are in the outcome."""
    gateway = Gateway(parse_endpoint(settings.base_url), read_key())
    request = build_request(arguments, settings)
    redactor = Redactor(gateway)
    started = time.monotonic()
    usage = Usage(None, None, None)
    reference: dict[str, str] = {}
    try:
        body, reference = send(gateway, request, settings)
        response = read_response(body)
        usage = read_usage(response)
        evidence = weigh(read_reply(response), arguments, redactor)
        context = {"model": settings.model, "query": redactor.clean(arguments.query), **reference}
        result = success(lay_out(evidence, arguments, context), secrets=[gateway.key])
        level, verdict = logging.INFO, "succeeded"
    except SearchError as error:
        result = failure(error, IDENTITY | reference, secrets=[gateway.key])
        level, verdict = logging.WARNING, f"failed ({error.code})"
    seconds = time.monotonic() - started
    # A reply that we refuse is billed all the same.
    figures = redactor.clean(f"tokens: {usage.tokens}; cost: {usage.cost}")
    log.log(level, "X search %s in %.1f s; %s.", verdict, seconds, figures)
    return Outcome(result, seconds, usage)
