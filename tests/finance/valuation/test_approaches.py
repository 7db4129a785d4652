import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundline_contracts.assumptions import Choices
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence, Evidence
from groundline_contracts.hints import to_load
from groundline_finance.engines import VALUATION
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.valuation import value_as_is
from groundline_finance.valuation.reconciliation import weights_of
from groundline_parcels.property_kinds import kind_named
from tests.finance.valuation.markets import CENTRE, book_of, sales_columns

BOOK = book_of(sales_columns())
HOUSE = {
    "lot_area": 9000,
    "building_area": 2000,
    "year_built": 2006,
    "assessed_total": 120_000,
    "land_use": "Single family",
}


def valued(record=HOUSE, book=BOOK, **assumptions):
    """Assumptions are named with `__` for the dot."""
    evidence = Evidence(VALUATION)
    for name, value in record.items():
        evidence.fact(f"site.{name}", name, value, "", BOOK.dataset)
    choices = Choices(catalogue_with(), {name.replace("__", "."): value for name, value in assumptions.items()})
    valuation, flags = value_as_is(evidence, choices, CENTRE, book)
    return evidence, {each.id: each for each in valuation.approaches}, {flag.code for flag in flags}


def test_four_approaches_find_a_houses_true_worth():
    values, approaches, flags = valued(existing__rent=2834, existing__replacement_cost=176)
    assert all(each.weight > 0 for each in approaches.values()) and not flags
    assert values["valuation.assessment_ratio"].value == pytest.approx(0.4, rel=0.03)
    assert values["existing.cap_rate"].value == 0.07
    assert values["value.land"].value == pytest.approx(90_000, rel=0.05)
    for id in ("sales_comparison", "income", "assessment"):
        assert values[f"value.{id}"].value == pytest.approx(300_000, rel=0.05)
    blend = sum(values[f"value.{id}"].value * each.weight for id, each in approaches.items())
    assert values["value.as_is"].value == pytest.approx(blend, abs=0.5)


def test_income_and_cost_by_hand_with_no_sales():
    income = {
        "existing__rent": 2000,
        "existing__vacancy": 0.1,
        "existing__expense_share": 0.4,
        "existing__cap_rate": 0.06,
    }
    cost = {"existing__land_value": 50_000, "existing__replacement_cost": 100, "existing__economic_life": 50}
    values, approaches, _ = valued(book=None, valuation__date="2026-03-01", existing__soft_share=0.1, **income, **cost)
    assert values["value.income"].value == 216_000  # 24,000 × 0.9 × 0.6 ÷ 0.06
    assert values["value.cost"].value == 182_000  # 50,000 + 220,000 × (1 − 20/50)
    assert approaches["sales_comparison"].weight == approaches["assessment"].weight == 0
    assert "No sales" in approaches["sales_comparison"].reason and "No sales" in approaches["assessment"].reason


def test_with_no_inputs_every_approach_abstains_and_the_value_is_unknown():
    values, approaches, _ = valued({"lot_area": 9000}, None)
    assert [(each.weight, bool(each.reason)) for each in approaches.values()] == [(0, True)] * 4
    assert values["value.as_is"].value is None and values["value.as_is"].hints == (to_load("sales"),)


def test_the_assessment_never_stands_alone():
    values, approaches, _ = valued(book=None, valuation__assessment_ratio=0.4)
    assert values["value.assessment"].value == 300_000
    assert values["value.as_is"].value is None and "cannot stand alone" in approaches["assessment"].reason


def test_a_lot_with_no_record_is_taken_as_vacant_and_says_so():
    values, approaches, flags = valued({"lot_area": 9000})
    assert values["value.as_is"].value == pytest.approx(90_000, rel=0.05)
    assert values["value.as_is"].confidence is Confidence.PROVISIONAL and flags == {"assumed_kind"}
    assert "vacant" in approaches["cost"].reason
    assert valued({"lot_area": 9000, "building_area": 0})[0]["value.as_is"].confidence is Confidence.ESTIMATED


def test_the_users_word_outranks_the_record():
    assert valued(existing__building_area=0)[0]["existing.kind"].value == "land"
    assert valued(existing__building_area=3000)[0]["value.sales_comparison"].value == pytest.approx(398_460, rel=0.05)


def test_a_warehouse_is_not_valued_from_houses():
    assert "commercial" in valued(HOUSE | {"land_use": "WAREHOUSE"})[1]["sales_comparison"].reason


def test_trust_falls_with_fewer_older_or_more_scattered_sales_and_with_assumptions():
    def trust(**changes):
        return valued(**changes)[1]["sales_comparison"].trust

    usual = trust()
    assert trust(valuation__comparables=3).count < usual.count
    assert trust(valuation__date="2028-06-01").age < usual.age
    assert trust(book=book_of(sales_columns(noise=0.2))).spread < usual.spread
    assert (
        trust(record={"lot_area": 9000, "building_area": 2000}).basis
        < trust(existing__kind="house").basis
        < usual.basis
    )


def test_stale_sales_and_disagreement_are_flagged():
    assert "weak_comparables" in valued(valuation__date="2028-06-01")[2]
    assert "weak_comparables" in valued(existing__lot_area=200_000)[2]
    assert "approaches_disagree" in valued(existing__rent=9000)[2]


def test_the_valuation_date_is_the_newest_sales_or_the_users():
    assert valued()[0]["valuation.date"].value == "2026-09-27"
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        valued(valuation__date="01/02/2024")


@given(st.lists(st.just(0.0) | st.floats(1e-8, 1), min_size=4, max_size=4))
def test_weights_sum_to_one(scores):
    weights = weights_of(scores)
    assert sum(weights) == pytest.approx(float(any(scores[:3])), abs=1e-12)
    assert min(weights) >= 0 and weights[3] <= 0.2
    assert all(weight == 0 for weight, score in zip(weights, scores, strict=True) if not score)


@pytest.mark.parametrize(
    ("description", "kind"),
    [
        ("Vacant Commercial", "land"),
        ("Single Family Residential", "house"),
        ("SNGL-FAM-RES", "house"),
        ("TWO-FAM-RES", "multifamily"),
        ("Multi-Family (2-4 Unit)", "multifamily"),
        ("Residential condo", "condo"),
        ("Townhouse", "townhouse"),
        ("WAREHOUSE", "commercial"),
        ("Land and building", "building"),
        ("Highland", None),
    ],
)
def test_kinds_by_their_descriptions(description, kind):
    assert kind_named(description) == kind
