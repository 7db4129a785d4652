"""The zoning and yield parts of a study's PDF and workbook."""

from collections.abc import Iterator, Mapping

from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar, format_value
from groundline_contracts.reports import StudyReport
from groundline_contracts.site import UseAnalysis, UseStatus
from groundline_report.outline.blocks import (
    Bars,
    Beside,
    Block,
    Cell,
    Phrase,
    Row,
    Table,
    Words,
    cell,
    figures,
    titled,
    without_blank_columns,
)
from groundline_report.outline.closing import short_citation
from groundline_report.study import headline_use, measured_use

_LIMITS = ("binding_constraint", "next_constraint", "relaxation_gain", "max_footprint", "max_floor_area")
_PLAN_VERDICTS = {"TRUE": "passes", "MAYBE": "may pass"}


def zoning_blocks(report: StudyReport) -> Iterator[Block]:
    values, site, use = report.values, report.site, measured_use(report)
    ids = use.standards if use else site.standards
    if ids or site.uses:
        yield Words("heading", "Zoning")
    if use and use.status is UseStatus.CONDITIONAL:
        yield Words("body", f"{use.name} is conditional. These are its standards if the condition is met.")
    if ids:
        rows = [_standard_row(values[id], values) for id in ids]
        yield Table(("Standard", "Value", "Citation", "Confidence"), rows, (4, 0, 7, 0))
    uses = [_use_row(each, values) for each in site.uses]
    headings = ("Use", "Status", "Dwellings", "Residual value", "Citation")
    yield from titled("Uses", Table(headings, uses, (3, 0, 0, 0, 5)))


def _cited(rule: Value, remark: str | None) -> Phrase:
    source = short_citation([rule.citation]) if rule.citation else rule.basis or ""
    return Phrase(f"{source}, in force {rule.effective}" if rule.effective else source, remark or "", rule.url)


def _district_of(id: str, values: Mapping[str, Value]) -> str:
    """Which part of a split lot a figure is for."""
    return f" ({values[id.partition('.')[0] + '.district'].value})" if id.startswith("part") else ""


def _standard_row(rule: Value, values: Mapping[str, Value]) -> Row:
    label = rule.label + _district_of(rule.id, values)
    return (
        label,
        Cell(format_value(rule)),
        _cited(rule, rule.reason or rule.note),
        Phrase(rule.confidence, style="level"),
    )


def _use_row(use: UseAnalysis, values: Mapping[str, Value]) -> Row:
    units = values.get(f"{use.prefix}.units") if use.product.residential else None
    residual = values.get(f"{use.prefix}.land.residual_value")
    ruling = values[f"{use.prefix}.status"]
    # On a split lot the status is derived from the parts' own.
    ruling = next((values[id] for id in ruling.inputs if id.endswith(".status")), ruling)
    cited = _cited(ruling, use.reason)
    return use.name, use.status.replace("_", " "), cell(units), cell(residual), cited


def yield_blocks(report: StudyReport) -> Iterator[Block]:
    values, use = report.values, headline_use(report)
    if use and use.buildable:
        yield Words("heading", "Yield")
        limits = titled("What limits the scheme", figures(values, [f"yield.{name}" for name in _LIMITS]))
        yield Beside([limits, list(_ceilings(use, values))])
    shown = ("units", "cost.total", "land.residual_value", "returns.irr")
    plans: list[Row] = [
        (plan.name, _PLAN_VERDICTS[plan.verdict], *(cell(values.get(f"{plan.prefix}.{name}")) for name in shown))
        for plan in report.site.plans
        if plan.verdict != "FALSE"
    ]
    if plans:
        headings = ("Plan", "Zoning", "Dwellings", "Cost", "Residual land value", "Equity IRR")
        yield from titled("Catalogue plans that fit", without_blank_columns(Table(headings, plans, (1, 0, 0, 0, 0, 0))))
    elif report.site.plans:
        yield Words("body", "No plan in the catalogue passes every standard here.")


def _ceilings(use: UseAnalysis, values: Mapping[str, Value]) -> Iterator[Block]:
    binding = format_value(values["yield.binding_constraint"])
    bars = []
    for ceiling in use.ceilings:
        if ceiling.units is not None:
            name = format_scalar(ceiling.constraint, "constraint")
            label = name.capitalize() + _district_of(ceiling.value_id, values)
            bars.append((label, ceiling.units, f"{ceiling.units:,}", name == binding))
    if bars:
        yield Words("subheading", "Dwellings that each rule alone would allow")
        yield Bars(sorted(bars, key=lambda bar: bar[1]))
