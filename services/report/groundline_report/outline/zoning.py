"""What the rules allow: the uses, their standards, and what limits each."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar
from groundline_contracts.hints import Hint
from groundline_contracts.reports import StudyReport
from groundline_contracts.site import Ceiling, UseAnalysis, UseStatus
from groundline_report.outline.blocks import (
    Bar,
    Bars,
    Beside,
    Block,
    Cell,
    Folded,
    Phrase,
    Row,
    Table,
    Words,
    cell,
    detailed,
    figures,
    titled,
)
from groundline_report.outline.closing import short_citation
from groundline_report.uses import headline_use, measured_use

_LIMITS = ("binding_constraint", "next_constraint", "relaxation_gain", "max_footprint", "max_floor_area")


def zoning_blocks(report: StudyReport) -> Iterator[Block]:
    values, site, use = report.values, report.site, measured_use(report)
    ids, code = use.standards if use else site.standards, _Code.of(values)
    if ids or site.uses:
        yield Words("heading", "Zoning")
    if code.name:
        dated = f", in force {code.effective}" if code.effective else ""
        yield Words("body", f"A section that names no other source is of the {code.name}{dated}.")
    if site.overlays:
        yield Words("body", f"Overlays: {', '.join(site.overlays)}.")
    if use and use.status is UseStatus.CONDITIONAL:
        yield Words("body", f"{use.name} is conditional. These are its standards if the condition is met.")
    if ids:
        yield _standards(ids, values, code)
    uses = [
        _use_row(each, values, code) for each in sorted(site.uses, key=lambda each: list(UseStatus).index(each.status))
    ]
    headings = ("Use", "Status", "Dwellings", "Residual value", "Citation")
    yield from titled("Uses", Table(headings, uses, (3, 0, 0, 0, 5)))
    for other in site.uses:
        if other is not use and other.standards:
            limits = figures(values, [f"{other.prefix}.{name}" for name in ("floor_area", *_LIMITS)])
            yield Folded(f"{other.name}: limits and standards", [limits, _standards(other.standards, values, code)])


class _Code(NamedTuple):
    """The law that most rules cite, which is named once and not on every line."""

    name: str = ""
    effective: str | None = None

    @classmethod
    def of(cls, values: Mapping[str, Value]) -> "_Code":
        rules = (each for each in values.values() if each.citation and " § " in each.citation)
        counts = Counter(cls(str(rule.citation).partition(" § ")[0], rule.effective) for rule in rules)
        return max(sorted(counts, key=str), key=counts.__getitem__, default=cls())

    def cited(self, rule: Value, remark: str | None, hints: Sequence[Hint]) -> Phrase:
        source = short_citation([rule.citation]) if rule.citation else rule.basis or ""
        if self.name and source.startswith(f"{self.name} § ") and rule.effective == self.effective:
            source = source.removeprefix(f"{self.name} ")
        elif rule.effective:
            source += f", in force {rule.effective}"
        return Phrase(source, remark or "", rule.url, hints=hints)


def _standards(ids: Sequence[str], values: Mapping[str, Value], code: _Code) -> Table:
    def row(rule: Value) -> Row:
        return (
            rule.label + _district_of(rule.id, values),
            Cell(cell(rule).text, source=rule.id),
            code.cited(rule, rule.reason or rule.note, rule.hints),
            Phrase(rule.confidence, style="level"),
        )

    return Table(("Standard", "Value", "Citation", "Confidence"), [row(values[id]) for id in ids], (5, 0, 6, 0))


def _district_of(id: str, values: Mapping[str, Value]) -> str:
    """Which part of a split lot a figure is for."""
    return f" ({values[id.partition('.')[0] + '.district'].value})" if id.startswith("part") else ""


def _use_row(use: UseAnalysis, values: Mapping[str, Value], code: _Code) -> Row:
    units = values.get(f"{use.prefix}.units") if use.product.residential else None
    residual = values.get(f"{use.prefix}.land.residual_value")
    status = values[f"{use.prefix}.status"]
    # On a split lot the status is derived from the parts' own.
    ruling = next((values[id] for id in status.inputs if id.endswith(".status")), status)
    standing = Phrase(use.status.replace("_", " "), style="level", source=status.id)
    return use.name, standing, cell(units), cell(residual), code.cited(ruling, use.reason, use.hints)


def yield_blocks(report: StudyReport) -> Iterator[Block]:
    values, use = report.values, headline_use(report)
    if use and use.buildable:
        yield Words("heading", "Yield")
        limits = titled("What limits it", figures(values, [f"yield.{name}" for name in _LIMITS]))
        yield Beside([limits, list(_ceilings(use, values))])


def _ceilings(use: UseAnalysis, values: Mapping[str, Value]) -> Iterator[Block]:
    def bar(ceiling: Ceiling, size: float, figure: Cell) -> Bar:
        label = format_scalar(ceiling.constraint, "constraint").capitalize() + _district_of(ceiling.value_id, values)
        return Bar(label, size, figure, ceiling.constraint == values["yield.binding_constraint"].value)

    bars = []
    for ceiling in use.ceilings:
        limit = values.get(ceiling.value_id)
        if ceiling.units is not None:
            label = f"Dwellings that {format_scalar(ceiling.constraint, 'constraint')} alone would allow"
            formula = "the most whole dwellings that keep within that one limit"
            figure = detailed(label, ceiling.units, "", formula, ceiling.value_id, f"{use.prefix}.units")
            bars.append(bar(ceiling, ceiling.units, figure))
        elif not use.product.residential and limit and limit.unit == "sq ft" and limit.value is not None:
            bars.append(bar(ceiling, limit.number, cell(limit)))
    if bars:
        yield Words(
            "subheading", f"{'Dwellings' if use.product.residential else 'Area'} that each rule alone would allow"
        )
        yield Bars(sorted(bars, key=lambda each: each.size))
