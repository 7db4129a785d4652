"""What stands on a lot and around it, on a block whose every figure can be read off the drawing."""

import msgspec
import pytest
import shapely
from shapely import LineString, box

from groundline.cli.jurisdictions.map_files import gathered
from groundline_contracts.parcels import LOT_LINES_DOUBT
from groundline_geometry.study.assemblage import assemble
from groundline_ingest.maps import read_map
from groundline_ingest.maps.adjoining import WithAdjoining
from groundline_ingest.maps.land_uses import read_land_use
from groundline_jurisdictions.bundle.schema import Adjoins
from groundline_jurisdictions.district_codes import as_the_rules_spell, is_split
from groundline_jurisdictions.layers import Layers
from groundline_parcels.lot_lines.corrections import corrected, lines_of
from tests.support.bundles import demo_town
from tests.support.maps import write_geojson


def lot(id, shape, use, address, zone="R 6", tax=""):
    return shape, {"PIN": id, "Use": use, "Address": address, "Zone": zone, "Tax": tax}


# Main Street runs along the south, First Street along the west, and an alley behind the row.
PARCELS = [
    lot("end", box(0, 0, 25, 100), "Row house", "1 Main St"),
    lot("middle", box(25, 0, 45, 100), "Row house", "3 Main St"),
    lot("last", box(45, 0, 70, 100), "Row house", "5 Main St"),
    lot("gap", box(70, 0, 110, 100), "Vacant land", "7 Main St", tax="City"),
    lot("house", box(110, 0, 160, 100), "Single family", "9 Main St"),
    lot("Z-land", box(160, 0, 300, 100), "Condo master", "11 Main St", zone=None),
    lot("A-1", box(170, 30, 200, 60), "Condo", "11 Main St Unit 1", "B-1"),
    lot("A-2", box(170, 30, 200, 60), "Condo", "11 Main St Unit 2", "B-1"),
    lot("A-3", box(220, 30, 250, 60), "Retail condo", "13 Main St", "B-1"),
    lot("key", box(0, 116, 100, 156), "Duplex", "20 First St", "B-1"),
    lot("beyond", box(0, 156, 100, 196), "Apartments 5-11 units", "22 First St", None),
]
BUILDINGS = [
    box(0, 10, 62, 50),
    box(120, 22, 150, 60),
    box(170, 30, 250, 60),
    box(12, 120, 60, 150),
    box(26, 85, 64, 100),
]
STREETS = [
    (LineString([(-200, -25), (400, -25)]), {"name": "Main Street", "class": "residential"}),
    (LineString([(-25, -200), (-25, 400)]), {"name": "First Street", "class": "primary"}),
    (LineString([(-25, 108), (300, 108)]), {"name": "Sidewalk Al", "class": "residential"}),
]
LAYERS = {
    "parcels": {"file": "parcels", "district": "Zone", "fields": {"land_use": "Use", "exempt": "Tax"}},
    "districts": {"file": "zones", "code": "code"},
    "streets": {"file": "streets"},
    "footprints": {"file": "buildings"},
    "overlays": [{"file": "heights", "code": "feet", "fact": "height_limit"}],
}


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    folder = tmp_path_factory.mktemp("town")
    write_geojson(folder / "parcels", PARCELS)
    write_geojson(folder / "buildings", [(shape, {}) for shape in BUILDINGS])
    write_geojson(folder / "streets", STREETS)
    write_geojson(folder / "zones", [(box(-50, -50, 400, 400), {"code": "M-1"})])
    write_geojson(folder / "heights", [(box(-50, -50, 70, 110), {"feet": "35"})])
    return folder


def read(folder, **changes):
    layers = msgspec.convert(LAYERS | changes, Layers)
    with gathered(layers, folder) as files, read_map(layers, files) as found:
        return {parcel.parcel_id: parcel for parcel in found.parcels}, found


def facts(parcel, names):
    return [parcel.facts.get(name) for name in names.split()]


def test_the_citys_words_give_the_use_the_dwellings_and_the_exemption(town):
    lots, found = read(town)
    asked = "existing_use existing_units exempt has_building owners"
    assert facts(lots["middle"], asked) == ["row_house", 1, False, True, 1]
    assert facts(lots["gap"], asked) == ["vacant", 0, True, False, 1]
    assert facts(lots["key"], asked) == ["two_family", 2, False, True, 1]
    assert facts(lots["beyond"], "existing_units existing_units_low existing_units_high") == [None, 5, 11]
    assert any("Row house as row_house (3)" in warning for warning in found.warnings)


def test_a_condominiums_units_are_one_lot_with_their_land(town):
    site = read(town)[0]["Z-land"]
    assert (site.address, site.other_addresses, site.other_ids) == (
        "11 Main St",
        ("13 Main St",),
        ("A-1", "A-2", "A-3"),
    )
    assert facts(site, "existing_use existing_units owners lot_frontage") == ["mixed_use", 2, 3, 140]


def test_a_column_outranks_the_district_layer_which_serves_where_it_is_blank(town):
    lots, found = read(town)
    assert sorted(zone.code for zone in found.zones) == ["B-1", "B-1", "M-1", "R 6"]
    assert [lots[id].facts.get("height_limit") for id in ("last", "house")] == [35, None]
    spelt = as_the_rules_spell({"R 6", "R 2-5", "R25", "cdd#1"}, ["R-6", "R-2-5", "CDD-1"])
    assert [is_split(code, ["R-8", "RB", "CRMU/H"]) for code in ("RB/R 8", "CRMU/H", "RB/X")] == [True, False, False]
    assert spelt == {"R 6": "R-6", "R 2-5": "R-2-5", "cdd#1": "CDD-1"}


def test_footprints_show_party_walls_and_the_neighbours_yards(town):
    lots, _ = read(town)
    walls = {id: facts(lots[id], "party_walls party_side") for id in ("end", "middle", "last", "house")}
    assert walls == {"end": [1, "right"], "middle": [2, None], "last": [1, "left"], "house": [0, None]}
    assert lots["middle"].facts["existing_footprint"] == pytest.approx(20 * 40 + 19 * 15, abs=1)
    # The gap is bare, so the house's neighbours are the last of the row and the condominium.
    asked = (
        "existing_front_yard neighbours_built neighbour_front_yard_min neighbour_front_yard neighbour_front_yard_max"
    )
    assert facts(lots["house"], asked) == [22, 2, 10, 20, 30]
    assert facts(lots["gap"], "existing_footprint block_front_yard_min block_front_yard_mean") == [0, 10, 16.4]
    # A building is on record, and the layer lacks it.
    assert facts(lots["beyond"], "existing_footprint") == facts(lots["key"], "neighbours_built") == [None]


def test_without_footprints_the_records_give_what_they_can(town):
    lots, _ = read(town, footprints=None)
    assert facts(lots["end"], "party_walls party_side neighbour_front_yard") == [1, "right", None]
    assert facts(lots["middle"], "party_walls party_walls_low party_walls_high") == [None, 1, 2]
    assert "party_walls" not in lots["house"].facts


def test_a_corner_is_reversed_where_the_lot_behind_fronts_on_its_side_street(town):
    corner = read(town)[0]["end"]
    asked = "reversed_corner front_street side_street side_street_front_yard alley_at_rear alley_at_side alley_width"
    assert facts(corner, asked) == [True, "Main Street", "First Street", 12, True, False, 16]
    across = {line.faces: (line.beyond, line.street) for line in lines_of(corner)}
    assert across == {
        "south": ("street", "Main Street"),
        "west": ("street", "First Street"),
        "north": ("alley", "Sidewalk Al"),
        "east": ("party wall", None),
    }


def test_what_lies_across_a_line_follows_it_when_its_label_is_corrected(town):
    lots, found = read(town)
    behind = {"reversed_corner": Adjoins(districts="B-*", line="rear", across_alley=True)}
    zones = [msgspec.structs.replace(zone, code=zone.code.replace(" ", "-")) for zone in found.zones]
    # The demo's rules ask for a fact of this name, which serves here to test `adjoins`.
    bare = msgspec.structs.replace(lots["middle"], facts={"abuts_alley": True})
    middle = WithAdjoining([bare], zones, demo_town().jurisdiction.rules, behind)[0]
    assert (middle.facts["reversed_corner"], middle.across[-1].adjoins) == (True, {"reversed_corner": "R"})

    corner = lots["end"]
    assert corrected(corner, corner.sides).facts == corner.facts
    number = {line.faces: line.number for line in lines_of(corner)}
    turned = corrected(corner, "{west}=front,{south}=street side,{east}=rear,{north}=side".format(**number))
    asked = "front_street side_street neighbour_front_yard side_street_front_yard alley_at_rear alley_at_side"
    assert facts(turned, asked) == ["First Street", "Main Street", 12, 10, False, True]


def test_lots_that_are_assembled_keep_what_lies_across_their_outer_lines(town):
    lots, _ = read(town)
    both = assemble([lots["end"], lots["middle"]])
    assert facts(both, "reversed_corner party_walls party_side neighbour_front_yard") == [True, 1, "right", None]
    assert shapely.from_wkb(both.footprint).contains(shapely.from_wkb(lots["end"].footprint).centroid)


def test_a_corner_in_a_business_district_fronts_on_its_principal_street(town):
    lots, _ = read(town, parcels=LAYERS["parcels"] | {"principal_street_in": ["R*"]})
    assert facts(lots["end"], "front_street lot_frontage") == ["First Street", 100]


def test_a_taxed_lot_that_a_centreline_runs_down_is_kept_with_a_warning(town, tmp_path):
    strip = box(0, 100, 300, 116)
    drives = [(LineString([(1010, y), (2990, y)]), {"name": "", "class": ""}) for y in range(50, 2000, 100)]
    write_geojson(town / "drives", STREETS * 10 + drives)
    unknown = {"PIN": "graves", "Use": "", "Address": "", "Zone": "R", "Tax": ""}
    write_geojson(town / "crossed", [lot("taxed", strip, "Vacant", ""), (box(1000, 0, 3000, 2000), unknown), *PARCELS])
    lots, found = read(town, parcels=LAYERS["parcels"] | {"file": "crossed"}, streets={"file": "drives"})
    assert all("centreline runs through" in lots[id].facts[LOT_LINES_DOUBT] for id in ("taxed", "graves"))
    assert any("kept though a centreline runs through them: 2" in warning for warning in found.warnings)


def test_an_optional_column_may_be_absent(town):
    parcels = LAYERS["parcels"] | {
        "fields": {"land_use_detail": "Use", "exempt": "Relief"},
        "dwellings": {2: {"Relief": ["*"]}},
    }
    lots, found = read(town, parcels=parcels, optional_columns=["Relief", "Use"])
    assert facts(lots["beyond"], "exempt existing_units_low") == [None, 5]
    assert any("lacks the optional columns Relief," in warning for warning in found.warnings)


def test_a_manifest_needs_no_layers():
    with read_map(Layers(), {}) as found:
        assert (len(found.parcels), found.zones, found.warnings) == (0, [], [])


@pytest.mark.parametrize(
    ("words", "use", "dwellings"),
    [
        ("Single Fam M01", "house", None),
        ("R Two Family Converted", "two_family", None),
        ("R Two Story", None, None),
        ("SEMI-DETACHED HOUSE", "semi_detached", None),
        ("Three Fam M01", "multifamily", (3, 3)),
        (">8-UNIT-APT", "multifamily", None),
        ("MXD TWO-FAM-RES", "mixed_use", (2, 2)),
        ("CONDO (TOWNHOUSE)", "multifamily", (1, 1)),
        ("CONDO PARKING SPACE", "parking", None),
        ("VACANT LAND - APT", "vacant", None),
        ("OFFICE/COMM WHSE", "industrial", None),
    ],
)
def test_an_assessors_words(words, use, dwellings):
    assert read_land_use(words)[:2] == (use, dwellings)
