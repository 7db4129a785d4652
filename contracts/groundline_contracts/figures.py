"""How a figure is written, the same in a terminal, a page and a sentence."""

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Value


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
    if unit == "fraction":
        return f"{_plain(value * 100)}%"
    if unit == "percent":
        return f"{_plain(value)}%"
    if unit in ("", "ratio"):
        return _plain(value)
    if value == 1 and unit.endswith("s") and " " not in unit:
        unit = unit.removesuffix("s")
    return f"{_plain(value)} {unit}"


def format_value(value: Value) -> str:
    """The figure with its unit, and the lenient end beside it where there is one."""
    if value.value is None:
        return "unknown"
    text = format_scalar(value.value, value.unit)
    return text if value.lenient is None else f"{text} (lenient: {format_scalar(value.lenient, value.unit)})"
