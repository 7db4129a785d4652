"""Valuing a property from a sales dataset, and testing how well that dataset values."""

from groundline_contracts.valuation import Backtest, BacktestQuery, PropertyValue, ValueQuery
from groundline_gateway.serving.routing import query_route

_OF = "/v1/sales/{sales}"

ROUTES = (
    query_route("POST", f"{_OF}/value", "Value a property at a point", ValueQuery, PropertyValue, seconds=120),
    query_route(
        "POST", f"{_OF}/backtest", "Value the newest tenth from the rest", BacktestQuery, Backtest, "write", 600
    ),
)
