"""Preconditions, overlays, exemptions and split lots, beyond what the demo's golden parcels record."""

import dataclasses

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from groundline_contracts.assumptions import CATALOGUE, Choices
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence, Kind
from groundline_contracts.hints import to_set
from groundline_contracts.parcels import Zone
from groundline_contracts.site import UseStatus
from groundline_contracts.zoning import Rectangle, TypedLot
from groundline_geometry.lots.drawn import drawn_parcel
from groundline_geometry.study.analysis import analyse_site
from groundline_geometry.study.typed_study import typed_jurisdiction
from groundline_geometry.study.use_statuses import use_statuses
from groundline_geometry.zoning.zoning_map import ZoningMap
from groundline_jurisdictions.eligibility import stated_facts, status_ranks
from groundline_jurisdictions.governing import STATUS_RANK, amend, govern
from groundline_jurisdictions.intervals import Interval, Text
from groundline_jurisdictions.limits import resolve
from groundline_jurisdictions.model import Case, Citation, District, Standard
from tests.support.bundles import Town, demo_town

CITED = Citation(text="test")


def standard(bound, value, unit="sq ft", **case):
    return Standard(
        name="lot_size", bound=bound, unit=unit, cases=(Case(values=(str(value),), **case),), citation=CITED
    )


def limit(district, **variables):
    return tuple(map(float, resolve(district.standards[0], variables)[:2]))


@given(
    st.sampled_from(["min", "max"]),
    st.integers(1, 99),
    st.lists(
        st.tuples(st.sampled_from(["tighten", "relax", "replace"]), st.integers(1, 99), st.sampled_from([0, 1, None])),
        max_size=4,
    ),
)
def test_amendments_span_every_way_that_their_conditions_could_fall(bound, base, steps):
    district, outcomes = District(code="R", name="", citation=CITED, standards=(standard(bound, base),)), {base}
    stricter, laxer = (max, min) if bound == "min" else (min, max)
    for n, (effect, value, holds) in enumerate(steps):
        district = amend(
            district, [standard(bound, value, when=("unknown" if holds is None else str(holds),))], effect, str(n)
        )
        join = {"tighten": stricter, "relax": laxer, "replace": lambda _, new: new}[effect]
        outcomes = {join(old, value) for old in outcomes if holds != 0} | (outcomes if holds != 1 else set())
    assert limit(district) == (stricter(outcomes), laxer(outcomes))


def test_an_amendment_may_be_in_another_unit_or_read_the_standard_so_far():
    district = District(code="R", name="", citation=CITED, standards=(standard("min", 5000),))
    assert limit(amend(district, [standard("min", 0.25, "acres")], "tighten", "x")) == (10_890, 10_890)
    assert limit(amend(district, [standard("min", "base * 0.8")], "relax", "x")) == (4000, 4000)


def test_an_overlay_on_part_of_a_lot_tightens_it_all_and_may_or_may_not_relax_it():
    rules, variables = demo_town().jurisdiction.rules, {"use": Text("multifamily")}

    def storeys(shares):
        found = next(s for s in govern(rules, "R-63", shares).standards if (s.name, s.bound) == ("stories", "max"))
        return tuple(map(float, resolve(found, variables)[:2]))

    assert [storeys(s) for s in ({}, {"TRANSIT": 1}, {"TRANSIT": 0.5}, {"VIEW": 0.5})] == [
        (3, 3),
        (4, 4),
        (3, 4),
        (2, 2),
    ]
    assert storeys({"VIEW": 1, "TRANSIT": 1}) == (2, 2)
    permission = next(p for p in govern(rules, "R-6", {"GREEN": 0.5}).permissions if p.use == "multifamily")
    wide_corner = {"lot_type": Text("corner"), "lot_frontage": Interval(80, 80)}
    assert status_ranks(permission, wide_corner) == STATUS_RANK[UseStatus.CONDITIONAL]


def test_a_precondition_is_three_valued_over_an_array_of_lots():
    rules = demo_town().jurisdiction.rules
    permission = next(p for p in govern(rules, "R-6", {"GREEN": 1}).permissions if p.use == "multifamily")
    variables = {
        "lot_type": Text(np.array(["corner", "corner", "corner", "interior", ""])),
        "lot_frontage": Interval(np.array([75, 62, 70, 90, 90]), np.array([75, 62, 80, 90, 90])),
    }
    statuses = [list(UseStatus)[rank] for rank in status_ranks(permission, variables)]
    assert statuses == ["permitted", "prohibited", "conditional", "prohibited", "conditional"]


def test_a_precondition_that_the_data_cannot_decide_names_the_fact_and_the_fact_decides_it():
    town = demo_town()
    parcel = town.parcels["H-201"]
    parcel = replace(parcel, facts={name: value for name, value in parcel.facts.items() if name != "lot_frontage"})
    assert town.study(parcel)[1]["multifamily"].status == "conditional"
    assert to_set("fact.lot_frontage") in town.study(parcel)[1]["multifamily"].hints
    assert town.study(parcel, lot_frontage="80")[1]["multifamily"].status == "permitted"
    _, uses, values = town.study(parcel, lot_frontage="62")
    assert "frontage is 62 ft; 75 ft is needed" in uses["multifamily"].reason
    assert values["use.multifamily.units"].value == 0 and "use.multifamily.max_floor_area" not in values
    assert "fact.lot_frontage" in values["use.multifamily.status"].inputs
    assert values["fact.lot_frontage"].kind is Kind.ASSUMPTION


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"fact.lot_of_recrd": "yes"}, "Did you mean 'fact.lot_of_record'"),
        ({"lot_of_record": "yes"}, "write fact.lot_of_record"),
        ({"fact.lot_of_record": "maybe"}, "give yes or no"),
        ({"fact.lot_type": "square"}, "one of interior, corner"),
    ],
)
def test_a_misstated_fact_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        stated_facts(demo_town().jurisdiction.rules, given)


def test_a_lot_of_record_cites_the_section_that_narrows_its_yards():
    town = demo_town()
    narrowed, usual = (
        town.study("F-103", lot_of_record=known)[2]["use.single_family.min_setback_side_int"] for known in (True, False)
    )
    assert "30-620.1(c)" in narrowed.citation and "30-620.1" not in usual.citation
    assert usual.effective == "2025-09-22" and usual.url.startswith("https://library.municode.com/")
    _, _, values = town.study("F-103")
    assert "assumed.lot_of_record" in values["use.single_family.min_lot_size"].inputs
    # Two families do not fit either way, so for them the exemption is not assumed.
    undecided = values["use.two_family.min_setback_side_int"]
    assert (undecided.value, undecided.lenient) == (5, 4) and undecided.hints == (
        to_set("fact.lot_of_record", "yes", "no"),
    )


def test_setbacks_grow_with_height_only_above_the_usual_limit():
    """On two acres R-53 allows 60 ft under inclined planes."""
    rules = demo_town().jurisdiction.rules
    rear = next(s for s in rules.district("R-53").standards if s.name == "setback_rear")
    heights = np.array([31.5, 42, 52.5])
    assert resolve(rear, {"use": Text("multifamily"), "height": Interval(heights, heights)}).strict.tolist() == [
        15,
        42,
        52.5,
    ]
    limits = [
        demo_town().study_drawn("R-53", 300, depth)[2]["use.multifamily.max_height"].value for depth in (290, 291)
    ]
    assert limits == [35, 60]


def test_an_envelope_that_shrinks_with_height_says_so():
    notes = [
        demo_town().study_drawn(code, 300, 291)[2]["use.multifamily.envelope_area"].note for code in ("R-53", "R-43")
    ]
    assert "A setback depends on height" in notes[0]
    assert notes[1] is None


def test_a_split_lot_adds_its_parts_and_stays_flagged():
    site, uses, values = demo_town().study("L-202")
    assert [round(values[f"part{n}.area"].value) for n in (1, 2)] == [70 * 152, 50 * 152]
    total = values["use.multifamily.units"]
    assert total.inputs == ("part1.use.multifamily.units", "part2.use.multifamily.units")
    assert total.confidence is Confidence.PROVISIONAL and "split_lot" in {flag.code for flag in site.flags}
    assert len(uses["multifamily"].envelope.strict) == 2 and len(values["use.single_family.units"].inputs) == 1


def test_a_district_that_is_not_encoded_has_no_figures():
    site, _, values = demo_town().study("P-202")
    assert values["use.multifamily.units"].value is None and site.envelope is None and not site.standards


def test_the_map_decides_what_lies_behind_a_lot_until_its_lines_are_corrected():
    town = demo_town()
    facts = [town.parcels[id].facts for id in ("O-102", "P-102", "K-101")]
    assert [(each.get("rear_near_r"), each.get("side_near_r")) for each in facts] == [
        (True, False),
        (False, False),
        (None, None),
    ]
    rear = town.study(replace(town.parcels["P-102"], supplied=("sides",)))[2]["use.single_family.min_setback_rear"]
    assert (rear.value, rear.lenient) == (20, 0)


def test_every_lot_of_a_sample_lists_what_is_not_encoded_and_rests_on_recorded_values():
    town = demo_town()
    for id in sorted(town.parcels)[::9]:
        site, _, values = town.study(id)
        assert any("30-630.2" in flag.message for flag in site.flags if flag.code == "not_encoded")
        assert all(input in values for value in values.values() for input in value.inputs)


def test_use_statuses_cover_businesses_and_inherit():
    town = demo_town()

    def ruling(id, use):
        return next(each for each in use_statuses(town.parcels[id], town.jurisdiction, {}).uses if each.id == use)

    assert [ruling(id, "restaurant").status for id in ("M-102", "K-101", "G-202", "A-102", "P-202")] == [
        *("permitted", "conditional", "special_permit", "prohibited", "not_encoded")
    ]
    assert (
        "30-412.1" in ruling("E-202", "single_family").citation
        and "30-402.1" in ruling("E-202", "single_family").citation
    )
    assert "lot area is 9,424 sq ft; 25,000 sq ft is needed" in ruling("N-102", "hotel").reason


def typed_study(**fields):
    lot = TypedLot(**fields)
    return analyse_site(drawn_parcel("mine", lot), typed_jurisdiction(lot), Choices(CATALOGUE, {}))[1]


@given(st.integers(30, 300), st.integers(60, 400), st.integers(0, 25), st.integers(0, 12), st.booleans())
def test_a_typed_lot_has_the_closed_form_envelope_and_no_fact_or_rule(width, depth, front, side, corner):
    standards = {"front_setback": f"{front} ft", "side yard": side, "setback_rear": "10", "max_height": 35}
    values = typed_study(width=width, depth=depth, corner=corner, standards=standards, uses=("house",))
    assert values["use.house.envelope_area"].value == pytest.approx((width - 2 * side) * (depth - front - 10))
    assert {value.kind for value in values.values()} == {Kind.ASSUMPTION, Kind.CALCULATION}


def test_typed_density_and_parking():
    standards = {"density": 20, "parking_per_unit": 1.5, "lot_coverage": "50%", "stories": 3}
    values = typed_study(width=132, depth=165, standards=standards)
    assert (values["use.apartment.units"].value, values["use.apartment.parking_spaces"].value) == (10, 15)


@pytest.mark.parametrize(
    ("standards", "message"),
    [
        ({"hieght": 35}, "Did you mean 'height'"),
        ({"height": "tall"}, "give a number"),
        ({"height": 35, "max_height": 40}, "given twice"),
        ({"coverage": 0.4}, "write 40% or 0.4%"),
        ({}, "Give the lot's standards"),
    ],
)
def test_a_mistyped_standard_is_refused(standards, message):
    with pytest.raises(InputError, match=message):
        typed_study(width=50, depth=100, standards=standards)


@pytest.mark.parametrize(("left_out", "units"), [("R-53", None), ("R-63", 10_640 // 1250)])
def test_a_part_whose_rules_are_not_encoded_never_reads_as_prohibited(left_out, units):
    rules = demo_town().jurisdiction.rules
    town = demo_town().under(replace(rules, districts=tuple(d for d in rules.districts if d.code != left_out)))
    site, uses, values = town.study("L-202")
    assert (values["use.multifamily.units"].value, uses["retail"].status) == (units, "not_encoded")
    assert any(f"Nothing is counted for the land in {left_out}" in flag.message for flag in site.flags)
    statuses = {use.id: use.status for use in use_statuses(town.parcels["L-202"], town.jurisdiction, {}).uses}
    assert statuses["hotel"] == "not_encoded"


def test_a_narrow_strip_of_another_district_goes_with_the_main_one():
    """Two feet of a 100 ft lot is over the sliver's share. Without them there would be room for 9 dwellings."""
    parcel = drawn_parcel("drawn", Rectangle(width=100, depth=125))
    _, south, east, north = shapely.from_wkb(parcel.wkb).bounds
    sides = {"R-53": (-1, 0.96 * east), "R-1": (0.96 * east, 1)}
    zones = [
        Zone(layer="district", code=code, wkb=shapely.box(a, south, b, north).wkb) for code, (a, b) in sides.items()
    ]
    site, _, values = Town(dataclasses.replace(demo_town().jurisdiction, map=ZoningMap(zones)), {}).study(parcel)
    assert values["use.multifamily.units"].value == 10 and "split_lot" in {flag.code for flag in site.flags}
