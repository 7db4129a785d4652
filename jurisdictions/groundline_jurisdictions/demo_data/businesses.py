"""Invented businesses around the demo's lot, and invented census figures for their ZIPs."""

import csv
import io
import random
import uuid
from bisect import bisect_left

from groundline_contracts.datasets import SourceFile
from groundline_contracts.ingest import IngestRequest

# The middle of the lot that the demo studies.
_CENTRE = (-39.995672, 30.002365)
_KINDS = {"Coffee shop": 18, "Restaurant": 34, "Pizzeria": 8, "Bakery": 7, "Hair salon": 16, "Bar": 10, "Gym": 7}
# No real ZIP is this low. Each has a land area in square miles, a population and a median income.
_ZIPS = {"00101": (1.1, 9400, 61_000), "00102": (1.3, 5200, 74_000), "00103": (1.2, 12_800, 48_000)}
# Degrees: about a mile.
_SPREAD = 0.016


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
                    list(_ZIPS)[bisect_left((-0.1, 0.4), east)] if chance() < 0.95 else "",
                    round(longitude + east * _SPREAD, 6),
                    round(latitude + north * _SPREAD, 6),
                    "open" if chance() < 0.9 else "closed",
                    round(3.2 + 1.8 * chance(), 1) if rated else "",
                    1 + int(400 * chance() * chance()) if rated else 0,
                    _has_website(online),
                )
            )
    return rows


def _has_website(chance: float) -> str:
    if chance >= 0.85:
        return ""
    return "yes" if chance < 0.6 else "no"


def _load(format: str, name: str, rows: list[tuple[object, ...]]) -> IngestRequest:
    csv.writer(text := io.StringIO()).writerows(rows)
    return IngestRequest(
        request_id=uuid.uuid4().hex,
        format=format,
        name=name,
        files={format: SourceFile(name=f"{format}.csv", text=text.getvalue())},
        options={"source": "Invented for the demo", "invented": True},
    )


def demo_market_loads(name: str, centre: tuple[float, float] = _CENTRE) -> list[IngestRequest]:
    census = [("zip", "square miles", "population", "median income"), *((code, *row) for code, row in _ZIPS.items())]
    return [_load("businesses", name, _businesses(*centre)), _load("census", name, list(census))]
