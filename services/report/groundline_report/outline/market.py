"""What a research report says, in order."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from groundline_contracts.market import LISTED_AREAS, UNKNOWN, Area, Location
from groundline_contracts.requirements import RequirementStatus
from groundline_contracts.research import MARKET_HEADLINE, MarketReport
from groundline_contracts.site import UseStatus
from groundline_contracts.units import FEET_PER_MILE
from groundline_jurisdictions.trades.titles import research_title
from groundline_report.drawings.drawing import Drawing
from groundline_report.drawings.heat_map import heat_map_svg
from groundline_report.outline import blocks, closing
from groundline_report.outline.blocks import (
    Beside,
    Block,
    Items,
    Outline,
    Phrase,
    Row,
    Table,
    Words,
    amount,
    figures,
    titled,
    without_blank_columns,
)
from groundline_report.outline.requirements import requirement_blocks

_COUNTS = ("market.records", "market.count", "market.rating.n", "market.reviews.n", "market.without_coordinates")
_WEBSITES = tuple(f"market.website.{name}" for name in ("with", "without", "unknown", "percent"))
# An average of fewer ratings than this is called a small sample.
_FEW = 30


def market_outline(report: MarketReport, sha256: str, *, every_area: bool = False) -> Outline:
    cited = [value for id, value in report.values.items() if not id.startswith("requirement.")]
    parts = (
        _cover(report),
        _competitors(report),
        _zips(report, every_area),
        _neighbourhoods(report, every_area),
        requirement_blocks(report.requirements),
        closing.assumptions(report.values.values(), ["Defaults"], lambda _: "Defaults"),
        closing.not_checked(report),
        closing.sources(report, sha256, cited),
    )
    near, invented = report.metrics.filters.near, blocks.is_invented(report)
    scope = (
        f"Dataset {report.request['dataset']}",
        f"Parcel {report.parcel.parcel_id}" if report.parcel else "",
        f"Within {near.radius:,.0f} ft" if report.parcel and near else "",
    )
    return Outline(
        kicker="Market research",
        title=research_title(report),
        subtitle=" · ".join(filter(None, scope)),
        warnings=blocks.warnings(report, report.requirements.cautions if report.requirements else ()),
        notice=report.notice,
        sha256=sha256,
        invented=invented,
        blocks=[block for part in parts for block in part],
    )


def _cover(report: MarketReport) -> Iterator[Block]:
    metrics = report.metrics
    rating, website = metrics.rating, metrics.website
    samples = {
        "market.count": "none known closed",
        "market.rating.mean": f"n = {rating.n:,}" + (f", out of {rating.scale:g}" if rating.n else ""),
        "market.reviews.median": f"n = {metrics.reviews.n:,}",
        "market.website.percent": f"n = {website.with_ + website.without:,}",
    }
    yield Words("lead", " ".join(_answer(report)))
    yield blocks.cards(report.values, MARKET_HEADLINE, samples)
    if ruling := report.values.get("zoning.use_status"):
        yield Words("small", f"Zoning: {ruling.citation or ruling.formula} ({ruling.confidence}).")
    yield blocks.confidence(report)
    yield Words("title", "The three main risks")
    yield blocks.risks(list(islice(_risks(report), 3)))
    if cautions := [*(report.parcel.notes if report.parcel else ()), *metrics.warnings]:
        yield Words("title", "Read before relying on it")
        yield Items(cautions)


def _answer(report: MarketReport) -> Iterator[str]:
    if report.parcel:
        yield report.parcel.verdict
    count = report.metrics.count
    yield f"The records hold {count:,} such location{'' if count == 1 else 's'}{' nearby' if report.parcel else ''}."
    if report.requirements:
        counts = Counter(item.status for item in report.requirements.items)
        sure, likely = counts[RequirementStatus.REQUIRED], counts[RequirementStatus.LIKELY_REQUIRED]
        yield f"Licences, permits and registrations: {sure} required, and a further {likely} likely."


def _risks(report: MarketReport) -> Iterator[str]:
    metrics, parcel, requirements = report.metrics, report.parcel, report.requirements
    if parcel and parcel.status is not UseStatus.PERMITTED:
        yield "Zoning. The rules on record do not allow this use here by right. Ask the zoning office before you sign."
    records = next(dataset for dataset in report.datasets.values() if dataset.kind == "businesses")
    dated = f"are dated {records.collected}" if records.collected else "have no collection date"
    unsure = f" They do not say whether {metrics.status_unknown:,} of these are open." if metrics.status_unknown else ""
    yield f"Coverage. The count is of the records loaded, which {dated} and may miss competitors.{unsure}"
    if requirements:
        open_ = len(requirements.questions)
        asked = f"Unanswered questions that can still change the list: {open_}. " if open_ else ""
        yield f"Licences. {asked}Confirm each item, with its fee and date, with its agency."
    if 0 < metrics.rating.n < _FEW:
        yield f"Sample. The average rating rests on only {metrics.rating.n} of the locations."
    yield "Demand. Nothing here measures customers, spending or rents, so few competitors may mean little demand."
    yield "The premises. No lease, building or private limit on a site was checked."


def _competitors(report: MarketReport) -> Iterator[Block]:
    values, geography, near = report.values, report.geography, report.metrics.filters.near
    yield Words("heading", "Competitors")
    yield Beside([titled("The sample", figures(values, _COUNTS)), titled("Websites", figures(values, _WEBSITES))])
    if excluded := report.metrics.excluded:
        counts = (f"{count:,} {status.replace('_', ' ')}" for status, count in sorted(excluded.items()))
        yield Words("small", f"Not counted: {', '.join(counts)}.")
    if heat := geography.heat_map:
        centre = " The dot is the centre of the search." if near else ""
        miles = heat.cell_feet / FEET_PER_MILE
        side = f"{miles:g} miles" if miles > 1 else f"{heat.cell_feet:,.0f} ft"
        caption = f"Locations in squares of {side}, with north up.{centre}"
        yield Drawing(heat_map_svg(heat, near), caption, shaded=True)
    if geography.nearest:
        headings = ("Name", "Address", "Distance", "Rating", "Reviews", "Website", "Source")
        nearest = Table(headings, [_location_row(each) for each in geography.nearest], (1, 1, 0, 0, 0, 0, 1))
        yield from titled("The nearest", without_blank_columns(nearest))


def _location_row(place: Location) -> Row:
    distance = amount(place.distance and round(place.distance), "ft")
    reputation = amount(place.rating), amount(place.reviews), place.website
    name = Phrase(place.name or "unnamed", place.source_category or "")
    return name, place.address or "", distance, *reputation, Phrase(place.source, place.collected or "")


def _zips(report: MarketReport, every_area: bool) -> Iterator[Block]:
    geography, counts = report.geography, report.metrics.by_zip
    whole = {area.name: area for area in geography.zips}
    # A ZIP with no such business may be the best opening.
    every = sorted(counts.keys() | whole.keys(), key=lambda name: (name == UNKNOWN, -counts.get(name, 0), name))
    names = every if every_area else [*every[:-1][:LISTED_AREAS], UNKNOWN]
    rows: list[Row] = []
    for name in names:
        area = whole.get(name) or Area(name=name, count=0)
        rates = (area.per_sq_mile, area.population, area.per_10k_residents, area.median_income, area.opportunity)
        rows.append(
            (name, amount(counts.get(name, 0)), amount(area.count if name in whole else None), *map(amount, rates))
        )
    if all(area.count == counts.get(name, 0) for name, area in whole.items()):
        rows = [(*row[:2], "", *row[3:]) for row in rows]
    headings = (
        "ZIP",
        "Locations",
        "In the whole ZIP",
        "Per sq mi",
        "Population",
        "Per 10,000 people",
        "Median income",
        "Opportunity",
    )
    yield Words("heading", "By ZIP")
    yield without_blank_columns(Table(headings, rows, (1,) * len(headings)))
    if len(names) < len(every):
        yield Words("small", f"These are the {LISTED_AREAS} busiest. The workbook has all {len(every) - 1:,}.")
    if geography.opportunity_formula:
        yield Words("small", f"Opportunity = {geography.opportunity_formula}")
    for reason, names in geography.missing_by_reason().items():
        lacking = ", ".join(names).replace("_", " ")
        yield Words("small", f"Not worked out: {lacking}. {reason}", hints=geography.hints.get(reason, ()))


def _neighbourhoods(report: MarketReport, every_area: bool) -> Iterator[Block]:
    areas = report.geography.neighbourhoods
    if not areas:
        return
    shown = areas if every_area else [area for area in areas[:LISTED_AREAS] if area.count]
    rows: list[Row] = [(area.name, *map(amount, (area.count, area.sq_miles, area.per_sq_mile))) for area in shown]
    outside = ("In none of them", amount(report.geography.outside_neighbourhoods), amount(None), amount(None))
    yield Words("heading", "By neighbourhood")
    yield Table(("Neighbourhood", "Locations", "Sq mi, with water", "Per sq mi"), [*rows, outside], (1, 0, 0, 0))
    if len(shown) < len(areas):
        yield Words("small", f"These are the busiest. The workbook has all {len(areas):,}.")
