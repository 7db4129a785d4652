"""Small SVG charts, shared by the page and the PDF."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup, escape

from groundline_contracts.decisions import Histogram, Swing
from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar

_WIDTH = 640
_GOOD, _BAD, _INK = "#0072b2", "#e69f00", "#1d2428"


def short_dollars(amount: float) -> str:
    size, suffix = next(((s, x) for s, x in ((1e9, "B"), (1e6, "M"), (1e3, "k")) if abs(amount) >= s * 0.9995), (1, ""))
    return f"{'−' * (amount < 0)}${abs(amount) / size:.3g}{suffix}"


def svg(label: str, height: int, parts: Sequence[str]) -> Markup:
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{label}" '
        f'font-family="sans-serif" font-size="11" fill="{_INK}">{"".join(parts)}</svg>'
    )


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'


def _bar(x1: float, x2: float, y1: float, y2: float, colour: str) -> str:
    size = f'width="{abs(x2 - x1):.1f}" height="{abs(y2 - y1):.1f}"'
    return f'<rect x="{min(x1, x2):.1f}" y="{min(y1, y2):.1f}" {size} fill="{colour}"/>'


def _line(x1: float, x2: float, y1: float, y2: float) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{_INK}"/>'


def tornado_chart(swings: Sequence[Swing], values: Mapping[str, Value]) -> Markup:
    base = values["land.residual_value"].number
    ends = [sorted((values[swing.at_low].number, values[swing.at_high].number)) for swing in swings]
    least, most = min(base, *(low for low, _ in ends)), max(base, *(high for _, high in ends))

    def x(amount: float) -> float:
        return 290 + 295 * (amount - least) / max(most - least, 1)

    parts = []
    for row, (swing, (low, high)) in enumerate(zip(swings, ends, strict=True)):
        y, driver = 24 + 32 * row, values[swing.driver]
        tried = " to ".join(format_scalar(setting, driver.unit) for setting in (swing.low, swing.high))
        parts += [_text(0, y + 8, driver.label, "start"), f'<g fill="#55636a">{_text(0, y + 21, tried, "start")}</g>']
        parts += [_bar(x(low), x(base), y, y + 20, _BAD), _bar(x(base), x(high), y, y + 20, _GOOD)]
        parts += [
            _text(x(low) - 4, y + 14, short_dollars(low), "end"),
            _text(x(high) + 4, y + 14, short_dollars(high), "start"),
        ]
    height = 24 + 32 * len(swings)
    parts += [_line(x(base), x(base), 18, height - 6), _text(x(base), 12, short_dollars(base))]
    return svg("How the residual land value moves with each driver", height, parts)


def histogram_chart(histogram: Histogram, values: Mapping[str, Value]) -> Markup:
    edges, tallest, price = histogram.edges, max(histogram.counts), float(values["land.price"].value or 0)

    def x(amount: float) -> float:
        return 20 + 600 * (amount - edges[0]) / max(edges[-1] - edges[0], 1)

    parts = [
        _bar(
            x(low) + 0.5, x(high) - 0.5, 130, 130 - 120 * count / tallest, _GOOD if (low + high) / 2 >= price else _BAD
        )
        for low, high, count in zip(edges, edges[1:], histogram.counts, strict=False)
    ]
    for percentile in (10, 50, 90):
        amount = values[f"decision.residual_p{percentile}"].number
        parts += [
            _line(x(amount), x(amount), 130, 137),
            _text(x(amount), 149, f"P{percentile} {short_dollars(amount)}"),
        ]
    return svg("Simulated residual land values", 156, [*parts, _line(20, 620, 130, 130)])


def cash_flow_chart(equity: Sequence[float]) -> Markup:
    least, most, step = min(0, *equity), max(0, *equity), 570 / len(equity)

    def y(amount: float) -> float:
        return 8 + 120 * (most - amount) / max(most - least, 1)

    parts = [
        _bar(60 + step * month, 60 + step * (month + 0.85), y(0), y(flow), _GOOD if flow > 0 else _BAD)
        for month, flow in enumerate(equity)
    ]
    parts += [_text(54, y(amount) + 4, short_dollars(amount), "end") for amount in sorted({least, most})]
    marks = range(0, len(equity), 6 * (1 + len(equity) // 60))
    parts += [_text(60 + step * (month + 0.42), 146, str(month) if month else "month 0") for month in marks]
    return svg("The equity's cash flow by month", 152, [*parts, _line(60, 630, y(0), y(0))])
