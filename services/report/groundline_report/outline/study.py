"""What a study's report says, in order."""

from collections.abc import Iterator

from groundline_contracts.evidence import Value
from groundline_contracts.products import Product
from groundline_contracts.reports import StudyReport
from groundline_contracts.site import UseAnalysis
from groundline_contracts.zoning import TYPED
from groundline_report.drawings.massing import massing
from groundline_report.drawings.site_plan import site_plan
from groundline_report.outline import blocks, closing, sections
from groundline_report.outline.blocks import Beside, Block, Outline, Words, figures, flagged
from groundline_report.outline.money import decision_blocks, money_blocks
from groundline_report.outline.plans import plan_blocks
from groundline_report.outline.risks import main_risks
from groundline_report.outline.valuation import valuation_blocks
from groundline_report.outline.zoning import yield_blocks, zoning_blocks
from groundline_report.uses import headline_envelope, headline_use

_LOT = (
    *("site.lot_type", "site.lot_width", "site.lot_depth", "site.lot_frontage", "site.abuts_alley"),
    *("site.building_area", "site.assessed_total", "value.as_is"),
)
# Flags that stand above the figures.
_WARNINGS = ("draft", "unsigned", "typed")
_SCHEME = tuple(f"yield.{name}" for name in ("units", "floor_area", "footprint", "storeys", "parking_spaces"))
# The groups of default assumptions, and the ids' first words that decide one. The rest go by topic.
_GROUPS = {
    "The scheme": ("mix", "commercial"),
    "Cost": (),
    "Income and sale": (),
    "Timetable and growth": ("schedule", "escalation"),
    "Financing": ("land", "loan", "permanent", "partners", "returns"),
    "The value as it stands": ("existing", "valuation"),
    "Risk analysis": ("risk",),
    "Other uses and plans": (),
}


def study_parts(report: StudyReport) -> dict[str, list[Block]]:
    """In the order of the printed report. The workbench shows them as its tabs."""
    use = headline_use(report)
    unencoded = [flag.message for flag in report.site.flags if flag.code == "not_encoded"]
    parts = {
        "summary": _summary(report),
        "overview": _overview(report, use),
        "zoning": zoning_blocks(report),
        "yield": yield_blocks(report),
        "plans": plan_blocks(report),
        "finance": money_blocks(report),
        "value": valuation_blocks(report),
        "decisions": decision_blocks(report),
        "not_checked": closing.not_checked(report, unencoded),
    }
    return {name: list(part) for name, part in parts.items()}


def study_outline(report: StudyReport, sha256: str) -> Outline:
    use, parts = headline_use(report), study_parts(report)
    not_checked = parts.pop("not_checked")
    return Outline(
        kicker="Feasibility study",
        title=study_title(report),
        subtitle=study_subtitle(report),
        warnings=blocks.warnings(report, (flag.message for flag in report.site.flags if flag.code in _WARNINGS)),
        notice=report.notice,
        sha256=sha256,
        invented=blocks.is_invented(report),
        blocks=[
            *(block for part in parts.values() for block in part),
            *closing.assumptions(report, list(_GROUPS), lambda value: _group(value, use)),
            *not_checked,
            *closing.sources(report, sha256, report.values.values()),
        ],
    )


def study_title(report: StudyReport) -> str:
    site = report.site
    return f"{site.address or 'Parcel ' + site.parcel_id}, {site.jurisdiction_name}"


def study_subtitle(report: StudyReport) -> str:
    site, use = report.site, headline_use(report)
    if len(site.districts) > 1:
        district = "Districts " + " and ".join(f"{code} ({share:.0%})" for code, share in site.districts.items())
    else:
        names = dict.fromkeys(name for name in (site.district, site.district_name) if name and name != TYPED)
        district = ", ".join(names) or "No district"
    parts = (
        site.address and f"Parcel {site.parcel_id}",
        district,
        f"{'Headline use' if use.buildable else 'Standards shown for'}: {use.name}" if use else "",
    )
    return " · ".join(filter(None, parts))


def _summary(report: StudyReport) -> Iterator[Block]:
    price = report.values["land.price"]
    origin = "not given" if price.value is None else "as given" if price.chosen_by else "the as-is value"
    yield Words("lead", report.finance.verdict, ("land.price", "land.residual_value", "returns.target"))
    yield blocks.cards(report.values, sections.COVER, {"land.price": origin})


def _overview(report: StudyReport, use: UseAnalysis | None) -> Iterator[Block]:
    values, envelope = report.values, headline_envelope(report)
    yield blocks.confidence(report, use.product if use else "")
    yield from blocks.risk_blocks(main_risks(report))
    yield Words("title", "Site plan")
    caption = "" if envelope and envelope.strict else "The lot has no envelope to draw."
    if envelope and len(report.site.districts) > 1:
        caption = "The setbacks written are the main district's; each part is drawn under its own."
    lot = figures(values, [id for id in _LOT if id in values and values[id].value is not None])
    yield Beside([[site_plan(report, envelope, caption)], [lot]], (7, 3), fills_page=True)
    if bulk := massing(report):
        yield Words("heading", "Massing")
        yield Beside([[bulk], [figures(values, ("site.lot_area", "envelope.area", *_SCHEME))]])
    flags = (*report.site.flags, *report.finance.flags)
    if cautions := [flag for flag in flags if flag.code not in (*_WARNINGS, "not_encoded")]:
        yield Words("title", "Read before relying on it")
        yield flagged(cautions)


def _group(value: Value, use: UseAnalysis | None) -> str:
    first = value.id.partition(".")[0]
    if use and first in set(Product) - {use.product}:
        return "Other uses and plans"
    by_topic = {"cost": "Cost", "market": "Income and sale"}.get(value.topic, "The scheme")
    return next((name for name, firsts in _GROUPS.items() if first in firsts), by_topic)
