"""A market's figures with their evidence, from datasets that are already in memory."""

from typing import NamedTuple

import numpy as np

from groundline_analytics.engines import ANALYTICS
from groundline_analytics.market.evidence import record_metrics, record_neighbourhoods, record_zips
from groundline_analytics.market.geography import Census, nearest, survey
from groundline_analytics.market.metrics import measure
from groundline_analytics.market.places import Neighbourhoods
from groundline_analytics.market.selection import select
from groundline_analytics.market.table import LocationTable
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Evidence
from groundline_contracts.market import Location, MarketAnalysis, MarketFacets, MarketFilters

_FACETS = 500


class Market(NamedTuple):
    table: LocationTable
    census: Census | None = None
    neighbourhoods: Neighbourhoods | None = None
    # Those three by "kind/name".
    datasets: dict[str, Dataset] = {}


def analyse(market: Market, filters: MarketFilters, with_geography: bool = False) -> MarketAnalysis:
    selection = select(market.table, filters, market.neighbourhoods)
    metrics, evidence, geography = measure(market.table, selection), Evidence(ANALYTICS), None
    record_metrics(evidence, market.table, metrics)
    if with_geography:
        geography = survey(market.table, selection, market.census, market.neighbourhoods)
        if market.census:
            record_zips(evidence, geography, market.census)
        if market.neighbourhoods:
            record_neighbourhoods(evidence, geography, market.neighbourhoods.map.dataset)
    return MarketAnalysis(metrics=metrics, geography=geography, values=evidence.values, datasets=market.datasets)


def list_locations(market: Market, filters: MarketFilters, limit: int, offset: int = 0) -> tuple[Location, ...]:
    rows = select(market.table, filters, market.neighbourhoods).rows
    if filters.near:
        return nearest(market.table, rows, filters.near, limit, offset)
    return market.table.locations(rows[offset : offset + limit])


def facets(table: LocationTable) -> MarketFacets:
    def commonest(counts: dict[str, int]) -> dict[str, int]:
        return dict(sorted(counts.items(), key=lambda item: -item[1])[:_FACETS])

    rows = np.flatnonzero(table.counted)
    unmapped = np.flatnonzero(table.counted & table.categories.equal(None))
    return MarketFacets(
        dataset=table.dataset,
        categories=table.by_category(rows),
        unmapped_categories=commonest(table.source_category.tally(unmapped)[0]),
        cities=commonest(table.city.tally(rows)[0]),
        zips=commonest(table.zip.tally(rows)[0]),
        rating_scale=table.content.rating_scale,
    )
