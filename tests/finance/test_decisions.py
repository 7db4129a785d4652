"""Twenty flats of 1,000 gross sq ft, capped by a limit on dwellings. They are priced by area, with no layout."""

import numpy as np
import pytest

from groundline.cli.money.assumption_files import assumption_template, read_assumption_sets
from groundline_contracts.assumptions import Choices
from groundline_contracts.errors import InputError
from groundline_contracts.products import Product
from groundline_finance.decisions import decide
from groundline_finance.decisions.simulation import factors
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.pro_forma.batch import FIGURES, residual_values
from tests.support.feeds import at_least, at_most, district, study_feed, write_feed

TERMS = {"apartment.unit_size": 800, "apartment.efficiency": 0.8, "apartment.storey_height": 10, "land.price": 400_000}
RULES = {"height": at_most(35), "lot_cov_bldg": at_most(51), "total_units": at_most(20)}


@pytest.fixture
def study(tmp_path):
    def run(changes=None, rules=None, decisions=False):
        terms = TERMS | (changes or {})
        site, finance, values = study_feed(
            write_feed(tmp_path, [district(RULES | (rules or {}))]), terms, schemes=False
        )
        found = decide(site, finance.headline_use, values, Choices(catalogue_with(), terms)) if decisions else None
        return {id: value.value for id, value in values.items()} | {"decisions": found}

    return run


def test_the_cost_is_itemised_as_by_hand(study):
    figures = study({"apartment.hard_cost": 200, "site.demolition_area": 1000}, {"parking": at_least(10)})
    construction = 20_000 * 200 + 20_000 * 6 + 10 * 7500 + 1000 * 10
    total = construction * (1 + 0.10 + 0.08 + 1.10 * 0.04) + 20 * 12_000
    assert (figures["cost.total"], figures["cost.low"], figures["cost.high"]) == pytest.approx(
        (total, total * 0.7, total * 1.5)
    )


def test_the_rent_roll_with_a_mix_a_set_aside_and_shops_is_as_by_hand(study):
    mix = {"mix.studio.share": 0.5, "mix.one_bed.share": 0, "mix.three_bed.share": 0, "mix.studio.size": 0.5}
    rents = {
        "apartment.rent": 3,
        "mix.studio.rent": 1.3,
        "mix.two_bed.rent": 1,
        "affordable.rent": 1000,
        "retail.rent": 2,
    }
    figures = study(mix | rents | {"affordable.share": 0.11, "commercial.ground_share": 0.5, "retail.efficiency": 1})
    # Studios are a third of the 12,000 net sq ft that 5,000 sq ft of shops leave.
    market = (4000 * 3.9 + 8000 * 3) * 12
    assert (figures["revenue.studio"], figures["revenue.two_bed"], figures["revenue.affordable_units"]) == (10, 10, 3)
    assert figures["revenue.gross_rent"] == pytest.approx(market * 17 / 20 + 3 * 12_000 + 5000 * 24)


def test_shares_over_a_whole_are_refused(study):
    with pytest.raises(InputError, match="add up to 130%"):
        study({"mix.studio.share": 0.9})


@pytest.mark.parametrize("tenure", ["rental", "for_sale"])
def test_sources_equal_uses_to_the_cent_and_the_residual_earns_the_target(study, tenure):
    figures = study({"apartment.tenure": tenure, "land.price": 123_456.789})
    uses = [
        figures[f"funding.{name}"]
        for name in ("land", "closing", "carry", "escalation", "loan_fee", "interest_reserve")
    ]
    sources = [figures["funding.loan"], figures["funding.equity"]]
    assert sum(round(x * 100) for x in [*uses, figures["cost.total"]]) == sum(round(x * 100) for x in sources)
    assert figures["returns.investor_profit"] + figures["returns.sponsor_profit"] == pytest.approx(
        figures["returns.profit"], abs=0.02
    )
    again = study({"apartment.tenure": tenure, "land.price": figures["land.residual_value"]})
    assert again["returns.irr"] == pytest.approx(0.15, abs=1e-8)


def test_with_no_loan_the_levered_and_unlevered_returns_are_one(study):
    figures = study({"loan.to_cost": 0, "permanent.refinance": False})
    assert figures["returns.irr"] == pytest.approx(figures["returns.unlevered_irr"])


@pytest.mark.parametrize(
    ("change", "binding"),
    [
        ({"permanent.max_to_value": 0.3}, "loan_to_value"),
        ({"permanent.min_coverage": 3}, "coverage"),
        ({"permanent.min_debt_yield": 0.2}, "debt_yield"),
    ],
)
def test_the_permanent_loans_binding_limit_is_named(study, change, binding):
    figures = study(change)
    assert figures["funding.permanent_binding"] == binding
    assert figures["funding.permanent_loan"] == figures[f"funding.limit.{binding}"]


def test_the_batch_path_equals_the_study(study):
    figures = study()
    scheme = {name: np.array([figures.get(f"yield.{name}", figures.get(name))] * 2) for name in FIGURES}
    found = residual_values(Product.APARTMENT, scheme, Choices(catalogue_with(), TERMS))
    assert found == pytest.approx([figures["land.residual_value"]] * 2)


def test_break_evens_the_tornado_and_a_variance_agree_with_whole_studies(study):
    figures = study(decisions=True)
    assert study({"apartment.rent": figures["decision.break_even_price"]})["returns.irr"] == pytest.approx(
        0.15, abs=1e-6
    )
    factor = figures["decision.break_even_cost"] / figures["cost.total"]
    dearer = {"cost.location_factor": factor, "fees.impact": 12_000 * factor}
    assert study(dearer)["returns.irr"] == pytest.approx(0.15, abs=1e-6)
    tornado = figures["decisions"].tornado
    assert tornado[0].driver == "cost.total"
    for swing in (swing for swing in tornado if swing.driver in catalogue_with()):
        assert study({swing.driver: swing.high})["land.residual_value"] == pytest.approx(figures[swing.at_high])
    relaxed = study(rules={"total_units": at_most(999)})
    assert figures["decision.variance_gain"] == relaxed["yield.units"] - 20 == 10
    assert figures["decision.variance_value"] == pytest.approx(
        relaxed["land.residual_value"] - figures["land.residual_value"]
    )


def test_a_variance_is_priced_where_nothing_fits_without_it(study):
    figures = study(rules={"lot_area": at_least(1)}, decisions=True)
    assert figures["decision.variance_value"] == pytest.approx(study()["land.residual_value"])


def test_with_only_cost_uncertain_the_simulation_gives_back_the_class_5_band(study):
    figures = study({"risk.price_swing": 0, "risk.cap_swing": 0}, decisions=True)
    spread = figures["decision.tornado.cost.total.low"] - figures["decision.tornado.cost.total.high"]
    expected = (
        figures["decision.tornado.cost.total.high"],
        figures["land.residual_value"],
        figures["decision.tornado.cost.total.low"],
    )
    assert [figures[f"decision.residual_p{n}"] for n in (10, 50, 90)] == pytest.approx(expected, abs=0.001 * spread)
    at_residual = study(
        {"land.price": figures["decision.residual_p50"], "risk.price_swing": 0, "risk.cap_swing": 0}, decisions=True
    )
    assert (at_residual["decision.chance_pencils"], at_residual["decision.irr_p50"]) == pytest.approx(
        (0.5, 0.15), abs=0.02
    )
    assert factors(np.array([-1.2815515655, 0, 1.2815515655]), -0.3, 0.5) == pytest.approx([0.7, 1, 1.5])


def test_the_seed_alone_decides_the_draws(study):
    first, again, other = (study({"risk.seed": seed, "risk.draws": 500}, decisions=True) for seed in (1, 1, 2))
    assert first == again and first["decision.residual_p50"] != other["decision.residual_p50"]


def test_assumption_sets_are_laid_over_one_another(tmp_path):
    firm, deal = tmp_path / "firm.toml", tmp_path / "deal.toml"
    firm.write_text(assumption_template(catalogue_with()).replace('# "loan.rate"', '"loan.rate"') + "land.price = 1")
    deal.write_text('[land]\r\nprice = "$250,000"\r\n', "utf-8-sig")
    assert read_assumption_sets([firm, deal]) == {"loan.rate": 0.08, "land.price": "$250,000"}
