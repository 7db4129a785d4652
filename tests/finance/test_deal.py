"""The price, the choice among schemes, the verdict, and the lines of the underwriting, worked by hand."""

import numpy as np
import pytest
from msgspec.structs import replace

from groundline_contracts.errors import InputError
from groundline_contracts.finance import LocalFigure
from groundline_contracts.schemes import Construction, Option
from groundline_finance.estimates.cost_files import catalogue_with
from tests.support.deals import COTTAGE, FLATS, HOUSE, KEEP, Lot

RENTS = {"mix.one_bed.rent": 1650, "mix.two_bed.rent": "$2,400"}


@pytest.fixture(scope="module")
def vacant(tmp_path_factory):
    return Lot(tmp_path_factory.mktemp("vacant"))


@pytest.fixture(scope="module")
def built_on(tmp_path_factory):
    return Lot(tmp_path_factory.mktemp("built"), assessed_total=2_100_000, building_area=3000)


def local(**figures):
    named = {name.replace("__", "."): LocalFigure(value=value, source="The city") for name, value in figures.items()}
    return catalogue_with(local=named)


def test_with_no_price_the_verdict_is_unknown_and_only_what_could_be_paid_is_given(vacant):
    study = vacant.study()
    assert (study["deal.verdict"], study["deal.surplus"], study["returns.irr"]) == ("unknown", None, None)
    assert study["land.residual_value"] > 0 and "pencil" not in study.finance.verdict
    assert "placeholder rents" in study.finance.verdict


def test_the_price_is_the_users_else_the_as_is_value_else_the_adjusted_assessment(built_on):
    assessed = built_on.study(catalogue=local(land__assessment_ratio=0.7, land__assessment_year=2014))
    assert (assessed["land.price"], assessed["deal.price_basis"]) == (3_000_000, "assessment")
    assert assessed["deal.verdict"] == "does_not_pencil" and "2014" in assessed.finance.verdict
    assert assessed["deal.surplus"] == pytest.approx(assessed["land.residual_value"] - 3_000_000, abs=0.01)
    assert "2014" in assessed.flags["dated"]
    let = built_on.study({"existing.rent": 1000})
    assert (let["land.price"], let["deal.price_basis"]) == (1000 * 12 * 0.95 * 0.65 / 0.065, "as_is")
    given = built_on.study({"existing.rent": 1000, "land.price": assessed["land.residual_value"]})
    assert (given["deal.price_basis"], given["deal.surplus"], given["deal.verdict"]) == ("given", 0, "pencils")
    assert given["returns.irr"] == pytest.approx(0.15)


def test_on_default_inputs_a_scheme_comes_out_near_a_market_yield_on_cost(vacant):
    """The Helm's is 5.7%, San Francisco's Controller asks 6%, and TestFit calls 6.5% usual."""
    for land in (0, 12 * 30_000):
        assert 0.055 < vacant.study({"land.price": land})["returns.yield_on_cost"] < 0.075


def test_the_operating_statement_is_as_by_hand(vacant):
    study = vacant.study(RENTS | {"rental.other_income": 50, "tax.rate": "2%", "tax.assessed_share": "80%"})
    collected = (4 * 1650 + 8 * 2400 + 12 * 50) * 12 * 0.95
    before_tax = collected * 0.97 - 12 * (777 + 2323 + 1304 + 1098 + 292 + 250)
    assert study["revenue.value"] == pytest.approx(before_tax / (0.055 + 0.016))
    assert study["expense.tax"] == pytest.approx(study["revenue.value"] * 0.8 * 0.02)
    assert [study[row.rent] for row in study.finance.rent_roll] == [1650, 2400]
    assert study["deal.revenue_basis"] == "given" and "placeholder" not in study.finance.verdict
    for name in ("cost", "uses", "sources", "income", "expenses"):
        *lines, total = study.finance.statements[name]
        assert sum(study[id] for id in lines) == pytest.approx(study[total], abs=0.001), name


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"mix.one_bed.rent": 40}, "dollars a month, from 100, or a ratio"),
        ({"loan.all_cash": "yes", "loan.to_cost": 0.5}, "leaves no loan"),
        ({"site.zip": "downtown"}, "five digits"),
    ],
)
def test_what_cannot_be_meant_is_refused(vacant, given, cause):
    with pytest.raises(InputError, match=cause):
        vacant.study(given)


def test_paying_cash_leaves_no_loan(vacant):
    study = vacant.study({"loan.all_cash": "yes", "land.price": 100_000})
    assert study["funding.loan"] == 0 and study["returns.irr"] == pytest.approx(study["returns.unlevered_irr"])
    assert {year.coverage for year in study.finance.years} == {None}
    assert "loan.all_cash" in study.behind("land.residual_value")


def test_each_part_of_a_scheme_is_priced_at_its_own_rate_and_no_other_rate_is_read(vacant):
    parts = {
        "podium_stalls": 20,
        "tuck_under_stalls": 2,
        "demolition_area": 3000.0,
        "units_removed": 2,
        "shop_area": 900.0,
    }
    study = vacant.study(RENTS, (replace(FLATS, construction=Construction.IIIA, affordable_share=0.2, **parts),))
    assert (study["cost.hard"], study["cost.demolition"], study["cost.impact_fees"]) == (12_000 * 255, 30_000, 120_000)
    assert study["cost.parking"] == 10 * 7500 + 2 * 20_000 + 20 * 33_300
    assert study["revenue.gross_rent"] == pytest.approx((9 * 2150 + 3 * 1400 + 900 * 2.9) * 12)
    assert (study["schedule.design_months"], study["schedule.construction_months"]) == (10, 18)
    unused = {"cost.podium_rate", "retail.rent", "affordable.rent", "cost.demolition_rate", "mix.studio.size"}
    assert not unused & vacant.study().behind("land.residual_value")


def test_design_and_approvals_delay_the_building_and_cost_their_carry(vacant):
    terms = {"land.price": 1_000_000, "land.carry_rate": "3%", "escalation.cost": 0, "schedule.construction_months": 10}
    study = vacant.study(terms | {"schedule.design_months": 6})
    spend = study.finance.cash_flow.spend
    assert study["funding.carry"] == 15_000
    assert spend[1:7] == pytest.approx([0.6 * study["cost.soft"] / 6] * 6, abs=0.01)
    assert sum(spend[1:17]) == pytest.approx(study["cost.total"], abs=0.1) and np.flatnonzero(spend)[-1] == 16
    assert vacant.study(terms | {"schedule.design_months": 0})["land.residual_value"] > study["land.residual_value"]


def test_a_bid_carries_its_own_accuracy(vacant):
    study = vacant.study({"cost.bid": 3_000_000, "cost.accuracy": "5%", "cost.accuracy_high": "10%"})
    assert study["cost.construction"] == 3_000_000
    assert (study["cost.low"], study["cost.high"]) == pytest.approx(
        (0.95 * study["cost.total"], 1.1 * study["cost.total"])
    )
    assert "Class 5" not in study.values["cost.low"].formula


def test_a_citys_cost_factor_is_not_laid_on_a_users_own_cost(vacant):
    dear = local(cost__location_factor=1.5)
    assert vacant.study(catalogue=dear)["cost.hard"] == 12_000 * 224 * 1.5
    assert vacant.study({"apartment.hard_cost": 400}, catalogue=dear)["cost.hard"] == 12_000 * 400
    tower = (replace(FLATS, construction=Construction.IB),)
    assert vacant.study({"apartment.hard_cost": 448}, tower)["cost.hard"] == 12_000 * 618


def test_the_scheme_that_pays_most_is_kept_and_a_change_of_headline_is_said(vacant):
    usual, low = (vacant.study(terms, (HOUSE, FLATS)) for terms in ({"loan.rate": 0.07}, {"apartment.rent": 2}))
    assert [each.id for each in usual.finance.ranking] == ["flats", "house"] and "headline_changed" not in usual.flags
    assert (low.finance.scheme, low["scheme.units"], low.finance.headline_use) == ("house", 1, "house")
    assert all(words in low.flags["headline_changed"] for words in ("apartment.rent", "from “Flats”", "to “House”"))
    alone = vacant.study({"loan.rate": 0.07}, (HOUSE,))
    assert usual[usual.finance.ranking[1].land_value] == pytest.approx(alone["land.residual_value"], abs=0.01)


def test_a_scheme_that_keeps_the_building_can_pay_for_it(built_on, vacant):
    split = replace(HOUSE, id="split", option=Option.SPLIT, new_lots=1, needs_subdivision=True)
    study = built_on.study({"mix.accessory.rent": 1500}, (KEEP, FLATS, split, COTTAGE))
    assert [each.id for each in study.finance.ranking] == ["cottage", "split", "keep", "flats"]
    assert study["land.residual_value"] == pytest.approx(
        2_100_000 * (1 - 0.4 * 600 / 20_000) / 1.02 + study["land.added_value"], abs=0.01
    )
    again = built_on.study({"mix.accessory.rent": 4000}, (COTTAGE,))
    paid = built_on.study({"mix.accessory.rent": 4000, "land.price": again["land.residual_value"]}, (COTTAGE,))
    assert paid["returns.irr"] == pytest.approx(0.15)
    # With no value for the building it cannot win, and alone it gives no verdict.
    assert vacant.study({"apartment.rent": 1}, (COTTAGE, FLATS)).finance.scheme == "flats"
    assert vacant.study({"land.price": 1}, (COTTAGE, KEEP))["deal.verdict"] == "unknown"


def test_where_nothing_new_fits_the_yield_stands_and_there_is_no_money(built_on):
    study = built_on.study({}, (KEEP,))
    assert study["yield.units"] > 0 and (study["land.residual_value"], study["deal.verdict"]) == (None, "unknown")


def test_the_sensitivity_table_and_the_movers_agree_with_whole_studies(vacant):
    study = vacant.study()
    table, (first, *_) = study.finance.sensitivity, study.finance.movers
    changed = vacant.study({"apartment.rent": 3.4 * 1.1, "cost.location_factor": 0.9, "fees.impact": 10_800})
    assert table.land_values[4][1] == pytest.approx(changed["land.residual_value"], rel=1e-3)
    higher = vacant.study({"apartment.rent": 3.4 * 1.1})["land.residual_value"] - study["land.residual_value"]
    assert (first.id, first.change) == ("apartment.rent", pytest.approx(higher, abs=1))


def test_any_assumptions_within_their_ranges_give_a_study_whose_surplus_is_its_own(built_on):
    random = np.random.default_rng(5)
    money = [
        each
        for each in catalogue_with().values()
        if each.topic in ("cost", "market") and each.form in ("number", "whole")
    ]
    money = [each for each in money if not each.name.endswith(".share") or each.name == "affordable.share"]
    for _ in range(40):
        ends = {each.name: random.choice([each.low, each.high]) for each in random.choice(money, 25)}
        study = built_on.study({name: float(end) for name, end in ends.items()}, (HOUSE, FLATS, COTTAGE, KEEP))
        best = study.finance.ranking[0]
        assert study[best.land_value] == pytest.approx(study["land.residual_value"], rel=1e-6, abs=0.05), ends
        assert (study["deal.verdict"] == "pencils") == (study["deal.surplus"] >= 0)
