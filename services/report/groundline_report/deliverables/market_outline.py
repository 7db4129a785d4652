"""What a research report's PDF and workbook say, in order."""

from collections.abc import Iterator

from groundline_contracts.market import Area, Geography
from groundline_contracts.requirements import Requirements
from groundline_contracts.research import MARKET_HEADLINE, MarketReport, research_title
from groundline_report.deliverables import outline
from groundline_report.deliverables.outline import Block, Cell, Items, Outline, Table, Words, amount

_FIGURES = tuple(
    f"market.{name}"
    for name in (
        *("count", "rating.mean", "rating.n", "reviews.median", "reviews.n"),
        *("website.percent", "website.with", "website.without", "website.unknown"),
    )
)


def market_outline(report: MarketReport, sha256: str) -> Outline:
    parts = (
        _cover(report),
        _geography(report, report.geography),
        _requirements(report.requirements),
        outline.closing(report, sha256),
    )
    blocks = [block for part in parts for block in part]
    return Outline("Market research", research_title(report), sha256, outline.is_invented(report), blocks)


def _cover(report: MarketReport) -> Iterator[Block]:
    if report.parcel:
        yield Words("lead", report.parcel.verdict)
    yield outline.cards(report.values, MARKET_HEADLINE)
    yield outline.confidence(report)
    if cautions := [*(report.parcel.notes if report.parcel else ()), *report.metrics.warnings]:
        yield Words("heading", "Read before relying on it")
        yield Items(cautions)
    yield Words("heading", "Competitors")
    yield outline.figures(report.values, _FIGURES)
    yield Words("small", report.notice)


def _area_row(area: Area) -> tuple[str | Cell, ...]:
    return area.name, *map(amount, (area.count, area.per_sq_mile, area.per_10k_residents, area.opportunity))


def _geography(report: MarketReport, geography: Geography) -> Iterator[Block]:
    yield Words("heading", "By ZIP")
    rated = {area.name: area for area in geography.zips}
    zips = [rated.get(name) or Area(name=name, count=count) for name, count in report.metrics.by_zip.items()]
    rates = ("Locations", "A square mile", "For 10,000 residents", "Opportunity")
    yield Table(("ZIP", *rates), [_area_row(area) for area in zips], (1, 0, 0, 0, 0))
    if geography.opportunity_formula:
        yield Words("small", geography.opportunity_formula)
    yield from (Words("small", reason) for reason in dict.fromkeys(geography.missing.values()))
    if geography.neighbourhoods:
        yield Words("heading", "By neighbourhood")
        yield Table(
            ("Neighbourhood", *rates[:2]), [_area_row(area)[:3] for area in geography.neighbourhoods], (1, 0, 0)
        )
    if geography.nearest:
        yield Words("heading", "The nearest")
        rows = [
            (
                each.name or "",
                each.address or "",
                amount(each.distance and round(each.distance), "ft"),
                amount(each.rating),
                amount(each.reviews),
            )
            for each in geography.nearest
        ]
        yield Table(("Name", "Address", "Distance", "Rating", "Reviews"), rows, (1, 1, 0, 0, 0))


def _requirements(requirements: Requirements | None) -> Iterator[Block]:
    if requirements is None:
        return
    yield Words("heading", "What to obtain")
    yield from (Words("small", notice) for notice in requirements.notices)
    rows = [
        (
            amount(step),
            f"{item.title}\n{item.agency} ({item.level})",
            item.status.replace("_", " "),
            "\n".join(filter(None, (item.action, item.why, item.source_url))),
        )
        for step, item in enumerate(requirements.items, 1)
    ]
    yield Table(("Step", "Item", "Status", "What to do, and why"), rows, (0, 2, 0, 4))
