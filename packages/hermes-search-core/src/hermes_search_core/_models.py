"""Derive a tool's schema from a pydantic model, and check a call against it."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ._errors import ArgumentError

Model = TypeVar("Model", bound=BaseModel)

_MAX_PROBLEMS = 5
_KINDS = {
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "array": "a list",
    "object": "a mapping",
}


def parse_arguments(model: type[Model], arguments: object) -> Model:
    """Validate a tool call. Null means absent. Raises ArgumentError, naming the argument."""
    if arguments is None:
        arguments = {}
    if not isinstance(arguments, Mapping):
        raise ArgumentError("The arguments must be a JSON object.")
    try:
        return model.model_validate({k: v for k, v in arguments.items() if v is not None})
    except ValidationError as error:
        problems = [
            ": ".join([*map(str, problem["loc"][:1]), problem["msg"].removeprefix("Value error, ")])
            for problem in error.errors()[:_MAX_PROBLEMS]
        ]
        raise ArgumentError("; ".join(dict.fromkeys(problems))) from None


def tool_schema(name: str, description: str, model: type[BaseModel]) -> dict[str, Any]:
    """The schema for `ctx.register_tool`, in the plain subset that every provider accepts."""
    parameters: dict[str, Any] = {"type": "object", "properties": field_schemas(model)}
    if required := model.model_json_schema().get("required"):
        parameters["required"] = required
    return {"name": name, "description": description, "parameters": parameters}


def field_schemas(model: type[BaseModel]) -> dict[str, dict[str, Any]]:
    """Each field's JSON schema, without titles, references or null alternatives."""
    schema = model.model_json_schema()
    definitions = schema.get("$defs", {})
    return {name: _simplify(field, definitions) for name, field in schema["properties"].items()}


def accepted_values(schema: Mapping[str, Any]) -> str:
    """What a field from `field_schemas` accepts, in words: "a whole number from 0 to 5"."""
    if "enum" in schema:
        return "one of " + ", ".join(
            value if isinstance(value, str) else json.dumps(value) for value in schema["enum"]
        )
    if "anyOf" in schema:
        return " or ".join(map(accepted_values, schema["anyOf"]))
    kind = _KINDS.get(schema.get("type", ""), "any value")
    if schema.get("items"):
        return f"{kind}, each item {accepted_values(schema['items'])}"
    if "minimum" in schema and "maximum" in schema:
        return f"{kind} from {schema['minimum']} to {schema['maximum']}"
    limits = {
        "minimum": "at least",
        "exclusiveMinimum": "above",
        "maximum": "at most",
        "exclusiveMaximum": "below",
    }
    return ", ".join(
        [kind, *(f"{words} {schema[k]}" for k, words in limits.items() if k in schema)]
    )


def _simplify(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    schema = {k: v for k, v in schema.items() if k != "title" and v is not None}
    if "$ref" in schema:
        return _simplify(definitions[schema.pop("$ref").rpartition("/")[2]] | schema, definitions)
    if "anyOf" in schema:
        choices = [_simplify(c, definitions) for c in schema.pop("anyOf") if c != {"type": "null"}]
        schema = (choices[0] if len(choices) == 1 else {"anyOf": choices}) | schema
    if "items" in schema:
        schema["items"] = _simplify(schema["items"], definitions)
    if "properties" in schema:
        properties = schema["properties"].items()
        schema["properties"] = {name: _simplify(field, definitions) for name, field in properties}
    return schema
