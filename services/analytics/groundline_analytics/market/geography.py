"""Rates by area and by population, neighbourhoods, the heat map and the nearest locations.

Each needs an input beyond the records. Where that is not loaded there is no figure, and `missing` says which input.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from groundline_analytics.market.places import Neighbourhoods, distances
from groundline_analytics.market.selection import NO_BOUNDARIES, Selection, select
from groundline_analytics.market.table import LocationTable, Rows
from groundline_contracts.businesses import Zcta
from groundline_contracts.datasets import Dataset
from groundline_contracts.hints import to_load
from groundline_contracts.market import Area, Circle, Geography, HeatMap, Location, MarketFilters
from groundline_contracts.units import FEET_PER_MILE
from groundline_parcels.plane import feet_per_degree

EXPECTED = "population × (locations in the ZIPs compared ÷ their population)"
OPPORTUNITY = "100 × expected ÷ (expected + locations)"
_OPPORTUNITY_IN_FULL = (
    f"{OPPORTUNITY}, where expected = {EXPECTED}. At 50 a ZIP has its share of locations for its residents; at 100 it has "
    "none. The ZIPs compared are those with residents where the dataset has an open business of any kind in the area "
    "asked about. The score knows nothing of visitors, workers, spending or rents, nor of locations with no ZIP."
)
_NEAREST = 25
_CELLS_ACROSS = 40
_CELL_FEET = (100, 250, 500, 1320, 2640, *(FEET_PER_MILE * miles for miles in (1, 2, 5, 10, 25, 50, 100, 250, 500)))
_NO_COORDINATES = "None of these locations has coordinates."
_NO_CENSUS = "Census land area and population are not loaded."
_HINTS = {_NO_CENSUS: (to_load("census"),), NO_BOUNDARIES: (to_load("boundaries"),)}
_NEEDS = {
    "per_sq_mile": "It needs Census land area, which is zero or not loaded for these ZIPs.",
    "per_10k_residents": "It needs Census population, which is zero or not loaded for these ZIPs.",
    "opportunity": "It needs at least two ZIPs with a Census population, and one location in them.",
}


class Census(NamedTuple):
    dataset: Dataset
    zctas: Mapping[str, Zcta]


def _rate(count: float, denominator: float | None, per: float = 1) -> float | None:
    return float(f"{count * per / denominator:.12g}") if denominator else None


def _zips_in_area(table: LocationTable, selection: Selection, neighbourhoods: Neighbourhoods | None) -> list[str]:
    """The ZIPs of businesses of every kind in the area, so that one with no competitor is not overlooked."""
    filters = selection.filters
    area = select(
        table,
        MarketFilters(city=filters.city, state=filters.state, near=filters.near, neighbourhood=filters.neighbourhood),
        neighbourhoods,
    )
    return list(table.zip.tally(area.rows)[0])


def _zips(table: LocationTable, selection: Selection, census: Census, codes: list[str]) -> list[Area]:
    """Census figures are for a whole ZIP, so its count is too, though a city or a radius cuts through it."""
    counts = table.zip.tally(np.flatnonzero(selection.anywhere))[0]
    zctas = {code: Zcta() if code in table.foreign_zips else census.zctas.get(code, Zcta()) for code in codes}
    peopled = {code: zcta.population for code, zcta in zctas.items() if zcta.population}
    locations = sum(counts.get(code, 0) for code in peopled)
    residents = sum(peopled.values())
    areas = []
    for code, zcta in zctas.items():
        count = counts.get(code, 0)
        expected = (
            _rate(locations, residents, peopled[code]) if code in peopled and len(peopled) > 1 and locations else None
        )
        areas.append(
            Area(
                name=code,
                count=count,
                sq_miles=zcta.sq_miles,
                population=zcta.population,
                median_income=zcta.median_income,
                per_sq_mile=_rate(count, zcta.sq_miles),
                per_10k_residents=_rate(count, zcta.population, 10_000),
                expected=expected,
                opportunity=_rate(expected, expected + count, 100) if expected else None,
            )
        )
    return sorted(areas, key=lambda area: (-area.count, area.name))


def _lacking(zips: list[Area]) -> dict[str, str]:
    return {name: need for name, need in _NEEDS.items() if all(getattr(area, name) is None for area in zips)}


def _neighbourhoods(rows: Rows, neighbourhoods: Neighbourhoods, whole: bool) -> tuple[Area, ...]:
    """There is a rate only where the count is of the whole neighbourhood."""
    boundaries = neighbourhoods.map.boundaries
    counts = np.bincount(neighbourhoods.numbers[rows] + 1, minlength=len(boundaries) + 1)[1:].tolist()
    areas = [
        Area(name=b.name, count=count, sq_miles=b.sq_miles, per_sq_mile=_rate(count, b.sq_miles) if whole else None)
        for b, count in zip(boundaries, counts, strict=True)
        if count
    ]
    return tuple(sorted(areas, key=lambda area: (-area.count, area.name)))


def _heat_map(table: LocationTable, placed: Rows) -> HeatMap:
    x, y = table.longitude[placed], table.latitude[placed]
    across, up = feet_per_degree(float(np.clip((y.min() + y.max()) / 2, -80, 80))).tolist()
    extent = max(np.ptp(x) * across, np.ptp(y) * up)
    # Few locations need large cells, or each would be alone in its own.
    most_across = min(_CELLS_ACROSS, 4 + len(placed) ** 0.5)
    feet = next((size for size in _CELL_FEET if size * most_across >= extent), _CELL_FEET[-1])
    step_x, step_y = round(feet / across, 9), round(feet / up, 9)
    column = ((x - x.min()) / step_x).astype(np.intp)
    row = ((y - y.min()) / step_y).astype(np.intp)
    height = int(row.max()) + 1
    counts = np.bincount(column * height + row)
    cells = tuple((cell // height, cell % height, int(counts[cell])) for cell in np.flatnonzero(counts).tolist())
    return HeatMap(
        west=float(x.min()),
        south=float(y.min()),
        step_longitude=step_x,
        step_latitude=step_y,
        cell_feet=float(feet),
        cells=cells,
    )


def nearest(table: LocationTable, rows: Rows, circle: Circle, limit: int, offset: int = 0) -> tuple[Location, ...]:
    feet = distances(table, rows, circle)
    order = np.argsort(feet.round(3), kind="stable")[offset : offset + limit]
    return table.locations(rows[order], feet[order])


def _totals(zips: list[Area]) -> Area | None:
    scored = [area for area in zips if area.expected]
    count = sum(area.count for area in scored)
    population = sum(area.population or 0 for area in scored)
    return Area(name="ZIPs compared", count=count, population=population) if scored else None


def geography_of(
    table: LocationTable, selection: Selection, census: Census | None, neighbourhoods: Neighbourhoods | None
) -> Geography:
    filters, rows = selection.filters, selection.rows
    placed = rows[~table.unplaced[rows]]
    compared = _zips(table, selection, census, _zips_in_area(table, selection, neighbourhoods)) if census else []
    zips = [area for area in compared if filters.zip in (None, area.name)]
    missing = _lacking(zips) if census else dict.fromkeys(_NEEDS, _NO_CENSUS)
    named: tuple[Area, ...] = ()
    if neighbourhoods:
        named = _neighbourhoods(placed, neighbourhoods, whole=not (filters.city or filters.zip or filters.near))
    else:
        missing["neighbourhoods"] = NO_BOUNDARIES
    if not len(placed):
        missing["heat_map"] = _NO_COORDINATES if len(rows) else "No location passes the filters."
    return Geography(
        zips=tuple(zips),
        compared=_totals(compared),
        neighbourhoods=named,
        outside_neighbourhoods=len(placed) - sum(area.count for area in named) if neighbourhoods else 0,
        heat_map=_heat_map(table, placed) if len(placed) else None,
        nearest=nearest(table, rows, filters.near, _NEAREST) if filters.near else (),
        opportunity_formula=None if "opportunity" in missing else _OPPORTUNITY_IN_FULL,
        missing=missing,
        hints={reason: _HINTS[reason] for reason in missing.values() if reason in _HINTS},
    )
