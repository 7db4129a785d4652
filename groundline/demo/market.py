"""Invented businesses around the demo's lot, and a research report on opening a café there."""

import csv
import io
import random
from pathlib import Path

from groundline.cli.market.researching import Research, run_research
from groundline.stack.client import StackClient, new_request_id
from groundline_contracts.base import Scalar
from groundline_contracts.datasets import SourceFile
from groundline_contracts.ingest import DatasetPublished, IngestRequest
from groundline_contracts.market import MarketFilters
from groundline_contracts.research import MarketRequest

_KINDS = {"Coffee shop": 18, "Restaurant": 34, "Pizzeria": 8, "Bakery": 7, "Hair salon": 16, "Bar": 10, "Gym": 7}
# No real ZIP is this low. Each has a land area in square miles, a population and a median income.
_ZIPS = {"00101": (1.1, 9400, 61_000), "00102": (1.3, 5200, 74_000), "00103": (1.2, 12_800, 48_000)}
# Degrees: about a mile.
_SPREAD = 0.016
_ANSWERS: dict[str, Scalar] = {
    "inside_city_limits": "yes",
    "entity": "llc",
    "employees": 4,
    **dict.fromkeys(("owns_equipment", "renovating", "has_sign", "sidewalk_use"), "yes"),
    **dict.fromkeys(("sells_alcohol", "trade_name", "formed_abroad", "over_right_of_way", "monitored_alarm"), "no"),
}


def _businesses(longitude: float, latitude: float) -> list[tuple[object, ...]]:
    chance = random.Random(5).random
    rows: list[tuple[object, ...]] = [
        (
            "name",
            "category",
            "address",
            "city",
            "zip",
            "longitude",
            "latitude",
            "status",
            "rating",
            "reviews",
            "has_website",
        )
    ]
    for kind, count in _KINDS.items():
        for number in range(1, count + 1):
            east, north = chance() - chance(), chance() - chance()
            rated, online = chance() < 0.85, chance()
            rows.append(
                (
                    f"Invented {kind.lower()} {number}",
                    kind,
                    f"{100 + 2 * len(rows)} Invented Street",
                    "Demo",
                    list(_ZIPS)[(east > -0.1) + (east > 0.4)] if chance() < 0.95 else "",
                    round(longitude + east * _SPREAD, 6),
                    round(latitude + north * _SPREAD, 6),
                    "open" if chance() < 0.9 else "closed",
                    round(3.2 + 1.8 * chance(), 1) if rated else "",
                    1 + int(400 * chance() * chance()) if rated else 0,
                    "yes" if online < 0.6 else "no" if online < 0.85 else "",
                )
            )
    return rows


def _load(client: StackClient, format: str, name: str, rows: list[tuple[object, ...]]) -> None:
    csv.writer(text := io.StringIO()).writerows(rows)
    request = IngestRequest(
        request_id=new_request_id(),
        format=format,
        name=name,
        files={format: SourceFile(name=f"{format}.csv", text=text.getvalue())},
        options={"source": "Invented for the demo", "invented": True},
    )
    client.run(request, DatasetPublished)


def run_demo_research(
    client: StackClient, jurisdiction: str, parcel_id: str, centre: tuple[float, float], folder: Path | None = None
) -> Research:
    """The datasets take the jurisdiction's name. The requirements are Savannah's real ones, as if the town lay there."""
    _load(client, "businesses", jurisdiction, _businesses(*centre))
    census = [("zip", "square miles", "population", "median income"), *((code, *row) for code, row in _ZIPS.items())]
    _load(client, "census", jurisdiction, list(census))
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
