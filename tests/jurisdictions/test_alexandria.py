"""The Alexandria bundle, on the blocks of the real map that hold its golden parcels."""

import dataclasses
import random

import pyarrow.parquet as pq
import pytest
import shapely
from msgspec.structs import replace

from benchmarks.check_schemes import check
from groundline_contracts.datasets import Dataset
from groundline_contracts.zoning import Rectangle
from groundline_geometry.lots.drawn import drawn_parcel
from groundline_geometry.screening.audit import audit
from groundline_geometry.zoning.jurisdiction import Jurisdiction
from groundline_geometry.zoning.zoning_map import ZoningMap, map_of_one_district
from groundline_ingest.maps import read_map
from groundline_ingest.maps.mapped_bundle import MappedBundle
from groundline_jurisdictions.bundle.loader import bundle_files, load_bundle
from groundline_jurisdictions.bundle.ordinance import read_ordinance
from groundline_jurisdictions.shipped import bundle_folder
from tests.support.bundles import Town
from tests.support.lots import laid_out
from tests.support.scheme_checker import violations

# About 250 ft, which takes in the lots across each street.
NEARBY_DEGREES = 0.0008
# Its yards leave no way to a garage at the back of the house.
TAPERING_LOT = "050.03-01-22"


@pytest.fixture(scope="module")
def rows(data):
    return pq.read_table(data / "alexandria_va/parcels_2025_08.parquet")


@pytest.fixture(scope="module")
def alexandria(data, rows, tmp_path_factory):
    text = read_ordinance("text", (data / "alexandria_va/ordinance_sections.jsonl").read_text(encoding="utf-8"))
    bundle = load_bundle(bundle_files(bundle_folder("alexandria-va")), [text])
    golden = {each.parcel_id for each in bundle.rules.review.golden}
    shapes = shapely.from_wkb(rows["geometry"].to_pylist())
    centres = shapes[[id in golden or id == TAPERING_LOT for id in rows["PID_RE"].to_pylist()]]
    _, near = shapely.STRtree(shapes).query(shapely.buffer(shapely.envelope(centres), NEARBY_DEGREES))
    path = tmp_path_factory.mktemp("alexandria") / "parcels.parquet"
    pq.write_table(rows.take(sorted(set(near.tolist()))), path)
    layers = bundle.manifest.layers
    with read_map(layers, {layers.parcels.location: path}) as found:
        mapped = MappedBundle(bundle, found).jurisdiction
        parcels = {parcel.parcel_id: parcel for parcel in mapped.parcels}
    dataset = Dataset(kind="jurisdiction", sha256="0" * 64, source=mapped.source)
    return Town(Jurisdiction(dataset, mapped.rules, ZoningMap(mapped.zones)), parcels)


def test_it_publishes_with_its_numbers_found_in_the_text(alexandria):
    gate = alexandria.gate()
    assert gate.failed == gate.unresolved_citations == ()
    assert gate.published and gate.text_checked and gate.parcels >= 60


def test_every_zone_on_the_citys_map_has_rules(alexandria, rows):
    def plain(code):
        return code.replace(" ", "").replace("-", "")

    encoded = {plain(district.code) for district in alexandria.jurisdiction.rules.districts}
    # A split lot joins two codes with a slash.
    unknown = {plain(code) for code in rows["ZONING"].to_pylist() if code} - encoded
    assert all(set(code.split("/")) <= encoded for code in unknown)


def test_most_lots_get_a_usable_answer_from_the_parcels_alone(alexandria):
    found = audit(alexandria.jurisdiction, [list(alexandria.parcels.values())[::25]])
    assert found.lots > 150 and found.usable_share >= 0.8
    assert sum(cause.lots for cause in found.refusals) == found.homes_refused > 0


def test_a_row_house_on_a_small_lot_rests_on_its_being_of_record(alexandria):
    _, uses, values = alexandria.study("044.04-08-17")
    assert values["use.row_house.units"].value == 1 and values["use.row_house.units"].confidence == "provisional"
    _, uses, values = alexandria.study("044.04-08-17", lot_of_record="no")
    assert values["use.row_house.units"].value == 0 and "width" in uses["row_house"].reason


def test_a_sample_of_its_schemes_has_no_violation(alexandria):
    jurisdiction, drawn = alexandria.jurisdiction, 0
    for parcel in random.Random(15).sample(list(alexandria.parcels.values()), 25):
        site, values = laid_out(parcel, jurisdiction)
        for candidate in site.candidates:
            assert not violations(candidate, site, values, parcel, jurisdiction), (parcel.parcel_id, candidate.id)
            drawn += bool(candidate.shapes)
    assert drawn >= 12


@pytest.mark.parametrize(
    ("street", "number", "feet"),
    # Section 7-1006 measures from the centerline, which is 33 ft from these lots.
    [("DUKE", 500, 0), ("DUKE", 2000, 60 - 33), ("DUKE", 5000, 75 - 33), ("MT VERNON", 2000, 10), ("PRINCE", 2000, 0)],
)
def test_some_streets_have_a_building_line(alexandria, street, number, feet):
    parcel = drawn_parcel("drawn", Rectangle(width=100, depth=200))
    facts = parcel.facts | {"address_street": street, "house_number": number, "front_street_width": 66}
    town = Town(dataclasses.replace(alexandria.jurisdiction, map=map_of_one_district("CG")), {})
    _, uses, values = town.study(replace(parcel, facts=facts))
    assert values["use.office.min_setback_front"].value == feet
    assert "replacement" not in uses


@pytest.mark.parametrize(("district", "feet"), [("potomac_river", 30), ("king_street_metro", 77), ("other", 100)])
def test_a_height_district_lowers_the_zones_height(alexandria, district, feet):
    _, _, values = alexandria.study_drawn("OCM(100)", 200, 200, height_district=district)
    assert values["use.office.max_height"].value == feet


def test_a_lot_with_two_codes_says_what_would_divide_it(alexandria):
    site, _, values = alexandria.study_drawn("RM/CD", 20, 100)
    assert values["use.row_house.units"].value is None
    assert any(flag.code == "split_lot" and "zoning layer" in flag.message for flag in site.flags)


def test_a_house_gives_up_no_floor_to_a_garage_that_no_car_can_reach(alexandria):
    tally = check([alexandria.parcels[TAPERING_LOT]], alexandria.jurisdiction, {})
    assert (tally["schemes drawn"], tally["with a violation"]) == (1, 0)
