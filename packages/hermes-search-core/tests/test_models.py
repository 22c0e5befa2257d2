from enum import StrEnum

import pytest
from pydantic import BaseModel, Field, model_validator

from hermes_search_core import ArgumentError, parse_arguments, tool_schema


class Order(StrEnum):
    NEWEST = "newest"
    OLDEST = "oldest"


class Arguments(BaseModel):
    title: str = Field(description="What to find.")
    limit: int = Field(10, ge=1)
    order: Order | None = None
    tags: list[str] | None = None

    @model_validator(mode="after")
    def _not_both(self):
        if self.order and self.tags:
            raise ValueError("order and tags cannot be combined")
        return self


def test_null_means_absent():
    assert parse_arguments(Arguments, {"title": "a", "limit": None}) == Arguments(title="a")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (None, "^title: Field required$"),
        ({"title": "a", "limit": "private", "tags": [1]}, "^limit: .*integer; tags: .*string$"),
        ({"title": "a", "order": "newest", "tags": ["b"]}, "^order and tags cannot be combined$"),
        (["a"], "JSON object"),
    ],
)
def test_an_error_names_the_argument_without_quoting_it(arguments, message):
    with pytest.raises(ArgumentError, match=message) as caught:
        parse_arguments(Arguments, arguments)
    assert "private" not in caught.value.message


def test_the_schema_is_flat():
    assert tool_schema("find", "Finds.", Arguments) == {
        "name": "find",
        "description": "Finds.",
        "parameters": {
            "type": "object",
            "properties": {
                "title": {"type": "string", "description": "What to find."},
                "limit": {"type": "integer", "default": 10, "minimum": 1},
                "order": {"type": "string", "enum": ["newest", "oldest"]},
                "tags": {"type": "array", "items": {"type": "string"}},
            },
            "required": ["title"],
        },
    }
