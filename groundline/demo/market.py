"""A research report on opening a café on the demo's lot, among invented businesses."""

from pathlib import Path

from groundline.cli.market.researching import Research, run_research
from groundline.stack.client import StackClient, new_request_id
from groundline_contracts.base import Scalar
from groundline_contracts.ingest import DatasetPublished
from groundline_contracts.market import MarketFilters
from groundline_contracts.research import MarketRequest
from groundline_jurisdictions.demo_data.businesses import demo_market_loads

_ANSWERS: dict[str, Scalar] = {
    "inside_city_limits": "yes",
    "entity": "llc",
    "employees": 4,
    **dict.fromkeys(("owns_equipment", "renovating", "has_sign", "sidewalk_use"), "yes"),
    **dict.fromkeys(("sells_alcohol", "trade_name", "formed_abroad", "over_right_of_way", "monitored_alarm"), "no"),
}


def run_demo_research(
    client: StackClient, jurisdiction: str, parcel_id: str, centre: tuple[float, float], folder: Path | None = None
) -> Research:
    """The datasets take the jurisdiction's name. The requirements are Savannah's real ones, as if the town lay there."""
    for load in demo_market_loads(jurisdiction, centre):
        client.run(load, DatasetPublished)
    request = MarketRequest(
        request_id=new_request_id(),
        dataset=jurisdiction,
        filters=MarketFilters(category="cafe"),
        requirements="savannah-ga",
        answers=_ANSWERS,
        jurisdiction=jurisdiction,
        parcel_id=parcel_id,
        census=jurisdiction,
    )
    return run_research(client, request, folder)
