"""A 100 by 200 ft lot, and flats of 1,000 gross sq ft, so that each answer can be worked by hand."""

import pytest

from tests.support.feeds import at_least, at_most, district, study_feed, write_feed

FLATS = {"apartment.unit_size": 1000, "apartment.efficiency": 1, "apartment.storey_height": 10}
# An envelope of 80 by 152 ft, three storeys high: 36,480 sq ft.
BASE = {
    "setback_front": at_least(25),
    "setback_rear": at_least(23),
    "setback_side_int": at_least(10),
    "height": at_most(35),
}


@pytest.fixture
def study(tmp_path):
    return lambda districts, **lot: study_feed(write_feed(tmp_path, districts, **lot), FLATS)


@pytest.mark.parametrize(
    ("extra", "units", "binding", "gain"),
    [
        ({}, 36, "envelope", 23),  # The whole lot, three times, is just under 60 flats.
        ({"lot_cov_bldg": at_most(26)}, 15, "coverage", 21),
        ({"far": at_most(0.62)}, 12, "floor_area_ratio", 24),
        ({"unit_density": at_most(20)}, 9, "density", 27),
        ({"total_units": at_most(7)}, 7, "unit_cap", 29),
        ({"lot_size_per_unit": at_least(1900)}, 10, "lot_area_per_unit", 26),
        ({"lot_area": at_least("0.04 * total_units")}, 11, "lot_size", 25),
        ({"open_space": at_least(72)}, 16, "open_space", 20),
        # 20 flats take 40 × 330 + 20,000 / 3 = 19,867 sq ft of land, and 21 take 20,860.
        ({"parking_uncovered": at_least("2 * total_units")}, 20, "parking", 16),
    ],
)
def test_each_constraint_binds_in_its_turn(study, extra, units, binding, gain):
    _, _, values = study([district(BASE | extra)])
    assert values["envelope.area"].value == pytest.approx(80 * 152, rel=1e-6)
    assert (values["yield.units"].value, values["yield.binding_constraint"].value) == (units, binding)
    assert values["yield.relaxation_gain"].value == pytest.approx(gain, abs=not extra)
    assert values["yield.next_constraint"].value == ("envelope" if extra else "lot")


def test_height_binds_the_floor_area_and_a_storey_is_priced_in_units(study):
    _, _, values = study([district(BASE)])
    assert values["use.flats.max_floor_area.binding_constraint"].value == "height"
    assert values["use.flats.max_floor_area.relaxation_gain"].value == pytest.approx(80 * 152, rel=1e-6)
    assert (values["yield.storeys"].value, values["yield.storey_gain"].value) == (3, 48 - 36)


def test_a_lower_building_is_chosen_where_taller_ones_must_stand_further_back(study):
    side = {"min_val": [{"condition": "floors <= 2", "expression": 10}, {"condition": "floors > 2", "expression": 35}]}
    _, _, values = study([district(BASE | {"setback_side_int": side})])
    assert (values["yield.units"].value, values["yield.storeys"].value) == (24, 2)


def test_alternatives_under_prose_give_a_range_headed_by_its_strict_end(study):
    _, _, values = study([district(BASE | {"setback_front": at_least(["25", "35"], condition="35 on major streets")})])
    assert (values["envelope.area"].value, values["envelope.area"].lenient) == pytest.approx((80 * 142, 80 * 152))
    assert (values["yield.units"].value, values["yield.units"].lenient) == (34, 36)


def test_unlabelled_sides_give_a_bounded_range(study):
    _, _, values = study([district(BASE | {"setback_side_ext": at_least(15)})], sides=["unknown"] * 4)
    assert (values["envelope.area"].value, values["envelope.area"].lenient) == pytest.approx((50 * 150, 80 * 180))
    assert values["envelope.area"].confidence == values["yield.units"].confidence == "provisional"


def test_an_envelope_eaten_by_its_setbacks_is_an_answer(study):
    _, finance, values = study([district(BASE)], width=18)
    assert (values["envelope.area"].value, values["yield.units"].value, values["cost.total"].value) == (0, 0, None)
    assert "leave none of the lot" in finance.verdict


def test_a_lot_under_the_minimum_yields_nothing_and_says_by_how_much(study):
    _, finance, values = study([district(BASE | {"lot_area": at_least(1)})])
    assert values["yield.units"].value == 0
    assert "20,000 sq ft" in finance.verdict and "43,560 sq ft" in finance.verdict


def test_with_no_permitted_use_units_are_zero_and_money_is_unknown(study):
    _, _, values = study([district({}, allowed=None)])
    assert values["yield.units"].value == 0
    assert values["envelope.area"].value == pytest.approx(20_000) and "no limit" in values["envelope.area"].note
    assert all(
        values[id].value is None and values[id].reason for id in ("cost.total", "returns.irr", "land.residual_value")
    )


def test_an_unreadable_standard_is_never_a_pass(study):
    _, _, values = study([district(BASE | {"setback_rear": at_least("0.2 * lot_dpeth")})])
    assert values["yield.units"].value is None
    assert "lot_dpeth" in values["envelope.area"].reason


def test_a_planned_development_is_unknown_and_not_zero(study):
    _, _, values = study([district({}, planned_dev=True)])
    assert values["yield.units"].value is None and "negotiated" in values["yield.units"].reason


def test_the_district_is_chosen_by_area_and_a_split_lot_says_so(study):
    """The lot's centre lies in the narrow strip."""
    bands = {"south": (-9, -9, 109, 90), "strip": (-9, 90, 109, 110), "north": (-9, 110, 109, 170)}
    site, _, _ = study([district(BASE, code, bounds) for code, bounds in bands.items()])
    assert site.district == "south"
    assert site.districts == pytest.approx({"south": 0.45, "north": 0.3, "strip": 0.1})
    assert {"split_lot", "beyond_map"} <= {flag.code for flag in site.flags}


def test_a_lot_off_the_map_has_no_figures(study):
    _, _, values = study([district(BASE, bounds=(300, 300, 400, 400))])
    assert values["envelope.area"].value is values["yield.units"].value is None
