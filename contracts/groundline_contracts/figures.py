"""How a figure is written, the same in a terminal, a page and a sentence."""

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence, Kind, Value


def _plain(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{round(number, 2) + 0.0:g}"


def format_scalar(value: Scalar, unit: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value.replace("_", " ") if unit == "constraint" else value
    if unit.startswith("USD"):
        dollars = f"{abs(value):,.0f}" if abs(value) >= 1000 or value == int(value) else f"{abs(value):,.2f}"
        return f"{'-' if value < 0 else ''}${dollars}{unit.removeprefix('USD')}"
    if unit == "year":
        return f"{value:.0f}"
    if unit == "sq ft" and abs(value) >= 100:
        return f"{value:,.0f} {unit}"
    if unit == "fraction":
        return f"{_plain(value * 100)}%"
    if unit == "percent":
        return f"{_plain(value)}%"
    if unit in ("", "ratio"):
        return _plain(value)
    counted, per, each = unit.partition("/")
    if value == 1 and " " not in counted:
        unit = counted.removesuffix("s") + per + each
    return f"{_plain(value)} {unit}"


def rough(dollars: float) -> float:
    """To three significant digits, which is all that a concept estimate can mean."""
    return float(f"{dollars:.3g}")


def rough_dollars(dollars: float) -> str:
    return format_scalar(rough(dollars), "USD")


def as_shown(value: Value, figure: Scalar) -> Scalar:
    """Money that is calculated from a placeholder is rounded to what it is worth. The value itself keeps every digit."""
    is_rough = value.kind is Kind.CALCULATION and value.confidence is Confidence.PROVISIONAL
    return rough(figure) if is_rough and value.unit.startswith("USD") and not isinstance(figure, str) else figure


def format_figure(value: Value) -> str:
    """The figure with its unit, at the strict end of any range."""
    return "unknown" if value.value is None else format_scalar(as_shown(value, value.value), value.unit)


def format_value(value: Value) -> str:
    """The figure with its unit, and the lenient end beside it where there is one."""
    text = format_figure(value)
    return text if value.lenient is None else f"{text} (lenient: {format_scalar(value.lenient, value.unit)})"
