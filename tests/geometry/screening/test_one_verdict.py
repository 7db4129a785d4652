"""With rents and sales loaded, a screen gives each lot the price, the scheme and the verdict of its study."""

import pytest

from benchmarks.verdicts import local_market
from tests.support.screens import deal_of, screen, study


def test_cambridges_lots_have_one_verdict_in_study_and_screen(cambridge_lots):
    jurisdiction, parcels = cambridge_lots
    # This lot's area is within a hair of 3,598.885 sq ft, which could be rounded either way.
    on_the_edge = next(parcel for parcel in parcels if parcel.parcel_id == "210-37")
    market, sample = local_market(parcels), [*parcels[::211], on_the_edge]
    rows = screen(jurisdiction, sample, market)
    for parcel, row in zip(sample, rows, strict=True):
        expected = deal_of(*study(jurisdiction, parcel, market=market)[1:])
        assert {name: row[name] for name in expected} == pytest.approx(expected, abs=2), parcel.parcel_id
    assert {row["price_basis"] for row in rows} >= {"as_is", "assessment"}
    assert {row["deal_verdict"] for row in rows} >= {"does_not_pencil", "unknown"}
