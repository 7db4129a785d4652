"""A screen keeps no evidence graph and works over arrays, yet each of its rows must be what a study finds."""

import pytest

from groundline_contracts.evidence import weakest
from groundline_contracts.site import UseStatus
from tests.support.screens import load_feed, screen, study


def expected_row(jurisdiction, parcel, assumptions=None):
    site, finance, values = study(jurisdiction, parcel, assumptions)
    built = [use for use in site.uses if use.buildable and use.status is UseStatus.PERMITTED]
    row = {"district": site.district, "lot_sqft": values["site.lot_area"].value, "error": None}
    if built:
        use = max(built, key=lambda use: [values[f"{use.prefix}.{name}"].value for name in ("units", "floor_area")])
        envelope, units = values[f"{use.prefix}.envelope_area"], values[f"{use.prefix}.units"]
        row |= {name: values[f"{use.prefix}.{name}"].value for name in ("floor_area", "storeys")}
        row |= {name: values[f"{use.prefix}.{name}"].value for name in ("binding_constraint", "next_constraint")}
        row |= {"use": use.id, "method": use.envelope.method, "best_use": finance.headline_use}
        row["residual_land_value"] = values[f"{use.prefix}.land.residual_value"].value
    else:
        envelope, units = values["envelope.area"], values["yield.units"]
        row["residual_land_value"] = None
        if "yield.binding_constraint" in values:
            row["binding_constraint"] = values["yield.binding_constraint"].value
    return row | {
        "buildable_sqft": envelope.value,
        "lenient_buildable_sqft": envelope.value if envelope.lenient is None else envelope.lenient,
        "max_units": units.value,
        "best_land_value": values["land.residual_value"].value,
        "confidence": weakest(value.confidence for value in (values["zoning.district"], envelope, units)),
    }


def assert_rows_equal_studies(jurisdiction, parcels, every=1, **fields):
    rows = screen(jurisdiction, parcels, **fields)
    for parcel, row in list(zip(parcels, rows, strict=True))[::every]:
        expected = expected_row(jurisdiction, parcel, fields.get("assumptions"))
        assert {name: row[name] for name in expected} == pytest.approx(expected, abs=0.011), parcel.parcel_id
    return rows


def test_every_lot_of_paradise(data):
    jurisdiction, parcels = load_feed([data / "paradise_tx/Paradise.zoning", data / "paradise_tx/Paradise.parcel"])
    rows = assert_rows_equal_studies(jurisdiction, parcels)
    assert len(rows) == 421
    assert {row["method"] for row in rows} >= {"half-plane", "exact"}
    assert_rows_equal_studies(jurisdiction, parcels, 7, assumptions={"site.subdivide": "yes", "envelope.method": "exact"})
