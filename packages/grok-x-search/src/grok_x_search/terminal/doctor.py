"""`grok-x-search doctor`. The report is safe to share: it has no key and no address."""

import json
from collections.abc import Callable, Iterator

from hermes_search_core import Check, SearchError, WebUrl, plugin_checks

from .. import __version__
from ..arguments import Arguments
from ..connection import ca_variable, open_client, proxy_for
from ..gateway import parse_endpoint, read_key
from ..names import KEY_VARIABLE, PLUGIN_ID
from ..redaction import DISTINCTIVE_CHARS
from ..request import reasoning_effort
from ..settings import Settings, is_about_a_limit, load
from ..spending import Day, days_since, limit_reached, today
from ..tool import search
from ..usage import counted, dollars
from .spent import describe_limits

LIVE_ARGUMENTS = Arguments(query="Find one recent post by @xai. Answer in a sentence, and cite it.")
_LIVE_MAX_TURNS = 2
_XAI_HOST = "api.x.ai"


def checks(*, live: bool) -> Iterator[Check]:
    loaded = load()
    settings = loaded.values
    yield from plugin_checks(PLUGIN_ID, __version__)
    found = [
        _attempt("key", _describe_key),
        _attempt("gateway", lambda: _describe_gateway(parse_endpoint(settings.base_url))),
        _attempt("model", lambda: _describe_model(settings)),
        Check("limits", "ok", _describe_limits(settings)),
        _spending(settings),
        *(
            Check("settings", "problem" if is_about_a_limit(warning) else "note", warning)
            for warning in loaded.warnings
        ),
    ]
    yield from found
    if any(check.status == "problem" for check in found):
        yield Check("search", "note", "It is not ready; nothing was sent.")
    elif live:
        yield _search_once(settings)
    else:
        yield Check("search", "ok", "It is ready; nothing was sent. --live runs one billed search.")


def _attempt(name: str, describe: Callable[[], str]) -> Check:
    try:
        return Check(name, "ok", describe())
    except SearchError as error:
        return Check(name, "problem", error.message)


def _describe_key() -> str:
    if len(read_key()) < DISTINCTIVE_CHARS:
        return f"{KEY_VARIABLE} is set, but so short that hiding it may damage answers."
    return f"{KEY_VARIABLE} is set."


def _describe_gateway(endpoint: WebUrl) -> str:
    open_client(endpoint).close()  # fails on unusable proxy or CA settings
    if endpoint.is_loopback:
        place, route = "on this machine", "never through a proxy"
    else:
        place = "xAI itself" if endpoint.host == _XAI_HOST else "on another machine"
        route = "through the environment's proxy" if proxy_for(endpoint) else "with no proxy"
    variable = ca_variable() if endpoint.scheme == "https" else None
    trust = f", trusting the certificates in {variable}" if variable else ""
    return f"It is {place}, over {endpoint.scheme.upper()}, {route}{trust}."


def _describe_model(settings: Settings) -> str:
    effort, turns = reasoning_effort(settings) or "unset", settings.max_turns or "unset"
    return f"{settings.model}, reasoning_effort {effort}, max_turns {turns}."


def _describe_limits(settings: Settings) -> str:
    return (
        f"{settings.timeout_seconds:g} s a call, replies up to {settings.max_response_bytes} "
        f"bytes, retries {settings.retries} (waiting {settings.retry_base_seconds:g} s times "
        f"the attempt, at most {settings.max_retry_after_seconds:g} s)."
    )


def _spending(settings: Settings) -> Check:
    try:
        day = next((day for day in days_since(today()) if day.day == today()), Day(today()))
    except SearchError as error:
        return Check("spending", "problem" if settings.has_daily_limit else "note", error.message)
    if refusal := limit_reached(day, settings):
        return Check("spending", "note", refusal)
    told = (
        f"Today: {counted(day.calls, 'call')}, {dollars(day.cost_usd)}. {describe_limits(settings)}"
    )
    if settings.daily_limit_usd is not None and day.calls and not day.calls_with_cost:
        advice = "No call reported a cost today. If none ever does, only daily_limit_calls works."
        return Check("spending", "note", f"{told} {advice}")
    return Check("spending", "ok", told)


def _search_once(settings: Settings) -> Check:
    turns = min(settings.max_turns or _LIVE_MAX_TURNS, _LIVE_MAX_TURNS)
    outcome = search(LIVE_ARGUMENTS, settings.model_copy(update={"retries": 0, "max_turns": turns}))
    result, usage = json.loads(outcome.result), outcome.usage
    figures = f"Time: {outcome.seconds:.1f} s; tokens: {usage.tokens}; {usage.summary}."
    if not result["success"]:
        return Check("search", "problem", f"{result['error']} ({result['error_type']}) {figures}")
    if not result["citations"]:
        cause = "The answer cites nothing on X. The gateway may drop the tool."
        return Check("search", "problem", f"{cause} {figures}")
    cited = counted(len(result["citations"]), "citation")
    return Check("search", "ok", f"The search worked, and gave {cited}. {figures}")
