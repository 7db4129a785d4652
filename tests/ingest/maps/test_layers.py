"""From a manifest's layers to lots, with every row accounted for."""

import random

import msgspec
import pytest
import shapely
from shapely import LineString, box

from groundline.cli.jurisdictions.map_files import gathered
from groundline_contracts.errors import InputError
from groundline_ingest.features import limits
from groundline_ingest.maps import labelling, read_map
from groundline_jurisdictions.layers import Layers
from tests.support.maps import write_geojson, write_with_gdal

PARCELS = [
    (box(0, 0, 50, 100), {"PIN": "007", "Value": 100, "Area": 5000}),
    (box(50, 0, 100, 100), {"PIN": "C-2", "Value": 20, "Area": 1}),
    (box(50, 0, 100, 100).reverse(), {"PIN": "C-1", "Value": 30, "Area": 1}),
    (box(100, 0, 125, 100), {"PIN": "split", "Value": 70, "Area": 1}),
    (box(125, 0, 150, 100), {"PIN": "split", "Value": 70, "Area": 1}),
    (box(0, 0, 50, 100), {"PIN": "007", "Value": 100, "Area": 5000}),
    (shapely.Polygon([(150, 0), (200, 100), (200, 0), (150, 100)]), {"PIN": "bow", "Value": None, "Area": 1}),
    (box(-100, -50, 400, 0), {"PIN": "99", "Value": 0, "Area": 1}),
    (box(0, 100, 300, 120), {"PIN": "ROW", "Value": 0, "Area": 1}),
    (box(200, 0, 250, 100), {"PIN": "---", "Value": 0, "Area": 1}),
    (None, {"PIN": "gone", "Value": 0, "Area": 1}),
]
ZONES = [
    (box(-100, -100, 120, 200), {"Name": "UB-PO3"}),
    (box(120, -100, 400, 200), {"Name": "R-6"}),
    (box(0, 0, 9, 9), {"Name": " "}),
]
STREETS = [
    (LineString([(-100, -25), (400, -25)]), {"FULLNAME": "Main St"}),
    (LineString([(0, 110), (300, 110)]), {"FULLNAME": ""}),
]
LAYERS = {
    "parcels": {"file": "parcels", "fields": {"assessed_total": "value"}, "stated_area": "Area"},
    "districts": {"file": "zones", "code": "Name", "rename": {"UB-PO*": "UB"}},
    "streets": {"file": "streets"},
}


@pytest.fixture
def town(tmp_path):
    for name, rows in {"parcels": PARCELS, "zones": ZONES, "streets": STREETS}.items():
        write_geojson(tmp_path / name, rows)
    return tmp_path


def read(folder, **changes):
    layers = msgspec.convert(LAYERS | changes, Layers)
    with gathered(layers, folder) as files, read_map(layers, files) as found:
        return {parcel.parcel_id: parcel for parcel in found.parcels}, found


def reasons(found, role, outcome):
    layer = next(layer for layer in found.details["layers"] if layer["role"] == role)
    assert layer["rows"] == layer["kept"] + layer["merged"] + layer["set_aside"]
    return {entry["reason"]: entry["rows"] for entry in layer["reasons"].get(outcome, [])}


def test_every_row_is_accounted_for(town):
    lots, found = read(town)
    assert list(lots) == ["007", "C-1", "bow", "split"]
    assert reasons(found, "parcels", "merged") == {
        "it repeats another row": [6],
        "its id is stacked on another's shape": [2],
        "it is a further part of its id's lot": pytest.approx([4.5], abs=0.5),
    }
    assert reasons(found, "parcels", "set_aside") == {
        "it is a right of way: a street's centreline runs down it": [8],
        "it is a right of way or water": [9],
        "it has no id, or only a placeholder": [10],
        "it has no geometry": [11],
    }
    assert reasons(found, "parcels", "repaired") == {"self-intersection": [7]}
    assert reasons(found, "districts", "set_aside") == {"it has no code": [3]}
    assert [zone.code for zone in found.zones] == ["UB", "R-6"]


def test_stacked_ids_add_up_and_the_parts_of_one_id_do_not(town):
    lots, _ = read(town)
    assert {id: lot.facts.get("assessed_total") for id, lot in lots.items()} == {
        "007": 100,
        "C-1": 50,
        "bow": None,
        "split": 70,
    }
    assert (lots["C-1"].other_ids, lots["C-1"].facts["stacked_ids"]) == (("C-2",), 2)
    assert [lots["split"].facts[name] for name in ("lot_frontage", "lot_depth", "abuts_alley")] == [50, 100, True]
    assert (lots["007"].facts["stated_sqft"], "stated_sqft" in lots["split"].facts) == (5000, False)


def test_neither_order_nor_batching_changes_the_lots(town, monkeypatch):
    expected, _ = read(town)
    write_geojson(town / "parcels", random.Random(1).sample(PARCELS, len(PARCELS)))
    monkeypatch.setattr(limits, "BATCH", 2)
    monkeypatch.setattr(labelling, "_TILE_LOTS", 1)
    assert read(town)[0] == expected


def test_an_assessors_table_is_joined_by_any_of_a_lots_ids(town):
    (town / "tax.csv").write_text(
        "Parcel;Site;Land;Total;Floor;Built;Use\n"
        "7;1 Main St;$40,000;$250,000;1200;1921;House\n"
        "C-1;3-5 Main St;0;0;2500;1900;Condo building\n"
        "C-1;3 Main St #1;0;$300,000;1000;1900;Condo\n"
        "C-2;5 Main St #2;0;$200,000;900;0;Condo\n"
        "elsewhere;;;;;;\n"
    )
    fields = {
        "assessed_land": "Land",
        "assessed_total": "Total",
        "building_area": "Floor",
        "year_built": "Built",
        "land_use": "Use",
    }
    table = {
        "file": "tax.csv",
        "id": "Parcel",
        "address": "Site",
        "fields": fields,
        "whole_building": {"Use": ["* building"]},
    }
    with pytest.raises(InputError, match="`decimal: point` or `decimal: comma` in the manifest"):
        read(town, assessor=table)
    table["decimal"] = "point"
    lots, found = read(town, assessor=table)
    assert [lots["007"].facts[name] for name in fields] == [40_000, 250_000, 1200, 1921, "House"]
    assert [lots["C-1"].facts.get(name) for name in fields] == [None, 500_000, 2500, 1900, "Condo building"]
    assert (lots["C-1"].address, lots["C-1"].other_addresses) == ("3-5 Main St", ("3 Main St #1", "5 Main St #2"))
    assert reasons(found, "assessor", "set_aside") == {"no parcel has its id": [6]}
    with pytest.raises(InputError, match=r"No row of tax\.csv matches a parcel"):
        read(town, assessor=table | {"id": "Site"})


@pytest.mark.parametrize("declared", [None, "EPSG:4326", "EPSG:32147"])
@pytest.mark.parametrize("zones_in", ["EPSG:4326", "EPSG:2284"])
def test_feet_with_a_missing_or_wrong_label_are_placed_by_the_other_layers(town, declared, zones_in):
    write_geojson(town / "zones", ZONES, zones_in, zones_in)
    write_geojson(town / "parcels", PARCELS, "EPSG:2284", declared)
    lots, found = read(town)
    assert lots["007"].facts["lot_frontage"] == 50
    assert any("EPSG:2284 lays it over the other layers" in warning for warning in found.warnings)


def test_layers_of_different_places_are_refused(town):
    write_geojson(town / "zones", [(box(90_000, 0, 91_000, 900), {"Name": "R"})])
    with pytest.raises(InputError, match="No lot lies in any district"):
        read(town)


def test_a_shapefile_travels_with_its_parts_and_filters_choose_rows(town):
    rows = [(box(0, 0, 9, 9), {"SUBTYPE": "FLOODWAY"}), (box(0, 0, 900, 900), {"SUBTYPE": "Zone X: Outside"})]
    write_with_gdal(town / "flood.shp", rows, "ESRI Shapefile", "EPSG:2284")
    floodway = {"file": "flood.shp", "value": "FW", "skip": {"subtype": ["zone x*"]}}
    _, found = read(town, exclusions=[floodway], overlays=[{"file": "absent.zip", "value": "H", "optional": True}])
    assert [zone.code for zone in found.zones if zone.layer == "exclusion"] == ["FW"]
    assert any("absent.zip, is absent" in warning for warning in found.warnings)


def test_mistakes_name_the_nearest_column_or_file(town):
    with pytest.raises(InputError, match=r"no column 'Nmae'. Did you mean 'Name'"):
        read(town, districts={"file": "zones", "code": "Nmae"})
    with pytest.raises(InputError, match="Did you mean 'zones'"):
        read(town, districts={"file": "zone", "code": "Name"})


def test_layers_that_are_only_named_have_their_columns_found(tmp_path):
    cells = {"PIN": "7-1", "FutureUse": "Commercial", "UseCode": "101", "LandUse": "Two Family", "YR_BUILT": 1925}
    write_geojson(tmp_path / "parcels", [(box(0, 0, 50, 100), cells)])
    zones = [
        (box(99 * n, 0, 99 * n + 99, 200), {"Zone": "Homes", "Label": code}) for n, code in enumerate(["R 1", "B"])
    ]
    write_geojson(tmp_path / "zones", zones)
    layers = msgspec.convert({"parcels": {"file": "parcels"}, "districts": {"file": "zones"}}, Layers)
    files = {name: tmp_path / name for name in ("parcels", "zones")}
    with read_map(layers, files, districts=["R-1", "R-2"]) as found:
        assert [zone.code for zone in found.zones] == ["R 1", "B"]
        (facts,) = (parcel.facts for parcel in found.parcels)
    assert (facts["existing_use"], facts["existing_units"], facts["year_built"]) == ("two_family", 2, 1925)
    with read_map(layers, files) as found:
        assert {zone.code for zone in found.zones} == {"Homes"}
    write_geojson(tmp_path / "zones", [(box(0, 0, 99, 200), {"Ward": "North"})])
    with pytest.raises(InputError, match=r"Name it with `code:`\. Its columns are: Ward"), read_map(layers, files):
        pass
