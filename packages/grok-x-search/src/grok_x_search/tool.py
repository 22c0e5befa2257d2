"""One call of the tool: arguments, request, transport, validated answer."""

import logging
import time
from typing import NamedTuple

from hermes_search_core import SearchError, failure, success

from .arguments import Arguments, read_arguments
from .evidence import weigh
from .framing import read_response
from .gateway import Gateway, parse_endpoint, read_key
from .names import IDENTITY, TOOL
from .redaction import Redactor
from .reply import read_reply
from .request import build_request
from .result import lay_out
from .settings import Settings, settings_for_call
from .spending import add_usage, start_call
from .transport import send
from .usage import Usage, read_usage
from .waiting import stop_if_interrupted

log = logging.getLogger(TOOL)


class Outcome(NamedTuple):
    result: str
    """The JSON that the model gets."""
    seconds: float
    usage: Usage


def answer_call(args: object) -> str:
    """Raises SearchError if the call is refused before any request."""
    settings = settings_for_call()
    return search(read_arguments(args, settings.max_handles), settings).result


def search(arguments: Arguments, settings: Settings) -> Outcome:
    """Raises SearchError if the configuration is unusable. Later failures are in the outcome."""
    gateway = Gateway(parse_endpoint(settings.base_url), read_key())
    request = build_request(arguments, settings)
    redactor = Redactor(gateway)
    started = time.monotonic()
    usage = Usage()
    receipt: dict[str, object] = {}
    try:
        stop_if_interrupted()
        day = start_call(settings)
        body, reference = send(gateway, request, settings)
        receipt |= reference
        response = read_response(body)
        usage = read_usage(response)
        add_usage(day, usage)  # a reply that we refuse is billed all the same
        receipt |= usage.fields if settings.report_cost else {}
        evidence = weigh(read_reply(response), arguments, redactor)
        context = {"model": settings.model, "query": redactor.clean(arguments.query), **receipt}
        result = success(lay_out(evidence, arguments, context), secrets=[gateway.key])
        level, verdict = logging.INFO, "succeeded"
    except SearchError as error:
        result = failure(error, IDENTITY | receipt, secrets=[gateway.key])
        level, verdict = logging.WARNING, f"failed ({error.code})"
    seconds = time.monotonic() - started
    figures = redactor.clean(f"tokens: {usage.tokens}; cost: {usage.cost}")
    log.log(level, "X search %s in %.1f s; %s.", verdict, seconds, figures)
    return Outcome(result, seconds, usage)
