"""Read a plugin's settings into its model. A wrong one warns and never stops the plugin."""

import logging
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Generic

from pydantic import ValidationError

from ._hermes import hermes_config, hermes_home
from ._models import Model, accepted_values, field_schemas

log = logging.getLogger("hermes_search_core.settings")
# For Hermes's log. A plugin's own command, which has no log, shows `warnings` itself.
log.addHandler(logging.NullHandler())

Blocks = list[tuple[str, object]]


@dataclass(frozen=True)
class LoadedSettings(Generic[Model]):
    values: Model
    warnings: tuple[str, ...]


_latest: dict[tuple[object, ...], tuple[tuple[Blocks, list[str]], LoadedSettings[Any]]] = {}


def load_settings(
    model: type[Model], plugin_id: str, *paths: str, clamp: bool = False
) -> LoadedSettings[Model]:
    """The active profile's settings. Cheap enough for every call, and edits show at once.

    They come from the first of the dotted `paths` that the config has (`plugins.<id>` if none
    is given), under those that newer Hermes saves in `plugins.entries.<id>.settings`.
    Every field of `model` needs a default. With `clamp`, a number past a bound takes that bound.
    """
    config = hermes_config()
    paths = paths or (f"plugins.{plugin_id}",)
    candidates = [(path, _lookup(config, path)) for path in paths]
    form = f"plugins.entries.{plugin_id}.settings"
    blocks = [
        next((pair for pair in candidates if pair[1] is not None), candidates[0]),
        (form, _lookup(config, form)),
    ]
    strays = [
        f"The settings under {path} are not read. Move them to {paths[0]}."
        for path in _places_with_settings(config, model, plugin_id)
        if path not in paths
    ]
    key = (hermes_home(), model, plugin_id, paths, clamp)
    latest = _latest.get(key)
    if latest is None or latest[0] != (blocks, strays):
        loaded = _validate(model, blocks, clamp)
        loaded = LoadedSettings(loaded.values, (*strays, *loaded.warnings))
        latest = _latest[key] = ((deepcopy(blocks), strays), loaded)
        for warning in latest[1].warnings:
            log.warning("%s", warning)
    return latest[1]


def _lookup(config: object, path: str) -> object:
    for name in path.split("."):
        config = config.get(name) if isinstance(config, Mapping) else None
    return config


def _places_with_settings(config: object, model: type[Model], plugin_id: str) -> Iterator[str]:
    """Of the places where people put a plugin's block, those that hold one of its settings."""
    for parent in ("", "plugins.", "plugins.entries."):
        for name in dict.fromkeys((plugin_id, plugin_id.replace("-", "_"))):
            block = _lookup(config, parent + name)
            if isinstance(block, Mapping) and not model.model_fields.keys().isdisjoint(block):
                yield parent + name


def _validate(model: type[Model], blocks: Blocks, clamp: bool) -> LoadedSettings[Model]:
    schemas = field_schemas(model) if any(block for _, block in blocks) else {}
    values: dict[str, object] = {}
    warnings: list[str] = []
    for path, block in blocks:
        if not isinstance(block, Mapping):
            if block is not None:
                warnings.append(f"{path} must be a mapping of settings; using the defaults.")
            continue
        for name, value in block.items():
            if name not in schemas:
                if model.model_config.get("extra") != "allow":
                    warnings.append(_unknown(path, str(name), list(schemas)))
                continue
            if value is None:
                continue
            if value is False and "off" in schemas[name].get("enum", ()):
                value = "off"  # YAML reads a bare off as false
            problem = _problem(model, name, value, schemas[name])
            if problem is None:
                values[name] = value
                continue
            # The value stays out of the warning: it may be a secret in the wrong place.
            bound = problem.get("ge", problem.get("le")) if clamp else None
            if bound is not None:
                values[name] = bound
            warnings.append(
                f"{path}.{name} accepts {accepted_values(schemas[name])}{problem.get('why', '')}; "
                f"using {'the default' if bound is None else bound}."
            )
    try:
        return LoadedSettings(model.model_validate(values), tuple(warnings))
    except ValidationError as error:
        why = error.errors()[0]["msg"].removeprefix("Value error, ")
        return LoadedSettings(model(), (*warnings, f"{blocks[0][0]}: {why}; using the defaults."))


def _problem(
    model: type[Model], name: str, value: object, schema: Mapping[str, Any]
) -> dict[str, Any] | None:
    """None if the field takes `value`. Else any bound that it broke, or its validator's reason."""
    is_number = schema.get("type") in ("integer", "number")
    if is_number and (isinstance(value, bool) or str(value).strip().lower() == "nan"):
        return {}
    try:
        model.model_validate({name: value})
    except ValidationError as error:
        for problem in error.errors():
            if problem["loc"][:1] == (name,):
                context = problem.get("ctx", {})
                return {"why": f" ({context['error']})"} if "error" in context else dict(context)
    return None


def _unknown(path: str, name: str, known: list[str]) -> str:
    close = get_close_matches(name, known, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"The settings are {', '.join(known)}."
    return f"{path}.{name} is not a setting. {hint}"
