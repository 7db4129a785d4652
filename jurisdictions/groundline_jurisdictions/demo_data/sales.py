"""Invented sales around the demo's neighbourhood. None of them took place."""

import math
import random
import uuid
from datetime import date, timedelta

from groundline_contracts.datasets import SourceFile
from groundline_contracts.ingest import IngestRequest

_HEADINGS = (
    "Address,Sale Date,Sale Price,Property Type,Lot Sq Ft,Building Sq Ft,Year Built,Assessed Value,Longitude,Latitude"
)
_LAST_DAY, _DAYS = date(2026, 6, 30), 1095
_WEST, _SOUTH, _WIDE, _TALL = -40.003, 29.997, 0.014, 0.011
_ASSESSED_SHARE, _GROWTH = 0.4, 0.04


def demo_sales(seed: int = 4, count: int = 360) -> str:
    """As CSV. Prices rise with size, newness and time, and toward the north-east. Every third sale is of land."""
    draw = random.Random(seed).random

    def scatter(size: float) -> float:
        return math.exp(size * 2 * (draw() + draw() + draw() - 1.5))

    lines = [_HEADINGS]
    for n in range(count):
        east = draw()
        north = draw()
        age = int(_DAYS * draw()) if n else 0
        lot = round(2500 * 16 ** draw() ** 1.3)
        area = round(min(lot * (0.15 + 0.25 * draw()), 9000)) if n % 3 else 0
        built = 1905 + int(115 * draw())
        land = 14 * lot * (lot / 10_000) ** -0.1
        worth = (land + area * (120 + 0.6 * (built - 1905))) * math.exp(0.15 * (east - 0.5) + 0.1 * (north - 0.5))
        price = round(worth * (1 + _GROWTH) ** (-age / 365) * scatter(0.07), -2)
        assessed = round(_ASSESSED_SHARE * worth * scatter(0.09), -2)
        lines.append(
            f"Invented sale {n + 1},{_LAST_DAY - timedelta(age)},{price:.0f},{'House' if area else 'Vacant land'},{lot},"
            f"{area},{built if area else ''},{assessed:.0f},{_WEST + _WIDE * east:.6f},{_SOUTH + _TALL * north:.6f}"
        )
    return "\n".join(lines) + "\n"


def demo_sales_load(name: str) -> IngestRequest:
    return IngestRequest(
        request_id=uuid.uuid4().hex,
        format="sales",
        name=name,
        files={"sales": SourceFile(name="sales.csv", text=demo_sales())},
        options={"source": "Invented sales, for demonstration", "collected": str(_LAST_DAY), "invented": True},
    )
