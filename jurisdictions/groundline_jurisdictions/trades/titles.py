"""A market's filters in words, the same in a terminal and on a report."""

import msgspec

from groundline_contracts.market import MarketFilters
from groundline_contracts.research import MarketReport
from groundline_jurisdictions.trades.categories import categories


def describe_filters(filters: MarketFilters) -> str:
    """The filters in words."""
    near, place = filters.near, ", ".join(filter(None, (filters.city, filters.state)))
    parts = [
        categories()[filters.category].name
        if filters.category in categories()
        else filters.category or "All businesses",
        filters.name and f"with “{filters.name}” in the name or label",
        place and f"in {place}",
        filters.excluding and f"other than {', '.join(msgspec.to_builtins(filters.excluding).values())}",
        filters.zip and f"in ZIP {filters.zip}",
        filters.neighbourhood and f"in {filters.neighbourhood}",
        near and f"within {near.radius:,.0f} ft of {near.latitude:.5f}, {near.longitude:.5f}",
        filters.website and f"website {filters.website}",
        filters.min_rating is not None and f"rated {filters.min_rating:g} or more",
        filters.max_rating is not None and f"rated {filters.max_rating:g} or less",
        filters.max_reviews is not None and f"{filters.max_reviews:,} or fewer reviews",
        filters.min_reviews is not None and f"{filters.min_reviews:,} or more reviews",
    ]
    return ", ".join(part for part in parts if part and isinstance(part, str))


def research_title(report: MarketReport) -> str:
    filters, parcel = report.metrics.filters, report.parcel
    if parcel is None:
        return describe_filters(filters)
    place = parcel.address or f"parcel {parcel.parcel_id}"
    return f"{describe_filters(msgspec.structs.replace(filters, near=None))} near {place}, {parcel.jurisdiction_name}"
