"""Whole exchanges in the forms that xAI and gateways send. Invented, and model-labelled."""

import json
from pathlib import Path

import httpx
import pytest

from .replies import KEY

LINES = Path(__file__).with_name("gateway-cases.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["id"])
def test_case(case, gateway, plugin):
    replies = case["replies"] + case["replies"][-1:]
    gateway.serve(
        *(httpx.Response(r["status"], headers=r["headers"], content=r["body"]) for r in replies)
    )
    result = plugin.call(**case["args"])
    cited = result.get("citations", []) + result.get("inline_citations", [])
    seen = result | {"requests": gateway.count, "urls": sorted({c["url"] for c in cited})}
    expected = dict(case["expect"])
    assert [text for text in [KEY, *expected.pop("absent", [])] if text in plugin.text] == []
    assert {name: seen.get(name) for name in expected} == expected
