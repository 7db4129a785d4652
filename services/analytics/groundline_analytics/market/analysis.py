"""A market's figures with their evidence, from datasets that are already in memory."""

from typing import NamedTuple

import numpy as np

from groundline_analytics.engines import ANALYTICS
from groundline_analytics.market.evidence import record_metrics, record_neighbourhoods, record_zips
from groundline_analytics.market.geography import Census, geography_of, nearest
from groundline_analytics.market.metrics import measure
from groundline_analytics.market.places import Neighbourhoods
from groundline_analytics.market.selection import select
from groundline_analytics.market.table import LocationTable, Rows
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Evidence
from groundline_contracts.market import LISTED_AREAS, Grouping, Location, MarketAnalysis, MarketFilters, Ranking


class Market(NamedTuple):
    table: LocationTable
    census: Census | None = None
    neighbourhoods: Neighbourhoods | None = None
    # Those three by "kind/name".
    datasets: dict[str, Dataset] = {}


def analyse(
    market: Market,
    filters: MarketFilters,
    with_geography: bool = False,
    group_by: Grouping | None = None,
    smallest_groups: bool = False,
) -> MarketAnalysis:
    selection = select(market.table, filters, market.neighbourhoods)
    metrics = measure(market.table, selection)
    evidence = Evidence(ANALYTICS)
    geography = None
    record_metrics(evidence, market.table, metrics)
    ranked = market.table.grouped(selection.rows, group_by).most_common() if group_by else []
    groups = dict((ranked[::-1] if smallest_groups else ranked)[:LISTED_AREAS])
    if with_geography:
        geography = geography_of(market.table, selection, market.census, market.neighbourhoods)
        if market.census:
            record_zips(evidence, geography, market.census)
        if market.neighbourhoods:
            record_neighbourhoods(evidence, geography, market.neighbourhoods.map.dataset)
    return MarketAnalysis(
        metrics=metrics, geography=geography, values=evidence.values, datasets=market.datasets, groups=groups
    )


def list_locations(
    market: Market, filters: MarketFilters, limit: int, offset: int = 0, ranking: Ranking | None = None
) -> tuple[Location, ...]:
    rows = select(market.table, filters, market.neighbourhoods).rows
    if ranking:
        rows = _ranked(market.table, rows, ranking)
    elif filters.near:
        return nearest(market.table, rows, filters.near, limit, offset)
    return market.table.locations(rows[offset : offset + limit])


def _ranked(table: LocationTable, rows: Rows, ranking: Ranking) -> Rows:
    """Of two with the same rating, the one with more reviews comes first."""
    figure = table.rating if ranking.endswith("rating") else table.reviews
    rows = rows[~np.isnan(figure[rows])]
    sign = -1 if ranking in ("highest_rating", "most_reviews") else 1
    order: Rows = np.lexsort((-table.reviews[rows], sign * figure[rows]))
    return np.asarray(rows[order], dtype=np.intp)
