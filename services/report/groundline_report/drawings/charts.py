"""Small charts. Each bar leads to its figure, so no reading depends on colour."""

from collections.abc import Mapping, Sequence

from groundline_contracts.decisions import Histogram, Swing
from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar
from groundline_report.drawings.drawing import Detail, Drawing
from groundline_report.drawings.svg import GREY, INK, Canvas, text

_WIDTH = 640
_GOOD, _BAD = "#0072b2", "#e69f00"


def short_dollars(amount: float) -> str:
    size, suffix = next(((s, x) for s, x in ((1e9, "B"), (1e6, "M"), (1e3, "k")) if abs(amount) >= s * 0.9995), (1, ""))
    return f"{'−' if amount < 0 else ''}${abs(amount) / size:.3g}{suffix}"


def _bar(x1: float, x2: float, y1: float, y2: float, colour: str) -> str:
    size = f'width="{abs(x2 - x1):.1f}" height="{abs(y2 - y1):.1f}"'
    return f'<rect x="{min(x1, x2):.1f}" y="{min(y1, y2):.1f}" {size} fill="{colour}"/>'


def _line(x1: float, x2: float, y1: float, y2: float) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{INK}"/>'


def tornado_chart(swings: Sequence[Swing], values: Mapping[str, Value]) -> Drawing:
    base = values["land.residual_value"].number
    canvas = Canvas(_WIDTH, 24 + 32 * len(swings))
    ends = [sorted((values[swing.at_low], values[swing.at_high]), key=lambda end: end.number) for swing in swings]
    least = min(base, *(low.number for low, _ in ends))
    most = max(base, *(high.number for _, high in ends))

    def x(amount: float) -> float:
        return 290 + 295 * (amount - least) / max(most - least, 1)

    for row, (swing, (low, high)) in enumerate(zip(swings, ends, strict=True)):
        y, driver = 24 + 32 * row, values[swing.driver]
        tried = " to ".join(format_scalar(setting, driver.unit) for setting in (swing.low, swing.high))
        canvas.add(text(0, y + 8, driver.label, "start"), text(0, y + 21, tried, "start", f'fill="{GREY}"'))
        for end, colour, gap, anchor in ((low, _BAD, -4, "end"), (high, _GOOD, 4, "start")):
            label = text(x(end.number) + gap, y + 14, short_dollars(end.number), anchor)
            canvas.add(canvas.mark(end.id, _bar(x(end.number), x(base), y, y + 20, colour) + label))
    canvas.add(_line(x(base), x(base), 18, canvas.height - 6), text(x(base), 12, short_dollars(base)))
    caption = "Residual land value, with one driver moved at a time."
    return Drawing(canvas.svg("How the residual land value moves with each driver"), caption)


def histogram_chart(histogram: Histogram, values: Mapping[str, Value]) -> Drawing:
    edges = histogram.edges
    tallest = max(histogram.counts)
    canvas = Canvas(_WIDTH, 156)
    price, inputs = values["land.price"].value, values["decision.residual_p50"].inputs

    def x(amount: float) -> float:
        return 20 + 600 * (amount - edges[0]) / max(edges[-1] - edges[0], 1)

    for low, high, count in zip(edges, edges[1:], histogram.counts, strict=False):
        colour = _GOOD if (low + high) / 2 >= float(price or 0) else _BAD
        label = f"Draws with a land value from {short_dollars(low)} to {short_dollars(high)}"
        draws = Detail(
            label, count, "draws", "a count of the simulation's draws; the outer bins take the tails", inputs
        )
        canvas.add(canvas.mark(draws, _bar(x(low) + 0.5, x(high) - 0.5, 130, 130 - 120 * count / tallest, colour)))
    for percentile in (10, 50, 90):
        amount = values[f"decision.residual_p{percentile}"].number
        canvas.add(
            _line(x(amount), x(amount), 130, 137), text(x(amount), 149, f"P{percentile} {short_dollars(amount)}")
        )
    canvas.add(_line(20, 620, 130, 130))
    caption = f"Residual land value over {format_scalar(values['risk.draws'].number, 'draws')}."
    legend = [(_GOOD, "above zero" if price is None else "covers the land price"), (_BAD, "falls short")]
    return Drawing(canvas.svg("Simulated residual land values"), caption, legend=legend, details=canvas.details)


def cash_flow_chart(months: Sequence[Detail]) -> Drawing:
    equity, canvas = [float(month.value) for month in months], Canvas(_WIDTH, 152)
    least = min(0, *equity)
    most = max(0, *equity)
    step = 570 / len(equity)

    def y(amount: float) -> float:
        return 8 + 120 * (most - amount) / max(most - least, 1)

    for month, flow in enumerate(equity):
        if flow:
            bar = _bar(60 + step * month, 60 + step * (month + 0.85), y(0), y(flow), _GOOD if flow > 0 else _BAD)
            canvas.add(canvas.mark(months[month], bar))
    canvas.add(*(text(54, y(amount) + 4, short_dollars(amount), "end") for amount in sorted({least, most})))
    for month in range(0, len(equity), 6 * (1 + len(equity) // 60)):
        canvas.add(text(60 + step * (month + 0.42), 146, str(month) if month else "month 0"))
    canvas.add(_line(60, 630, y(0), y(0)))
    return Drawing(canvas.svg("Cash flow by month"), "The equity's cash flow by month.", details=canvas.details)
