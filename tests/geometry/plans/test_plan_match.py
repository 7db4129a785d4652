"""Plans against small feeds, on a lot of 100 by 200 ft. The first group are the cases that other OZFS programs miss."""

import json
import math

import pytest

from groundline_contracts.errors import InputError
from groundline_contracts.plans import Verdict
from groundline_finance.study.plans import rank_plans
from groundline_geometry.plans.catalogue import catalogue
from groundline_geometry.plans.study import match_on, with_plans
from groundline_geometry.screening.screen import Terms
from groundline_geometry.zoning.batch import Batch
from groundline_ingest.ozfs import read_feed
from groundline_ingest.ozfs.building import read_building
from tests.support.feeds import at_least, at_most, box, degrees, district, feature, write_feed
from tests.support.screens import load_feed, money_choices, screen, study

# Five dwellings of 4,950 sq ft in all, with two spaces inside.
BUILDING = {
    "bldg_info": {"width": 40, "depth": 50, "roof_type": "gable", "height_top": 36, "height_plate": 30}
    | {"height_eave": 29, "parking": 2},
    "level_info": [{"level": n, "gross_fl_area": area} for n, area in ((-1, 500), (1, 2000), (2, 1900), (3, 1600))],
    "unit_info": [
        {"fl_area": 450 + 270 * n, "bedrooms": n, "qty": 1, "entry_level": 1 + n // 2, "outside_entry": False}
        for n in range(5)
    ],
}
ACRES = 20_000 / 43_560
YARDS = {name: at_least(10) for name in ("setback_front", "setback_rear", "setback_side_int")}


@pytest.fixture
def plan_of(tmp_path):
    def plan_of(**info):
        path = tmp_path / "plan.bldg"
        path.write_text(json.dumps(BUILDING | {"bldg_info": BUILDING["bldg_info"] | info}))
        return read_building(path)

    return plan_of


@pytest.fixture
def match(tmp_path, plan_of):
    """The plan's match on the lot, once it is shown to agree with the screen's row."""

    def match(constraints, *more, info=None, allowed="flats", **feed):
        paths = feed.pop("paths", None) or write_feed(tmp_path, [district(constraints, allowed=allowed), *more], **feed)
        (jurisdiction, parcels), plan = load_feed(paths), plan_of(**info or {})
        _, choices, stated = Terms.of(jurisdiction.rules, {})
        found, _ = match_on(Batch.of(parcels[0], jurisdiction), "plan", plan, choices, stated)
        (row,) = screen(jurisdiction, parcels, plan=plan)
        assert (row["verdict"], row["fit"], row["error"]) == (found.verdict, found.fit, None)
        assert set(reasons(found)) <= set(row["reasons"].split(", "))
        return found

    return match


def reasons(found):
    return [check.name for check in found.checks if check.verdict is found.verdict is not Verdict.TRUE]


@pytest.mark.parametrize("text", ["open('x').read()", "__import__('os').system('true')", "import os"])
def test_an_expression_that_calls_or_imports_is_refused_by_name(tmp_path, text):
    with pytest.raises(InputError) as refusal:
        read_feed(*write_feed(tmp_path, [district({"height": at_most(text)})]), [])
    assert repr(text) in refusal.value.message


@pytest.mark.parametrize(
    ("name", "actual"),
    [
        *(("far", 0.3), ("fl_area", 6000), ("fl_area_first", 2000), ("fl_area_top", 1600), ("footprint", 2000)),
        *(("height", 36), ("height_eave", 29), ("lot_cov_bldg", 10), ("lot_size", ACRES), ("lot_area", ACRES)),
        *(("parking_enclosed", 2), ("stories", 3), ("unit_qty", 5), ("total_units", 5), ("unit_density", 5 / ACRES)),
        *((f"unit_{n}bed_qty", 1) for n in range(5)),
        *((f"unit_pct_{n}bed", 20) for n in range(5)),
        ("unit_size_avg", 990),
    ],
)
def test_each_constraint_passes_near_its_limit_and_fails_beyond_it(match, name, actual):
    low, high = actual * 0.999, actual * 1.001
    assert match({name: at_least(low) | at_most(high)}).verdict is Verdict.TRUE
    for violated in (at_least(high), at_most(low)):
        found = match({name: violated})
        (failed,) = [check for check in found.checks if check.verdict is Verdict.FALSE]
        assert found.verdict is Verdict.FALSE
        assert failed.miss == pytest.approx(failed.actual / 1000, abs=2e-4, rel=0.01)
        assert found.near_miss


def test_dwelling_size_is_checked_for_each_kind_of_dwelling(match):
    assert match({"unit_size": at_least("450 + 270 * bedrooms") | at_most(1530)}).verdict is Verdict.TRUE
    found = match({"unit_size": at_least("400 + 290 * bedrooms")})
    assert [(c.required, c.actual) for c in found.checks if c.verdict is Verdict.FALSE] == [(1270, 1260), (1560, 1530)]


@pytest.mark.parametrize(
    ("name", "most"),
    [("setback_side_sum", 60), ("setback_front_sum", 160), ("setback_side_int", 30), ("setback_rear", 160)],
)
def test_setbacks_and_their_sums(match, name, most):
    assert match({name: at_least(most - 0.1)}).verdict is Verdict.TRUE
    found = match({name: at_least(most + 1)})
    assert (found.verdict, found.fit, reasons(found)) == ("FALSE", "FALSE", ["bldg_fit"])


def test_the_street_side_and_front_setbacks(match):
    corner = ("front", "exterior side", "rear", "interior side")
    assert match({"setback_side_ext": at_least(59), "setback_front": at_least(149)}, sides=corner).verdict == "TRUE"
    assert match({"setback_side_ext": at_least(59), "setback_front": at_least(151)}, sides=corner).verdict == "FALSE"


def test_a_sum_of_two_street_sides_is_not_passed_unchecked(match):
    streets = ("front", "exterior side", "rear", "exterior side")
    assert match({"setback_side_sum": at_least(50)}, sides=streets).verdict == "TRUE"
    assert match({"setback_side_sum": at_least(70)}, sides=streets).verdict == "MAYBE"


def test_the_setback_from_the_districts_edge_is_measured_from_that_edge(tmp_path, match):
    def verdict(feet):
        edged = district({"setback_dist_boundary": at_least(feet)}, bounds=(-20, -500, 500, 500))
        return match({}, paths=write_feed(tmp_path, [edged])).verdict

    assert (verdict(79), verdict(81)) == ("TRUE", "FALSE")


def test_a_maximum_setback(match):
    assert match({"setback_front": at_least(10) | at_most(15)}).verdict == "TRUE"
    assert match({"setback_front": at_least(10) | at_most(5)}).verdict == "FALSE"
    assert match({"setback_front": at_most(5), "setback_rear": at_most(5)}).verdict == "MAYBE"


@pytest.mark.parametrize("name", ["parking_uncovered", "parking_covered"])
def test_parking_that_the_plan_does_not_state_is_undecided(match, name):
    assert reasons(found := match({name: at_least("2 * total_units")})) == [name]
    assert found.verdict == "MAYBE"
    assert [match({name: at_least(10)}, info={name: n}).verdict for n in (9, 10)] == ["FALSE", "TRUE"]


def test_a_misspelt_variable_is_undecided_and_named_in_a_warning(tmp_path, match):
    for name, limit in (("height", at_most("2 * lot_widht")), ("setback_front", at_least("lot_widht / 10"))):
        assert match({name: limit}).verdict == "MAYBE"
        read_feed(*write_feed(tmp_path, [district({name: limit})]), warnings := [])
        assert "'lot_widht'" in warnings[0]
    assert match({"hieght": at_most(100)}).verdict == "MAYBE"


def test_a_lone_entry_applies_only_where_its_condition_holds(match):
    assert match({"height": at_most(20, condition="total_units == 1")}).verdict == "TRUE"
    assert match({"height": at_most(20, condition="next to a park")}).verdict == "MAYBE"
    assert match({"height": at_most(40, condition="next to a park")}).verdict == "TRUE"


def test_floors_can_be_read_in_a_condition(match):
    assert [match({"height": at_most(20, condition=f"floors > {n}")}).verdict for n in (2, 3)] == ["FALSE", "TRUE"]


@pytest.mark.parametrize("constraints", [{}, {"height": at_most(20)}])
def test_overlays_and_planned_developments_are_undecided_with_the_reason(tmp_path, match, constraints):
    found = match(constraints, district({}, "O", overlay=True))
    assert (found.verdict, reasons(found)) == ("MAYBE", ["overlay"])
    planned = district(constraints, "PD", allowed=None, planned_dev=True)
    found = match({}, paths=write_feed(tmp_path, [planned]))
    assert found.verdict == "MAYBE"
    assert "planned_dev" in reasons(found)
    # Drawn over a base district, a planned development still leaves the answer open.
    assert match(constraints, planned).verdict == "MAYBE"
    assert match(constraints, district({}, "A-PD", allowed=None, planned_dev=True)).verdict == "MAYBE"
    assert match(constraints, district({}, "Z-PD", allowed=None, planned_dev=True)).verdict == "MAYBE"
    assert match(constraints, district({}, "O", overlay=True), width=30).verdict == "FALSE"


def test_an_envelope_that_is_empty_at_the_lenient_end_fails(match):
    assert match({"setback_side_int": at_least([50, 70], condition="by street")}).fit == "FALSE"
    assert match({"setback_side_int": at_least([10, 70], condition="by street")}).fit == "MAYBE"


def test_a_foot_to_spare_on_a_turned_lot_fits_and_two_feet_too_wide_does_not(tmp_path, match):
    paths = write_feed(tmp_path, [district(YARDS)])
    cos, sin = math.cos(math.radians(7.5)), math.sin(math.radians(7.5))
    corners = degrees(*((x * cos - y * sin, x * sin + y * cos) for x, y in box(0, 0, 61, 71)))
    sides = ("front", "interior side", "rear", "interior side")
    lines = [feature("LineString", corners[n : n + 2], parcel_id="1", side=side) for n, side in enumerate(sides)]
    paths[1].write_text(json.dumps({"version": "0.5.0", "features": lines}))
    found = match({}, paths=paths)
    assert found.fit == "TRUE"
    assert sorted(math.dist(found.placement[0], corner) for corner in found.placement[1:3]) == pytest.approx(
        [40, math.hypot(40, 50)], abs=0.01
    )
    found = match({}, paths=paths, info={"width": 43})
    assert (found.fit, found.placement) == ("FALSE", ())
    assert next(check.miss for check in found.checks if check.name == "bldg_fit") == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize(("side", "front", "fit"), [(10, 25, "TRUE"), (10, 35, "MAYBE"), (31, 35, "FALSE")])
def test_unlabelled_lines_are_bounded_by_the_largest_setback_and_the_smallest(match, side, front, fit):
    yards = {name: at_least(side) for name in ("setback_rear", "setback_side_int", "setback_side_ext")}
    assert match(yards | {"setback_front": at_least(front)}, sides=["unknown"] * 4).fit == fit


def test_the_fit_is_worked_out_where_the_use_is_prohibited(match):
    found = match(YARDS, allowed="house")
    assert (found.verdict, found.fit, reasons(found), found.near_miss) == ("FALSE", "TRUE", ["res_type"], False)


def test_height_and_kind_of_housing_are_as_the_town_defines_them(match):
    definitions = {
        "height": [{"condition": "roof_type == 'gable'", "expression": "(height_top + height_eave) / 2"}],
        "res_type": [
            {"condition": "total_units > 1 and bldg_width > 45", "expression": "'block'"},
            {"condition": "total_units > 1", "expression": "'flats'"},
        ],
    }

    def verdict(limit, allowed="flats", **info):
        return match({"height": at_most(limit)}, allowed=allowed, info=info, definitions=definitions).verdict

    assert [verdict(32.5), verdict(32.4), verdict(32.5, roof_type="hip")] == ["TRUE", "FALSE", "MAYBE"]
    assert [verdict(40, width=46), verdict(40, "block", width=46), verdict(40, "block")] == ["FALSE", "TRUE", "FALSE"]


def test_a_split_lot_is_undecided_only_where_its_districts_disagree(tmp_path, match):
    def verdict(main, other, edge):
        south, north = district({}, "S", (-9, -9, 500, edge), main), district({}, "N", (-9, edge, 500, 500), other)
        return match({}, paths=write_feed(tmp_path, [south, north])).verdict

    assert [verdict("flats", "flats", 120), verdict("flats", "house", 120)] == ["TRUE", "MAYBE"]
    assert [verdict("house", "flats", 120), verdict("house", "flats", 190)] == ["MAYBE", "FALSE"]


def test_a_lot_beyond_the_map_never_passes(tmp_path, match):
    found = match({}, paths=write_feed(tmp_path, [district({}, bounds=(900, 900, 999, 999))]))
    assert (found.verdict, reasons(found)) == ("MAYBE", ["unmapped"])


def test_a_study_ranks_the_catalogue_by_return_and_shows_near_misses(tmp_path):
    limits = YARDS | {"height": at_most(33.5)}
    jurisdiction, (parcel,) = load_feed(write_feed(tmp_path, [district(limits, allowed=["house", "flats"])]))
    site, _, values = study(jurisdiction, parcel)
    site = with_plans(site, values, parcel, jurisdiction, *Terms.of(jurisdiction.rules, {})[1:])
    plans = rank_plans(site, values, money_choices({})).plans
    passing = [match for match in plans if match.verdict is Verdict.TRUE]
    assert len(plans) == len(catalogue()) >= 8
    assert {match.id for match in passing} == {id for id, p in catalogue().items() if p.bldg_info.height_top <= 33.5}
    returns = [values[f"{match.prefix}.land.residual_value"].value for match in plans[: len(passing)]]
    assert returns == sorted(returns, reverse=True)
    assert returns == [
        pytest.approx(screen(jurisdiction, [parcel], plan=m.id)[0]["residual_land_value"]) for m in passing
    ]
    misses = {m.id: [c.miss for c in m.checks if c.verdict is Verdict.FALSE] for m in plans if m.near_miss}
    assert misses == {"sixplex": [0.5], "walk-up": [1.5]}


def test_a_building_file_is_read_as_r_writes_it(tmp_path, plan_of):
    boxed = {name: [str(value)] for name, value in BUILDING["bldg_info"].items()} | {"sep_platted": "FALSE"}
    columns = {name: [level[name] for level in BUILDING["level_info"]] for name in ("level", "gross_fl_area")}
    expected, path = plan_of(), tmp_path / "plan.bldg"
    path.write_text(
        json.dumps(BUILDING | {"bldg_info": boxed | {"height_deck": "NA"}, "level_info": columns}), "utf-16"
    )
    assert read_building(path) == expected


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bldg_info": {"width": 40}}, "`depth`"),
        ({"bldg_info": {"width": -40, "depth": 50}}, "bldg_info.width"),
        ({"bldg_info": {"width": "NaN", "depth": 50}}, "bldg_info.width"),
        ({"bldg_info": {"width": 40, "depth": 50, "roof_type": "dome"}}, "'dome'"),
        ({"unit_info": []}, "unit_info"),
        ({"level_info": [{"level": -1, "gross_fl_area": 9}]}, "no level above ground"),
    ],
)
def test_a_bad_building_file_names_the_cause(tmp_path, change, cause):
    (path := tmp_path / "bad.bldg").write_text(json.dumps(BUILDING | change))
    with pytest.raises(InputError, match=cause):
        read_building(path)
