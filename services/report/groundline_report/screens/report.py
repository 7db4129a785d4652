"""A screen's report: its totals as evidence."""

import msgspec

from groundline_contracts import PLATFORM_VERSION
from groundline_contracts.evidence import Confidence, Engine, Evidence, Value, cover_of, weakest
from groundline_contracts.plans import Plan, Verdict
from groundline_contracts.reports import request_of
from groundline_contracts.screen import DistrictTotals, ScreenJoined, ScreenReport, ScreenRequest, ScreenStep
from groundline_report.engines import REPORT
from groundline_report.study import NOT_CHECKED, NOTICE

_SUMS = Engine(REPORT.name, REPORT.version, "yield")
# The totals by their field in `DistrictTotals`: label, unit and formula.
_TOTALS = {
    "units": ("Dwellings allowed", "units", "the sum of max_units"),
    "lenient_units": ("Dwellings at the lenient end", "units", "the sum of lenient_units"),
    "unknown": ("Parcels whose dwellings are not known", "parcels", "rows with no max_units"),
    "errors": ("Parcels that could not be screened", "parcels", "rows with an error"),
    "units_that_pencil": ("Dwellings that pencil", "units", "the sum of scheme_units where the scheme pencils"),
    "scheme_units": ("Dwellings in the schemes", "units", "the sum of scheme_units"),
    "net_new_units": ("Net new dwellings", "units", "the sum of net_new_units, where it is known"),
    "net_new_units_that_pencil": ("Net new dwellings that pencil", "units", "that sum where the scheme pencils"),
    "net_unknown": ("Schemes whose net gain is not known", "parcels", "rows with a scheme and no net_new_units"),
    "net_new_units_gained": (
        "Net new dwellings gained",
        "units",
        "the sum of net_new_units less that before the reform",
    ),
    "base_units": ("Dwellings before the reform", "units", "the sum of base_units"),
    "units_gained": ("Dwellings gained, net", "units", "the sum of units_gained, net of any lost"),
    "parcels_that_gain": ("Parcels that gain", "parcels", "rows with units_gained above zero"),
    "gained_units_that_pencil": (
        "Gained dwellings that pencil",
        "units",
        "the sum of gains, up to the scheme's dwellings, where it pencils",
    ),
}
_CAPACITY = "Whether owners would sell or build: these totals are what is allowed and what would fit, not a forecast"


def screen_report(
    step: ScreenJoined, districts: tuple[DistrictTotals, ...], confidences: dict[str, int], rows_sha256: str
) -> ScreenReport:
    values = _evidence(step, districts, confidences)
    return ScreenReport(
        kind="screen",
        platform_version=PLATFORM_VERSION,
        engines=step.engines | {REPORT.name: REPORT.version},
        libraries=step.libraries | {"msgspec": msgspec.__version__},
        request={name: value for name, value in request_of(step.request).items() if name != "chunk_size"},
        datasets={step.request.dataset: step.dataset} | step.datasets,
        cover=cover_of(values),
        notice=NOTICE,
        not_checked=(*NOT_CHECKED, _CAPACITY),
        values=values,
        jurisdiction_name=step.jurisdiction_name,
        columns=tuple(step.request.columns),
        rows_sha256=rows_sha256,
        districts=districts,
        confidences=confidences,
        flags=step.flags,
    )


def _evidence(step: ScreenStep, districts: tuple[DistrictTotals, ...], confidences: dict[str, int]) -> dict[str, Value]:
    evidence = Evidence(_SUMS, dict(step.assumptions))
    count = sum(district.parcels for district in districts)
    trust = Confidence.ESTIMATED if step.dataset.invented else Confidence.VERIFIED
    parcels = evidence.fact("screen.parcels", "Parcels", count, "parcels", step.dataset, trust)
    assumed = [value for value in step.assumptions.values() if value.value is not None]
    sizing = [value for value in assumed if value.topic not in ("cost", "market")]
    level = weakest(map(Confidence, confidences))
    note = "As sure as the least sure row: " + ", ".join(f"{n:,} {name}" for name, n in sorted(confidences.items()))
    for name, (label, unit, formula) in _TOTALS.items():
        if (amounts := [getattr(district, name) for district in districts]) and amounts[0] is not None:
            # The money chooses the scheme, so it bears on every total of schemes.
            money = name.endswith("pencil") or name.startswith(("scheme", "net"))
            evidence.of(_SUMS._replace(topic="market" if money else "yield")).derive(
                f"screen.{name}",
                label,
                unit,
                formula,
                [parcels, *(assumed if money else sizing)],
                sum(amounts),
                at_most=level,
                note=note if name == "units" else None,
            )
    for verdict in Verdict if step.request.plan else ():
        found = sum(district.verdicts.get(verdict, 0) for district in districts)
        id = f"screen.verdict.{verdict.lower()}"
        label = f"Parcels where the plan is {verdict}"
        evidence.derive(id, label, "parcels", "rows with that verdict", [parcels], found, at_most=level)
    return evidence.values


def plan_name(request: ScreenRequest) -> str | None:
    return request.plan.name if isinstance(request.plan, Plan) else request.plan


def screen_title(step: ScreenStep) -> str:
    asked = filter(None, (plan_name(step.request), step.request.reform.name if step.request.reform else None))
    scope = "adjoining lots together" if step.request.assemblages else "every parcel"
    return f"{step.jurisdiction_name}: {', '.join(asked) or scope}"
