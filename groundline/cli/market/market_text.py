"""Market figures and requirements, as a terminal shows them."""

import textwrap
from collections.abc import Mapping

from groundline.cli.hints import each_with_hints, with_hints
from groundline.terminal import bullets, table
from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar, format_value
from groundline_contracts.market import LISTED_AREAS, Geography, MarketMetrics, listed_zips
from groundline_contracts.requirements import Requirement, Requirements

_NEAREST = 10


def _number(number: float | None, unit: str = "") -> str:
    return "-" if number is None else format_scalar(number, unit)


def headline_lines(metrics: MarketMetrics, values: Mapping[str, Value]) -> list[str]:
    rating, website = metrics.rating, metrics.website
    beside = {
        "market.count": f"{sum(metrics.excluded.values()):,} closed or inactive left out",
        "market.rating.mean": f"n = {rating.n:,}" + (f", out of {rating.scale:g}" if rating.n and rating.scale else ""),
        "market.reviews.median": f"n = {metrics.reviews.n:,}",
        "market.website.percent": (
            f"n = {website.with_ + website.without:,}: {website.with_:,} with, {website.without:,} without; "
            f"{website.unknown:,} unknown"
        ),
    }
    return table([(values[id].label, format_value(values[id]), values[id].confidence, n) for id, n in beside.items()])


def market_lines(metrics: MarketMetrics, geography: Geography | None, values: Mapping[str, Value]) -> list[str]:
    zips = listed_zips(metrics)
    lines = ["", *headline_lines(metrics, values), "", "Count by recorded ZIP"]
    lines += table([(code, f"{metrics.by_zip[code]:,}") for code in zips])
    if more := len(metrics.by_zip) - len(zips):
        lines.append(f"  --json lists {more:,} more")
    notes = list(metrics.warnings)
    if geography:
        lines += _geography_lines(geography)
        notes.append(f"Locations without coordinates: {metrics.without_coordinates:,}.")
        for lack, lacking in geography.missing_by_reason().items():
            names = ", ".join(lacking).replace("_", " ")
            notes.append(f"Not worked out: {names}. {with_hints(lack, geography.hints.get(lack, ()))}")
    return [*lines, *([""] if notes else []), *bullets(notes)]


def _geography_lines(geography: Geography) -> list[str]:
    lines = []
    if geography.nearest:
        places = [
            (_number(p.distance, "ft"), p.name or "unnamed", p.address or "-", _number(p.rating), _number(p.reviews))
            for p in geography.nearest[:_NEAREST]
        ]
        lines += ["", "Nearest", *table([("DISTANCE", "NAME", "ADDRESS", "RATING", "REVIEWS"), *places])]
    if geography.zips:
        headings = ("ZIP", "COUNT", "SQ MI", "PER SQ MI", "POPULATION", "PER 10,000", "EXPECTED", "OPPORTUNITY")
        figures = ("count", "sq_miles", "per_sq_mile", "population", "per_10k_residents", "expected", "opportunity")
        rows = [
            (area.name, *(_number(getattr(area, name)) for name in figures)) for area in geography.zips[:LISTED_AREAS]
        ]
        lines += ["", "Whole ZIPs, against land area and population", *table([headings, *rows])]
    if geography.opportunity_formula:
        lines += bullets([f"Opportunity = {geography.opportunity_formula}"])
    if geography.neighbourhoods:
        rows = [(a.name, _number(a.count), _number(a.per_sq_mile)) for a in geography.neighbourhoods[:LISTED_AREAS]]
        outside = ("in none", _number(geography.outside_neighbourhoods), "")
        lines += ["", "Neighbourhoods", *table([("NAME", "COUNT", "PER SQ MI"), *rows, outside])]
    return lines


def status_words(item: Requirement) -> str:
    return item.status.replace("_", " ")


def _item_lines(number: int, item: Requirement, inferred: Mapping[str, object]) -> list[str]:
    triggers = [
        f"{name}={format_scalar(answer, '')}{' (assumed)' if name in inferred else ''}"
        for name, answer in item.triggered_by.items()
    ]
    details = [
        item.action,
        item.why,
        item.needs and f"It depends on: {', '.join(item.needs)}.",
        triggers and f"Because: {', '.join(triggers)}",
        item.prerequisites and f"After: {', '.join(item.prerequisites)}",
        item.unverified_url and f"Link, not read: {item.unverified_url}",
        "; ".join(filter(None, (item.agency, item.citation))),
    ]
    return [
        f"{number:>2}. {item.title} [{status_words(item)}] ({item.level}, {item.id})",
        *(
            textwrap.fill(
                str(line),
                100,
                initial_indent=" " * 4,
                subsequent_indent=" " * 4,
                break_on_hyphens=False,
                break_long_words=False,
            )
            for line in details
            if line
        ),
        *([f"    {item.source_url}"] if item.source_url else []),
        "",
    ]


def requirement_lines(found: Requirements) -> list[str]:
    lines = [f"Opening a business: {found.name}", ""]
    if found.cautions:
        lines += [*bullets(each_with_hints(found.cautions, found.hints)), ""]
    advice = [item for item in found.items if item.basis == "advice"]
    for number, item in enumerate((item for item in found.items if item not in advice), 1):
        lines += _item_lines(number, item, found.inferred)
    if advice:
        lines += [
            "Recommended: Groundline's own advice, and not law",
            *bullets(f"{a.title}. {a.action}" for a in advice),
            "",
        ]
    if found.questions:
        lines += [
            "These can still change the list (--answer NAME=VALUE):",
            *table([(q.id, q.text) for q in found.questions]),
            "",
        ]
    assumed = ", ".join(f"{name}={format_scalar(answer, '')}" for name, answer in found.inferred.items())
    notices = [notice for notice in found.notices if notice not in found.cautions]
    return lines + bullets([*([f"Assumed for this kind of business: {assumed}."] if assumed else []), *notices])
