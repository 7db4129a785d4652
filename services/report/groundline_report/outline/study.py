"""What a study's PDF says, in order."""

from collections.abc import Iterator

from groundline_contracts.evidence import Value
from groundline_contracts.products import Product
from groundline_contracts.reports import StudyReport
from groundline_contracts.site import UseAnalysis
from groundline_contracts.zoning import TYPED
from groundline_report.drawings.massing import massing
from groundline_report.drawings.site_plan import site_plan
from groundline_report.outline import blocks, closing, sections
from groundline_report.outline.blocks import Beside, Block, Drawing, Items, Outline, Words, figures
from groundline_report.outline.money import decision_blocks, money_blocks
from groundline_report.outline.risks import main_risks
from groundline_report.outline.valuation import valuation_blocks
from groundline_report.outline.zoning import yield_blocks, zoning_blocks
from groundline_report.study import COVER_FLAGS, cautions, headline_envelope, headline_use, not_encoded, study_title

_LOT = (
    *("site.lot_type", "site.lot_width", "site.lot_depth", "site.lot_frontage", "site.abuts_alley"),
    *("site.building_area", "site.assessed_total", "value.as_is"),
)
_PLAN_SIZE = (500, 420)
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


def study_outline(report: StudyReport, sha256: str) -> Outline:
    use = headline_use(report)
    parts = (
        _cover(report, use),
        _massing(report),
        zoning_blocks(report),
        yield_blocks(report),
        money_blocks(report),
        valuation_blocks(report),
        decision_blocks(report),
        closing.assumptions(report, list(_GROUPS), lambda value: _group(value, use)),
        closing.not_checked(report, not_encoded(report)),
        closing.sources(report, sha256, report.values.values()),
    )
    return Outline(
        kicker="Feasibility study",
        title=study_title(report),
        subtitle=study_subtitle(report),
        warnings=study_warnings(report),
        notice=report.notice,
        sha256=sha256,
        invented=blocks.is_invented(report),
        blocks=[block for part in parts for block in part],
    )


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


def study_warnings(report: StudyReport) -> list[str]:
    flags = [flag.message for flag in report.site.flags if flag.code in (*COVER_FLAGS, "typed")]
    return [blocks.INVENTED] * blocks.is_invented(report) + flags


def _cover(report: StudyReport, use: UseAnalysis | None) -> Iterator[Block]:
    values, envelope = report.values, headline_envelope(report)
    price = values["land.price"]
    origin = "not given" if price.value is None else "as given" if price.chosen_by else "the as-is value"
    yield Words("lead", report.finance.verdict)
    yield blocks.cards(values, sections.COVER, {"land.price": origin})
    yield blocks.confidence(report, use.product if use else "")
    yield from blocks.risk_blocks(main_risks(report))
    yield Words("title", "Site plan")
    caption = "Green is the buildable envelope." if envelope and envelope.strict else "The lot has no envelope to draw."
    if envelope and envelope.lenient:
        caption += " The dashed line is the envelope under the lenient setbacks."
    if envelope and len(report.site.districts) > 1:
        caption += " The setbacks written are the main district's; each part is drawn under its own."
    lot = figures(values, [id for id in _LOT if id in values and values[id].value is not None])
    yield Beside([[Drawing(site_plan(report.site, envelope, _PLAN_SIZE), caption)], [lot]], (7, 3), fills_page=True)


def _massing(report: StudyReport) -> Iterator[Block]:
    if drawing := massing(report):
        yield Words("heading", "Massing")
        picture = Drawing(drawing, "The scheme's bulk within the envelope. It is not a design.")
        yield Beside([[picture], [figures(report.values, ("site.lot_area", "envelope.area", *_SCHEME))]])
    if notes := [note for note in cautions(report) if note not in study_warnings(report)]:
        yield Words("subheading", "Read before relying on it")
        yield Items(notes)


def _group(value: Value, use: UseAnalysis | None) -> str:
    first = value.id.partition(".")[0]
    if use and first in set(Product) - {use.product}:
        return "Other uses and plans"
    by_topic = {"cost": "Cost", "market": "Income and sale"}.get(value.topic, "The scheme")
    return next((name for name, firsts in _GROUPS.items() if first in firsts), by_topic)
