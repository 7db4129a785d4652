"""Invented markets whose true prices are known, so that what the engines find can be checked against them."""

import numpy as np

from groundline_contracts.datasets import Dataset
from groundline_contracts.sales import PropertyKind, SalesColumns
from groundline_finance.comps.book import SalesBook

CENTRE = (-40.0, 30.0)
# 2024-01-01, and 1,000 days on.
FIRST_DAY, LAST_DAY = 19_723, 20_723
GROWTH, SIZE_POWER, EASTWARD = 0.06, 0.7, 5.0


def true_price(day, longitude, building_area, lot_area):
    """6% more a year, 5% more a hundredth of a degree east. A house goes by its floor area, and land by its own."""
    worth = np.where(building_area > 0, 300_000 * (building_area / 2000) ** SIZE_POWER, 10 * lot_area)
    return worth * (1 + GROWTH) ** ((day - LAST_DAY) / 365.25) * np.exp(EASTWARD * (longitude - CENTRE[0]))


def sales_columns(count=300, noise=0.05, seed=1, land_share=0.3):
    random = np.random.default_rng(seed)
    days = np.linspace(FIRST_DAY, LAST_DAY, count).astype(int)
    east, north = (middle + random.uniform(-0.02, 0.02, count) for middle in CENTRE)
    land = random.random(count) < land_share
    areas = np.where(land, np.nan, random.uniform(1000, 3500, count).round())
    lots = random.uniform(5000, 15_000, count).round()
    prices = (true_price(days, east, areas, lots) * np.exp(random.normal(0, noise, count))).round()
    numbers = {
        "longitude": east,
        "latitude": north,
        "building_area": areas,
        "lot_area": lots,
        "assessed_total": 0.4 * true_price(LAST_DAY, east, areas, lots),
        "noi": np.where(land, np.nan, 0.07 * prices),
    }
    return SalesColumns(
        days=days.tolist(),
        prices=prices.tolist(),
        kinds=[PropertyKind.LAND if each else PropertyKind.HOUSE for each in land],
        numbers={name: [None if np.isnan(n) else n for n in values.tolist()] for name, values in numbers.items()},
        labels={},
    )


def book_of(columns):
    return SalesBook(Dataset(kind="sales", sha256="0" * 64, source="Invented for a test"), columns)
