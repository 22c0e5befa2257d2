"""What a search cost. It is for the operator, and never goes into the model's result."""

from typing import NamedTuple

from .framing import Json

_TICKS_PER_DOLLAR = 10**10
_LARGEST_FIGURE = 10**15


class Usage(NamedTuple):
    """A figure that the gateway did not report is None."""

    input_tokens: float | None
    output_tokens: float | None
    dollars: float | None

    @property
    def tokens(self) -> str:
        if self.input_tokens is None or self.output_tokens is None:
            return "not reported"
        return f"{self.input_tokens:.0f} in, {self.output_tokens:.0f} out"

    @property
    def cost(self) -> str:
        return "not reported" if self.dollars is None else f"${self.dollars:.4f}"


def read_usage(response: Json) -> Usage:
    usage = response.get("usage")

    def figure(name: str) -> float | None:
        value = usage.get(name) if isinstance(usage, dict) else None
        if isinstance(value, bool) or not isinstance(value, int | float):
            return None
        return value if 0 <= value < _LARGEST_FIGURE else None

    ticks = figure("cost_in_usd_ticks")
    # LiteLLM adds its own reckoning, in dollars.
    dollars = figure("cost") if ticks is None else ticks / _TICKS_PER_DOLLAR
    return Usage(figure("input_tokens"), figure("output_tokens"), dollars)
