"""Draw search time against history size as an SVG line chart, with both axes logarithmic."""

import math
from collections.abc import Mapping, Sequence
from html import escape

WIDTH, HEIGHT = 760, 380
LEFT, RIGHT, TOP, BOTTOM = 70, 520, 50, 325
COLOURS = ("#0072b2", "#009e73", "#d55e00", "#cc79a7", "#b58900", "#56b4e9", "#666666")
TITLE = "Median time of a snow_search call, by the size of the history"
_LINE_HEIGHT = 15


def chart(sizes: Sequence[int], milliseconds: Mapping[str, Sequence[float]]) -> str:
    every = [value for values in milliseconds.values() for value in values]
    low, high = math.floor(math.log10(min(every))), math.ceil(math.log10(max(every)))

    def x(size: int) -> float:
        return LEFT + (RIGHT - LEFT) * math.log(size / sizes[0]) / math.log(sizes[-1] / sizes[0])

    def y(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (math.log10(value) - low) / (high - low)

    shapes = [_text(LEFT, 26, TITLE), _text((LEFT + RIGHT) / 2, BOTTOM + 42, "messages", "middle")]
    for value in (step * 10.0**power for power in range(low, high + 1) for step in (1, 3)):
        if value <= 10**high:
            shapes.append(f'<path d="M{LEFT} {y(value):.0f}H{RIGHT}" stroke="#ddd"/>')
            shapes.append(_text(LEFT - 8, y(value) + 4, f"{value:g} ms", "end"))
    shapes += [_text(x(size), BOTTOM + 20, f"{size:,}", "middle") for size in sizes]
    label_at = 0.0
    lines = sorted(milliseconds.items(), key=lambda line: -line[1][-1])
    for (name, values), colour in zip(lines, COLOURS, strict=False):
        points = [(f"{x(s):.0f}", f"{y(v):.0f}") for s, v in zip(sizes, values, strict=True)]
        path = " ".join(map(",".join, points))
        shapes.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        shapes += [f'<circle cx="{cx}" cy="{cy}" r="3" fill="{colour}"/>' for cx, cy in points]
        label_at = max(y(values[-1]) + 4, label_at + _LINE_HEIGHT)
        shapes.append(_text(RIGHT + 10, label_at, f"{name}, {values[-1]:.1f} ms", colour=colour))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img"'
            f' font-family="sans-serif" font-size="12"><title>{TITLE}</title>',
            f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _text(x: float, y: float, text: str, anchor: str = "start", colour: str = "#222") -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{colour}">{escape(text)}</text>'
