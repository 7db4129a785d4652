"""The rules of built-up towns, on drawn lots under an invented ordinance. Each expected figure is worked beside it."""

import pytest
import yaml
from msgspec.structs import replace
from shapely import box

from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence, cover_of, weakest
from groundline_contracts.hints import to_set
from groundline_contracts.site import UseStatus
from groundline_contracts.zoning import Rectangle
from groundline_geometry.lots.drawn import drawn_parcel
from groundline_geometry.lots.shapes import Lot
from groundline_geometry.screening.audit import audit
from groundline_geometry.zoning.jurisdiction import Jurisdiction
from groundline_geometry.zoning.zoning_map import map_of_one_district
from groundline_jurisdictions.bundle.files import BundleFiles
from groundline_jurisdictions.bundle.loader import load_bundle
from groundline_jurisdictions.vocabulary import STANDARDS
from tests.support.bundles import Town
from tests.support.screens import screen

MANIFEST = "{id: town, name: Town, ordinance: {title: Invented code, effective: 2025-01-01, confidence: verified}}"
USES = {
    "house": {"name": "House", "product": "house", "max_units": 1},
    "row": {"name": "Row house", "product": "townhouse", "max_units": 1, "party_walls": 2},
    "terrace": {"name": "Terrace", "product": "townhouse", "min_units": 2, "needs_subdivision": True},
    "flats": {"name": "Flats", "product": "apartment", "min_units": 3},
}
FACTS = {"of_record": {"label": "The lot is of record", "exempts": True}}
OF_RECORD = {"fact": "of_record", "when": "existing_units >= 1", "value": True, "basis": "It holds a house"}
YARDS = {"setback_front": 10, "setback_rear": 20, "setback_side_int": 5, "setback_side_ext": 8}


def rule(standard, **row):
    return {"standard": standard, "unit": STANDARDS[standard].unit, "cite": "1", **row}


def town(uses, *standards, presumptions=(), general=None, facts=FACTS, **use_row):
    rows = [*standards, *(rule(name, min=feet) for name, feet in YARDS.items()), rule("stories", max=4)]
    district = {"name": "Town", "cite": "1", "uses": [{"use": uses, "cite": "1", **use_row}], "standards": rows}
    files = {
        "uses.yaml": {"uses": USES, "facts": facts, "presumptions": list(presumptions)},
        "districts.yaml": {"T": district},
        "general.yaml": {"unlisted_uses": {"status": "prohibited", "cite": "1"}, **(general or {})},
    }
    texts = {name: yaml.safe_dump(content) for name, content in files.items()}
    texts |= {"jurisdiction.yaml": MANIFEST, "sections.csv": "section,url,sha256\n1,,\n"}
    rules = load_bundle(BundleFiles("town", texts)).rules
    dataset = Dataset(kind="jurisdiction", sha256="0" * 64, source="A test")
    return Town(Jurisdiction(dataset, rules, map_of_one_district("T")), {})


def lot(width, depth=100, corner=False, name="lot", **facts):
    parcel = drawn_parcel(name, Rectangle(width=width, depth=depth, corner=corner))
    return replace(parcel, facts=parcel.facts | facts)


def row_of(town, parcel, **assumptions):
    return screen(town.jurisdiction, [parcel], assumptions=assumptions)[0]


@pytest.mark.parametrize(
    ("facts", "corner", "west", "east"),
    [
        ({"party_walls": 2}, False, -8, 8),
        ({"party_walls": 1, "party_side": "left"}, False, -8, 3),
        ({"party_walls": 1, "party_side": "right"}, False, -3, 8),
        # The street side, to the east, keeps its 8 ft.
        ({"party_walls": 1}, True, -8, 0),
    ],
)
def test_an_attached_house_has_no_yard_at_a_party_wall(facts, corner, west, east):
    rows, parcel = town(["house", "row"]), lot(16, corner=corner, **facts)
    _, uses, values = rows.study(parcel)
    across = [x for x, _ in uses["row"].envelope.strict[0][0]]
    assert (min(across), max(across)) == (west, east)
    assert values["use.row.envelope_area"].value == pytest.approx((east - west) * 70)
    assert uses["row"].envelope.lesser_lines == ((1,) if facts.get("party_side") == "right" else (3,))
    assert values["use.house.envelope_area"].value == pytest.approx((3 if corner else 6) * 70)
    row = row_of(rows, parcel)
    assert (row["use"], row["max_units"], row["buildable_sqft"]) == ("row", 1, pytest.approx((east - west) * 70))


def test_a_plan_does_not_count_its_dwellings_as_all_new():
    [row] = screen(town("flats").jurisdiction, [lot(100, 150, existing_units=2)], plan="fourplex")
    assert (row["max_units"], row["net_new_units"]) == (4, None)


def test_an_attached_house_needs_a_party_wall():
    rows = town("row")
    assert rows.study(lot(30, party_walls=0))[1]["row"].status is UseStatus.PROHIBITED
    unknown = rows.study(lot(30))[1]["row"]
    assert (unknown.status, unknown.hints) == (UseStatus.CONDITIONAL, (to_set("fact.party_walls"),))
    assert row_of(rows, lot(30))["waits_on"] == "party_walls"


def test_a_lesser_side_yard_applies_only_where_its_row_holds_and_a_sum_takes_the_rest():
    one_yard = rule("setback_side_other", when="lot_width < 35", min=0)
    areas = [row["buildable_sqft"] for row in screen(town("house", one_yard).jurisdiction, [lot(30), lot(40)])]
    assert areas == pytest.approx([25 * 70, 30 * 70])
    summed = town("house", one_yard, rule("setback_side_sum", min=14))
    assert [row["buildable_sqft"] for row in screen(summed.jurisdiction, [lot(30), lot(40)])] == pytest.approx(
        [16 * 70, 26 * 70]
    )


def test_frontage_and_dwelling_width():
    rules = town(["house", "terrace"], rule("lot_frontage", min=25), rule("unit_width", min=18))
    assert rules.study(lot(60, lot_frontage=24.9))[1]["house"].reason.startswith("Frontage: 24.9 ft")
    assert [row_of(rules, lot(width))["max_units"] for width in (27.9, 28)] == [0, 1]
    # (100 - 5 - 5) / 18
    terrace = row_of(rules, lot(100), **{"site.subdivide": "yes"})
    assert (terrace["max_units"], terrace["binding_constraint"]) == (5, "row_width")
    doubtful = row_of(rules, lot(60, lot_frontage_low=0, lot_frontage_high=60))
    assert (doubtful["max_units"], doubtful["lenient_units"], doubtful["waits_on"]) == (0, 1, "lot_frontage")


@pytest.mark.parametrize("mixed", [rule("commercial_stories", min=1), rule("commercial_share", min=25)])
def test_a_commercial_share_takes_floor_from_the_dwellings(mixed):
    plain, values = (rules.study(lot(110, 130))[2] for rules in (town("flats"), town("flats", mixed)))
    gross = plain["apartment.unit_size"].value / plain["apartment.efficiency"].value
    # Four floors of 100 by 100 ft, of which three are left.
    assert (plain["use.flats.units"].value, values["use.flats.units"].value) == (40_000 // gross, 30_000 // gross)
    assert values["use.flats.commercial_area"].value == pytest.approx(values["use.flats.floor_area"].value / 4)


def test_impervious_coverage_counts_the_parking():
    values = town("house", rule("impervious_cover", max=30), rule("parking", min=2)).study(lot(50))[2]
    assert values["use.house.max_footprint"].value == pytest.approx(0.3 * 5000 - 2 * values["parking.stall_area"].value)


def test_a_maximum_setback_stops_a_use_only_where_it_conflicts():
    site, uses, values = town("house", rule("setback_front", max=15)).study(lot(50))
    assert uses["house"].buildable and values["use.house.units"].confidence is Confidence.ESTIMATED
    assert "not_applied" not in {flag.code for flag in site.flags}
    assert "cannot both hold" in town("house", rule("setback_front", max=5)).study(lot(50))[1]["house"].reason


def test_accessory_and_affordable_dwellings_stand_beside_the_yield():
    rules = town(
        ["house", "flats"],
        rule("accessory_units", max=1, when="lot_sqft >= 4000 and abuts_alley", **{"for": "house"}),
        rule("affordable_share", min=20, when="total_units >= 10"),
    )
    small, large = (rules.study(parcel)[2] for parcel in (lot(40, abuts_alley=True), lot(110, abuts_alley=False)))
    assert (small["use.house.units"].value, small["use.house.accessory_units"].value) == (1, 1)
    assert "use.house.accessory_units" not in large and "use.flats.min_affordable_share" not in small
    assert large["use.flats.min_affordable_share"].value == 20
    undecided = rules.study(lot(40))[2]["use.house.max_accessory_units"]
    assert (undecided.value, undecided.lenient) == (0, 1)


def test_relief_by_special_permit_is_never_counted_by_right():
    relief = rule("lot_size_per_unit", effect="relax", when="special_permit", min=1000)
    rules = town("flats", rule("lot_size_per_unit", min=2000), relief)
    _, uses, values = rules.study(lot(50))
    assert (uses["flats"].status, values["use.flats.units"].value) == (UseStatus.SPECIAL_PERMIT, 5)
    row = row_of(rules, lot(50))
    assert (row["max_units"], row["binding_constraint"], row["waits_on"]) == (0, "special_permit", None)
    assert row_of(rules, lot(50), **{"fact.special_permit": "yes"})["max_units"] == 5
    values = rules.study(lot(80))[2]
    assert (values["use.flats.units"].value, values["use.flats.units_by_permit"].value) == (4, 8)


def test_a_special_permit_can_stand_in_for_a_precondition():
    rules = town("house", requires=[{"text": "a corner", "test": "lot_type == 'corner' or special_permit"}])
    statuses = [rules.study(lot(50, corner=corner))[1]["house"].status for corner in (True, False)]
    assert statuses == [UseStatus.PERMITTED, UseStatus.SPECIAL_PERMIT]


def test_a_height_district_that_is_not_mapped_leaves_a_range():
    facts = {"height_district": {"label": "Height district", "options": ["low", "tall"]}}
    rules = town("flats", rule("height", max=25, when="height_district == 'low'"), facts=facts)
    rows = screen(rules.jurisdiction, [lot(60, height_district="low"), lot(60, height_district="tall"), lot(60)])
    assert [(row["storeys"], row["waits_on"]) for row in rows] == [(2, None), (4, None), (2, "height_district")]


@pytest.fixture(scope="module")
def presuming():
    exempt = rule("lot_size", effect="relax", when="of_record and lot_sqft >= 2500", min=0)
    rebuild = {"may": "rebuild", "when": "existing_units == 1", "text": "A house may be rebuilt", "cite": "1"}
    return town(
        "house", rule("lot_size", min=5000), exempt, presumptions=[OF_RECORD], general={"nonconforming": [rebuild]}
    )


def test_a_presumption_is_a_provisional_assumption_that_says_what_hangs_on_it(presuming):
    site, _, values = presuming.study(lot(30, existing_units=1))
    presumed = values["fact.of_record"]
    assert (presumed.kind, presumed.basis, presumed.value) == ("assumption", "It holds a house", True)
    assert (values["use.house.units"].value, values["use.house.units"].confidence) == (1, Confidence.PROVISIONAL)
    assert "fact.of_record" in cover_of(values).causes and values["presumed.of_record.units_otherwise"].value == 0
    (flag,) = (flag for flag in site.flags if flag.code == "presumed")
    assert "Were that wrong, the rules would allow 0 dwellings by right, and not 1." in flag.message


def test_the_user_and_the_record_come_before_a_presumption(presuming):
    assert presuming.study(lot(30, existing_units=1), of_record="no")[2]["use.house.units"].value == 0
    assert presuming.study(lot(30, existing_units=1, of_record=False))[2]["use.house.units"].value == 0
    assert row_of(presuming, lot(30), **{"existing.units": 1})["presumes"] == "of_record"


def test_rows_say_what_they_wait_on_and_presume_as_their_studies_do(presuming):
    parcels = [lot(30, existing_units=1), lot(30, existing_units=0), lot(30), lot(22, existing_units=1)]
    rows = screen(presuming.jurisdiction, parcels)
    assert [(row["max_units"], row["waits_on"], row["presumes"]) for row in rows] == [
        (1, None, "of_record"),
        (0, "of_record", None),
        (0, "of_record", None),
        (0, None, None),
    ]
    for parcel, row in zip(parcels, rows, strict=True):
        values = presuming.study(parcel)[2]
        assert row["confidence"] == weakest(
            values[f"use.house.{name}"].confidence for name in ("units", "envelope_area")
        )


def test_a_building_that_no_longer_conforms_is_told_its_rights(presuming):
    assert presuming.study(lot(60, existing_units=1))[2]["existing.exceeds_rules"].value is False
    values = presuming.study(lot(22, existing_units=1))[2]
    assert (values["existing.units"].value, values["existing.exceeds_rules"].value, values["existing.may"].value) == (
        1,
        True,
        "rebuild",
    )
    site, _, values = presuming.study(lot(60, existing_units=4))
    assert "existing.may" not in values
    assert any(flag.code == "nonconforming" and "do not say" in flag.message for flag in site.flags)


@pytest.mark.parametrize(
    ("house", "storeys", "said"),
    [
        # On a lot of 60 by 100 ft about the origin, with yards of 10 ft in front, 20 ft behind and 5 ft at the sides.
        (box(-15, -35, 15, 20), 4.5, None),
        (box(-15, -42, 15, 20), 2, None),
        (box(-15, -46, 15, 20), 2, "a building 4 ft from its front line, where the rules need 10 ft"),
        (box(-15, -20, 15, 45), 2, "a building 5 ft from its rear line, where the rules need 20 ft"),
        (box(-24, -38, 24, 28), 2, "buildings that cover 53% of it, where the rules allow 40"),
        (box(-15, -35, 15, 20), 5, "a building of 5 storeys, where the rules allow 4 storeys"),
    ],
)
def test_what_stands_is_compared_with_the_yards_coverage_and_storeys(house, storeys, said):
    parcel = lot(60, existing_footprint=house.area, existing_stories=storeys)
    parcel = replace(parcel, footprint=Lot.from_parcel(parcel).plane.to_degrees(house).wkb)
    site, _, values = town("house", rule("lot_cov_bldg", max=40)).study(parcel)
    assert values["existing.exceeds_rules"].value is bool(said)
    assert not said or any(flag.code == "nonconforming" and said in flag.message for flag in site.flags)


def test_a_through_lot_lists_no_rear_yard():
    def lists_one(parcel):
        return "use.house.min_setback_rear" in town("house").study(parcel)[1]["house"].standards

    assert lists_one(lot(60)) and not lists_one(replace(lot(60), sides=lot(60).sides.replace("R", "F")))


def test_a_use_that_a_permit_would_not_help_says_so():
    lifted = rule("lot_size", effect="relax", when="special_permit", min=0)
    rules = town(["house", "flats"], rule("lot_size", min=5000), lifted, rule("far", max=0.3))
    _, uses, _ = rules.study(lot(40))
    assert uses["house"].status is UseStatus.SPECIAL_PERMIT and not uses["flats"].buildable
    assert "could lift that, but it would still be stopped by floor area ratio" in uses["flats"].reason


def test_one_lots_odd_cell_does_not_change_how_anothers_is_read():
    facts = {
        "number": {"label": "Number", "unit": "number"},
        "way": {"label": "Way", "options": ["a", "b"], "default": "b"},
    }
    rules = town("flats", rule("height", max=25, when="number < 10 or way == 'a'"), facts=facts)
    lots = [lot(60, number=20), lot(60, number="20D", way="a"), lot(60, number=5, way="b")]
    assert [row["storeys"] for row in screen(rules.jurisdiction, lots)] == [4, 2, 2]


def test_the_audit_counts_each_lot_under_its_cause(presuming):
    homes = [
        lot(30, name="presumed", existing_units=1),
        lot(22, name="tiny", existing_units=1),
        lot(60, name="flats", existing_units=4),
    ]
    others = [lot(30, name="vacant", existing_units=0), replace(lot(30, name="broken"), wkb=b"")]
    result = audit(presuming.jurisdiction, [homes, others])
    assert (result.lots, result.usable, result.homes, result.homes_refused) == (5, 3, 3, 1)
    assert (result.homes_that_may_rebuild, result.homes_over_the_limit) == (1, 1)
    assert {cause.name: cause.examples for cause in result.waits_on} == {"of_record": ("vacant",), "error": ("broken",)}
    assert {cause.name: cause.examples for cause in result.refusals} == {"lot_size": ("tiny",)}
    assert audit(presuming.jurisdiction, []).usable_share is None


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"fact": "of_recrod"}, "of_record"),
        ({"fact": "lot_width", "value": 50}, "can be presumed"),
        ({"value": 3}, "yes or no"),
        ({"fact": "party_walls", "value": 3}, "from 0 to 2"),
        ({"when": "existing_use == 'rowhouse'"}, "row_house"),
        ({"when": "height > 3"}, "height"),
        ({"basis": " "}, "basis"),
    ],
)
def test_a_bad_presumption_is_refused_with_its_line(change, said):
    with pytest.raises(InputError, match=rf"(?s)uses.yaml:\d+.*{said}"):
        town("house", presumptions=[OF_RECORD | change])


def test_a_lifted_limit_on_dwellings_is_no_limit_and_still_rests_on_its_presumption():
    lifted = rule("lot_size_per_unit", effect="relax", when="of_record", min=0)
    values = town("house", rule("lot_size_per_unit", min=5000), lifted, presumptions=[OF_RECORD]).study(
        lot(30, existing_units=1)
    )[2]
    assert values["use.house.limit.lot_area_per_unit"].value == "no limit"
    assert (values["use.house.units"].value, values["use.house.units"].confidence) == (1, Confidence.PROVISIONAL)


def test_an_end_house_with_no_known_front_still_has_its_party_wall():
    # Each unlabelled end takes the largest setback, 20 ft.
    parcel = replace(lot(16, party_walls=1), sides="UIUI")
    assert row_of(town("row"), parcel)["buildable_sqft"] == pytest.approx(11 * 60)


def test_each_of_two_presumptions_is_tried_false_alone():
    walls = {"fact": "party_walls", "value": 2, "basis": "It stands in a row"}
    eased = rule("lot_size_per_unit", effect="relax", when="of_record", min=500)
    rules = town(["row", "flats"], rule("lot_size_per_unit", min=1500), eased, presumptions=[OF_RECORD, walls])
    values = rules.study(lot(30, existing_units=1))[2]
    # Three flats need 4,500 sq ft unless the lot is of record. They need no party wall.
    assert values["presumed.of_record.units_otherwise"].value == 1
    assert values["presumed.party_walls.units_otherwise"].value == values["use.flats.units"].value > 1
