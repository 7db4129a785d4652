"""A screen keeps no evidence graph and works over arrays, yet each of its rows must be what a study finds."""

import pytest
import shapely
from msgspec.structs import replace

from groundline_contracts.evidence import weakest
from groundline_contracts.site import UseStatus
from tests.support.feeds import at_least, at_most, district, write_feed
from tests.support.screens import load_feed, screen, study


def expected_row(jurisdiction, parcel, assumptions=None):
    site, finance, values = study(jurisdiction, parcel, assumptions)
    built = [use for use in site.uses if use.buildable and use.status is UseStatus.PERMITTED]
    row = {"district": site.district, "lot_sqft": values["site.lot_area"].value, "error": None}

    def figure(id):
        return values[id].value if id in values else None

    row |= {
        f"scheme_{name}": figure(f"scheme.{name}")
        for name in ("type", "option", "units", "storeys", "footprint", "width")
    }
    row |= {"scheme_parking": figure("scheme.parking_spaces"), "net_new_units": figure("scheme.net_new_units")}
    row["best_use"] = finance.headline_use if finance.scheme else None
    if built:
        use = max(built, key=lambda use: [values[f"{use.prefix}.{name}"].value for name in ("units", "floor_area")])
        envelope, units = values[f"{use.prefix}.envelope_area"], values[f"{use.prefix}.units"]
        row |= {name: values[f"{use.prefix}.{name}"].value for name in ("floor_area", "storeys")}
        row |= {name: values[f"{use.prefix}.{name}"].value for name in ("binding_constraint", "next_constraint")}
        row |= {"use": use.id, "method": use.envelope.method}
        row["residual_land_value"] = figure(f"{use.prefix}.land.residual_value")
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


def test_every_lot_of_paradise(paradise_lots):
    jurisdiction, parcels = paradise_lots
    rows = assert_rows_equal_studies(jurisdiction, parcels)
    assert len(rows) == 421
    assert {row["method"] for row in rows} >= {"half-plane", "exact"}
    assert_rows_equal_studies(
        jurisdiction, parcels, 23, assumptions={"site.subdivide": "yes", "envelope.method": "exact"}
    )


def test_the_demo_with_its_overlays_exclusions_split_lots_and_lots_of_record(demo_lots):
    rows = assert_rows_equal_studies(*demo_lots, 3)
    assert "condition" in {row["binding_constraint"] for row in rows}
    assert_rows_equal_studies(*demo_lots, 17, assumptions={"fact.lot_of_record": "yes", "apartment.rent": 3.5})


def test_a_sample_of_cambridge(cambridge_lots):
    jurisdiction, parcels = cambridge_lots
    rows = assert_rows_equal_studies(jurisdiction, parcels[::97], assumptions={"fact.inclusionary_bonus": "yes"})
    assert {row["storeys"] for row in rows} >= {4, 6, None}


@pytest.mark.parametrize(
    "constraints",
    [
        {"height": at_most("2 * lot_widht")},
        {"setback_side_ext": at_least("lot_widht")},
        {"setback_front": at_least("lot_widht")},
        {"unit_2bed_qty": at_most(3)},
        {"setback_rear": at_least("10 + 5 * floors"), "setback_side_int": at_least("2 * total_units")},
        {"setback_dist_boundary": at_least(20), "lot_size": at_least(5)},
    ],
)
@pytest.mark.parametrize("more", [{}, {"allowed": None}, {"planned_dev": True}, {"bounds": (900, 900, 999, 999)}])
def test_rules_that_are_unreadable_untested_or_absent(tmp_path, constraints, more):
    assert_rows_equal_studies(*load_feed(write_feed(tmp_path, [district(constraints, **more)])))


def test_a_row_does_not_depend_on_its_batch(paradise_lots):
    jurisdiction, parcels = paradise_lots
    for fields in ({}, {"plan": "fourplex"}):
        apart = [
            row for start in range(0, 421, 50) for row in screen(jurisdiction, parcels[start : start + 50], **fields)
        ]
        assert screen(jurisdiction, parcels[::-1], **fields)[::-1] == apart


def test_a_bad_parcel_gets_an_error_row_and_stops_nothing(paradise_lots):
    jurisdiction, parcels = paradise_lots[0], paradise_lots[1][:12]
    bow_tie = shapely.Polygon([(0, 0), (1, 1), (1, 0), (0, 1)])
    spoilt = {
        1: {"wkb": b"not a shape"},
        4: {"wkb": bow_tie.wkb},
        5: {"wkb": shapely.Polygon().wkb},
        9: {"sides": "F" * 99},
    }
    rows = screen(jurisdiction, [replace(parcel, **spoilt.get(n, {})) for n, parcel in enumerate(parcels)])
    for n, (row, good) in enumerate(zip(rows, screen(jurisdiction, parcels), strict=True)):
        if n in spoilt:
            assert {name for name, cell in row.items() if cell is not None} == {
                "parcel_id",
                "error",
                "exempt",
                "deal_verdict",
            }
        else:
            assert row == good
    assert screen(jurisdiction, [replace(parcels[0], wkb=b"")])[0]["error"]


def test_a_method_that_a_lot_refuses_is_that_lots_error(paradise_lots):
    rows = screen(paradise_lots[0], paradise_lots[1][:8], assumptions={"envelope.method": "half-plane"})
    assert {(row["method"], "use `exact`" in (row["error"] or "")) for row in rows} == {
        ("half-plane", False),
        (None, True),
    }
