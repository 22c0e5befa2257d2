"""Explain the configuration. The report is safe to share: it has no key and no address."""

import json
import sys
from collections.abc import Callable

from hermes_search_core import (
    SearchError,
    WebUrl,
    hermes_home,
    plugin_enabled,
    printable,
)

from .arguments import Arguments
from .connection import ca_variable, open_client, proxy_for
from .gateway import parse_endpoint, read_key
from .names import KEY_VARIABLE, PLUGIN_ID, TOOL
from .redaction import DISTINCTIVE_CHARS
from .request import reasoning_effort
from .settings import Settings, load
from .tool import search

LIVE_ARGUMENTS = Arguments(query="Find one recent post by @xai. Answer in a sentence, and cite it.")
_LIVE_MAX_TURNS = 2
_XAI_HOST = "api.x.ai"


def check(*, live: bool) -> bool:
    """Print the report, and say whether all is well."""
    loaded = load()
    settings = loaded.values
    is_enabled = plugin_enabled(PLUGIN_ID)
    home = hermes_home()
    _say("Home", str(home) if (home / "config.yaml").exists() else f"{home} (no config.yaml there)")
    _say("Plugin", "enabled" if is_enabled else f"PROBLEM: run `hermes plugins enable {PLUGIN_ID}`")
    findings = [
        _report("Key", _describe_key),
        _report("Gateway", lambda: _describe_gateway(parse_endpoint(settings.base_url))),
        _report("Model", lambda: _describe_model(settings)),
    ]
    _say("Limits", _describe_limits(settings))
    for warning in loaded.warnings:
        _say("Warning", warning)
    if settings.base_url is None:
        _say("Hint", f"for xAI itself, add `{TOOL}: {{base_url: https://{_XAI_HOST}/v1}}`")
    if not all(findings):
        _say("Result", "not ready; nothing was sent")
        return False
    if live:
        return _search_once(settings) and is_enabled
    verdict = "ready" if is_enabled else "not ready"
    _say("Result", f"{verdict}; nothing was sent (--live runs one billed search)")
    return is_enabled


def _report(label: str, describe: Callable[[], str]) -> bool:
    try:
        _say(label, describe())
    except SearchError as error:
        _say(label, f"PROBLEM: {error.message}")
        return False
    return True


def _describe_key() -> str:
    if len(read_key()) < DISTINCTIVE_CHARS:
        return f"{KEY_VARIABLE} is set, but so short that hiding it may damage answers"
    return f"{KEY_VARIABLE} is set"


def _describe_gateway(endpoint: WebUrl) -> str:
    open_client(endpoint).close()  # fails on unusable proxy or CA settings
    if endpoint.is_loopback:
        place, route = "on this machine", "never through a proxy"
    else:
        place = "xAI itself" if endpoint.host == _XAI_HOST else "on another machine"
        route = "through the environment's proxy" if proxy_for(endpoint) else "with no proxy"
    variable = ca_variable() if endpoint.scheme == "https" else None
    trust = f", trusting the certificates in {variable}" if variable else ""
    return f"{place}, over {endpoint.scheme.upper()}, {route}{trust}"


def _describe_model(settings: Settings) -> str:
    effort, turns = reasoning_effort(settings) or "unset", settings.max_turns or "unset"
    return f"{settings.model}, reasoning_effort {effort}, max_turns {turns}"


def _describe_limits(settings: Settings) -> str:
    return (
        f"{settings.timeout_seconds:g} s a call, replies up to {settings.max_response_bytes} "
        f"bytes, retries {settings.retries} (waiting {settings.retry_base_seconds:g} s times "
        f"the attempt, at most {settings.max_retry_after_seconds:g} s)"
    )


def _search_once(settings: Settings) -> bool:
    turns = min(settings.max_turns or _LIVE_MAX_TURNS, _LIVE_MAX_TURNS)
    outcome = search(LIVE_ARGUMENTS, settings.model_copy(update={"retries": 0, "max_turns": turns}))
    result = json.loads(outcome.result)
    _say("Time", f"{outcome.seconds:.1f} s")
    _say("Tokens", outcome.usage.tokens)
    _say("Cost", outcome.usage.cost)
    if not result["success"]:
        _say("Result", f"PROBLEM ({result['error_type']}): {result['error']}")
        return False
    if not result["citations"]:
        _say("Result", "PROBLEM: the answer cites nothing on X. The gateway may drop the tool.")
        return False
    _say("Result", f"the search worked; citations: {len(result['citations'])}")
    return True


def _say(label: str, text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    line = printable(f"{label + ':':<9}{text}")
    print(line.encode(encoding, "replace").decode(encoding), flush=True)
