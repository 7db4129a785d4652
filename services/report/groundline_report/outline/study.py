"""What a study's report says, in order."""

from collections.abc import Iterator

from groundline_contracts.evidence import Value
from groundline_contracts.reports import StudyReport
from groundline_contracts.zoning import TYPED
from groundline_report.outline import blocks, closing
from groundline_report.outline.blocks import Block, Outline, PageBreak, Words, flagged
from groundline_report.outline.cover import COVER_FLAGS, cover_blocks, summary_blocks
from groundline_report.outline.decisions import decision_blocks
from groundline_report.outline.money import money_blocks
from groundline_report.outline.plans import plan_blocks
from groundline_report.outline.scheme import scheme_blocks
from groundline_report.outline.used import used_by_the_scheme
from groundline_report.outline.valuation import valuation_blocks
from groundline_report.outline.zoning import yield_blocks, zoning_blocks
from groundline_report.uses import headline_use

# Flags that stand above the figures.
_WARNINGS = ("draft", "unsigned", "typed")
# The groups of default assumptions, and the ids' first words that decide one. The rest go by topic.
_GROUPS = {
    "The lot": ("fact", "site"),
    "The scheme": ("mix", "commercial"),
    "Cost": (),
    "Income and sale": (),
    "Timetable and growth": ("schedule", "duration", "escalation"),
    "Financing": ("land", "loan", "permanent", "partners", "returns"),
    "The value as it stands": ("existing", "valuation"),
    "Risk analysis": ("risk",),
}


def study_parts(report: StudyReport, used: set[str] | None = None) -> dict[str, list[Block]]:
    """In the order of the printed memo. The workbench shows them as its tabs."""
    unencoded = [flag.message for flag in report.site.flags if flag.code == "not_encoded"]
    parts = {
        "summary": summary_blocks(report),
        "cover": cover_blocks(report, used or used_by_the_scheme(report)),
        "finance": money_blocks(report),
        "decisions": decision_blocks(report),
        "scheme": scheme_blocks(report),
        "cautions": _cautions(report),
        "zoning": zoning_blocks(report),
        "yield": yield_blocks(report),
        "plans": plan_blocks(report),
        "value": valuation_blocks(report),
        "not_checked": closing.not_checked(report, unencoded),
    }
    return {name: list(part) for name, part in parts.items()}


def study_outline(report: StudyReport, sha256: str) -> Outline:
    used = used_by_the_scheme(report)
    parts = study_parts(report, used)
    parts["cover"].append(PageBreak())
    not_checked = parts.pop("not_checked")
    # What the user gave is listed even where this scheme had no use for it.
    listed = [value for id, value in report.values.items() if id in used or value.chosen_by == "user"]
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
            *closing.assumptions(listed, list(_GROUPS), _group),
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


def _cautions(report: StudyReport) -> Iterator[Block]:
    said_elsewhere = (*_WARNINGS, *COVER_FLAGS, "not_encoded")
    if flags := [flag for flag in (*report.site.flags, *report.finance.flags) if flag.code not in said_elsewhere]:
        yield Words("heading", "Read before relying on it")
        yield flagged(flags)


def _group(value: Value) -> str:
    first = value.id.partition(".")[0]
    by_topic = {"cost": "Cost", "market": "Income and sale"}.get(value.topic, "The scheme")
    return next((name for name, firsts in _GROUPS.items() if first in firsts), by_topic)
