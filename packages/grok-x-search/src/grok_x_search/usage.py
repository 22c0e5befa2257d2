"""What one search cost, as far as the gateway tells."""

from typing import NamedTuple

from .framing import Json

_TICKS_PER_DOLLAR = 10**10
_LARGEST_FIGURE = 10**15


class Usage(NamedTuple):
    """A figure that the gateway did not report is None."""

    cost_usd: float | None = None
    posts_billed: int | None = None
    profiles_billed: int | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None

    @property
    def fields(self) -> dict[str, object]:
        """What a result gains."""
        reported = {name: value for name, value in self._asdict().items() if value is not None}
        return {"usage": reported} if reported else {}

    @property
    def tokens(self) -> str:
        if self.input_tokens is None or self.output_tokens is None:
            return "not reported"
        return f"{self.input_tokens} in, {self.output_tokens} out"

    @property
    def cost(self) -> str:
        return "not reported" if self.cost_usd is None else dollars(self.cost_usd)

    @property
    def summary(self) -> str:
        """Such as "cost $0.0503, 12 posts billed"."""
        billed = (("post", self.posts_billed), ("profile", self.profiles_billed))
        counts = [f"{counted(count, noun)} billed" for noun, count in billed if count]
        return ", ".join([f"cost {self.cost}", *counts])


def read_usage(response: Json) -> Usage:
    usage = response.get("usage")
    fetched = usage.get("server_side_tool_usage_details") if isinstance(usage, dict) else None
    ticks = _figure(usage, "cost_in_usd_ticks")
    return Usage(
        # LiteLLM adds its own reckoning, in dollars.
        cost_usd=_figure(usage, "cost") if ticks is None else ticks / _TICKS_PER_DOLLAR,
        posts_billed=_count(fetched, "x_posts_fetched"),
        profiles_billed=_count(fetched, "x_users_fetched"),
        input_tokens=_count(usage, "input_tokens"),
        output_tokens=_count(usage, "output_tokens"),
    )


def dollars(amount: float) -> str:
    """With two to four decimals: $2.50, $0.0503."""
    return "$" + f"{amount:,.4f}".removesuffix("0").removesuffix("0")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _figure(block: object, name: str) -> float | None:
    value = block.get(name) if isinstance(block, dict) else None
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if 0 <= value < _LARGEST_FIGURE else None


def _count(block: object, name: str) -> int | None:
    figure = _figure(block, name)
    return None if figure is None else round(figure)
