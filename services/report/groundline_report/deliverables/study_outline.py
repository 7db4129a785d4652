"""What a study's PDF says, in order."""

from collections.abc import Iterator, Mapping

from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_value
from groundline_contracts.reports import StudyReport
from groundline_contracts.site import UseAnalysis
from groundline_report import charts, sections
from groundline_report.deliverables import outline
from groundline_report.deliverables.massing import massing
from groundline_report.deliverables.outline import (
    Beside,
    Block,
    Drawing,
    Items,
    NewPage,
    Outline,
    Table,
    Words,
    cell,
    figures,
)
from groundline_report.deliverables.valuation_outline import valuation_blocks
from groundline_report.risks import main_risks
from groundline_report.site_plan import site_plan
from groundline_report.study import COVER_FLAGS, cautions, headline_envelope, headline_use, not_encoded, study_title

_YIELD = ("units", "floor_area", "footprint", "storeys", "parking_spaces")
_LIMITS = ("binding_constraint", "next_constraint", "relaxation_gain", "max_footprint", "max_floor_area")


def study_outline(report: StudyReport, sha256: str) -> Outline:
    use = headline_use(report)
    parts = (_cover(report, use), _site(report), _zoning(report, use), _money(report), valuation_blocks(report))
    blocks = [*(block for part in parts for block in part), *_decisions(report), *outline.closing(report, sha256)]
    return Outline("Feasibility study", study_title(report), sha256, outline.is_invented(report), blocks)


def _cover(report: StudyReport, use: UseAnalysis | None) -> Iterator[Block]:
    site = report.site
    district = f"{site.district}, {site.district_name}" if site.district else "No district"
    yield Words("small", " · ".join([f"Parcel {site.parcel_id}", district, *([use.name] if use else [])]))
    yield from (Words("banner", flag.message) for flag in site.flags if flag.code in COVER_FLAGS)
    yield Words("lead", report.finance.verdict)
    yield outline.cards(report.values, sections.COVER)
    yield outline.confidence(report)
    yield Words("heading", "The three main risks")
    yield Items(main_risks(report), numbered=True)
    yield Words("heading", "Site plan")
    yield Drawing(
        site_plan(site, headline_envelope(report)),
        "Green is the envelope under the strict setbacks; dashed, the lenient.",
        0.62,
    )
    yield Words("small", report.notice)


def _site(report: StudyReport) -> Iterator[Block]:
    values = report.values
    yield NewPage()
    yield Words("heading", "Massing and yield")
    table = figures(values, ["envelope.area", *(f"yield.{name}" for name in (*_YIELD, *_LIMITS))])
    if drawing := massing(report):
        yield Beside([[Drawing(drawing, "The scheme's bulk within the envelope. It is not a design.")], [table]])
    else:
        yield table
    if notes := cautions(report):
        yield Words("subheading", "Read before relying on it")
        yield Items(notes)


def _zoning(report: StudyReport, use: UseAnalysis | None) -> Iterator[Block]:
    values, site = report.values, report.site
    yield Words("heading", "Zoning")
    if ids := use.standards if use else site.standards:
        rows = [(values[id].label, cell(values[id]), _cited(values[id]), values[id].confidence) for id in ids]
        yield Table(("Standard", "Value", "Citation", "Confidence"), rows, (2, 0, 4, 0))
    if site.uses:
        yield Words("subheading", "Uses")
        headings = ("Use", "Status", "Dwellings", "Residual land value", "Note")
        yield Table(headings, [_use_row(each, values) for each in site.uses], (2, 0, 0, 0, 3))
    if rules := not_encoded(report):
        yield Words("subheading", "Rules that apply, but are not encoded")
        yield Items(rules)
    if plans := [plan for plan in site.plans if plan.verdict != "FALSE"]:
        yield Words("subheading", "Catalogue plans that may fit")
        shown = ("units", "cost.total", "land.residual_value")
        priced: list[list[str | outline.Cell]] = [
            [plan.name, plan.verdict, *(cell(values.get(f"{plan.prefix}.{name}")) for name in shown)] for plan in plans
        ]
        yield Table(("Plan", "Verdict", "Dwellings", "Cost", "Residual land value"), priced, (1, 0, 0, 0, 0))


def _cited(rule: Value) -> str:
    remark = rule.reason or rule.note
    return f"{rule.citation}{f', in force {rule.effective}' if rule.effective else ''}.{f' {remark}' if remark else ''}"


def _use_row(use: UseAnalysis, values: Mapping[str, Value]) -> tuple[str | outline.Cell, ...]:
    units = values.get(f"{use.prefix}.units") if use.product.residential else None
    residual = values.get(f"{use.prefix}.land.residual_value")
    return use.name, use.status.replace("_", " "), cell(units), cell(residual), use.reason or ""


def _titled(title: str, values: Mapping[str, Value], ids: tuple[str, ...]) -> list[Block]:
    table = figures(values, ids)
    return [Words("subheading", title), table] if table.rows else []


def _money(report: StudyReport) -> Iterator[Block]:
    values, flow = report.values, report.finance.cash_flow
    if flow is None:
        return
    yield Words("heading", "Cost and revenue")
    band = f"from {format_value(values['cost.low'])} to {format_value(values['cost.high'])}"
    yield Words("body", f"A concept estimate in today's dollars: AACE Class 5 (56R-08), -30% / +50%, so {band}.")
    yield Beside([[figures(values, sections.COST)], [figures(values, sections.REVENUE)]])
    yield Words("heading", "Returns")
    loan = _titled("Permanent loan", values, sections.PERMANENT_LOAN)
    if values["land.price"].value is None:
        yield Words(
            "body", f"{values['land.price'].reason}. The cash flow takes the land at its residual value, or as free."
        )
        yield Beside([_titled("The project", values, sections.RETURNS[:4]), loan])
    else:
        yield Beside(
            [
                _titled("The project", values, sections.RETURNS),
                _titled("The partners", values, sections.PARTNERS) + loan,
            ]
        )
        yield Beside([_titled("Uses", values, sections.USES), _titled("Sources", values, sections.SOURCES)])
    yield Drawing(charts.cash_flow_chart(flow.equity), "The equity's cash flow by month.")


def _decisions(report: StudyReport) -> Iterator[Block]:
    values, decisions = report.values, report.finance.decisions
    if decisions is None or "decision.variance_gain" not in values:
        return
    yield Words("heading", "Risk and decisions")
    yield Beside([_titled("A variance", values, sections.VARIANCE), _titled("Break-even", values, sections.BREAK_EVEN)])
    if decisions.histogram:
        yield Drawing(
            charts.tornado_chart(decisions.tornado, values), "Residual land value, with one driver moved at a time."
        )
        draws = format_value(values["risk.draws"])
        yield Drawing(
            charts.histogram_chart(decisions.histogram, values), f"Residual land value over {draws}. Blue pencils."
        )
        yield figures(values, sections.SIMULATION)
