"""Two developers' pro formas from public records, entered through the assumptions that any user can set."""

import pytest
from msgspec.structs import replace

from tests.support.deals import FLATS, Lot

# Neither source itemises these, so they are zero, and what the source does give goes in as one sum.
NOT_ITEMISED = dict.fromkeys(
    (
        *("cost.contingency_share", "cost.fee_share", "fees.impact", "land.closing_share", "land.carry_rate"),
        *("escalation.cost", "loan.rate", "loan.fee"),
    ),
    0,
) | {"schedule.lease_up_months": 1, "permanent.cash_out": "no", "loan.to_cost": "70%"}


def building(units, area):
    return replace(FLATS, units=units, dwellings={"one_bed": units}, floor_area=area, net_area=0.8 * area)


def test_the_helm(tmp_path):
    """New Hanover County, North Carolina: 1010 N 4th Street, at the rates of September 2023."""
    income, hard = 2_147_709.90, 18_612_109.03
    terms = {
        "land.price": "$1,643,478.26",
        "cost.bid": hard,
        "cost.soft_share": 2_668_050.59 / hard,
        "cost.other": 1_020_870.79 + 450_000,
        "mix.one_bed.rent": income / 95 / 12,
        "rental.vacancy": 0,
        "rental.expense_share": 751_445.42 / income,
        "rental.exit_cap": "5.5%",
        "escalation.rent": 0,
        "escalation.expenses": 0,
        "permanent.rate": "5.92%",
        "permanent.years": 35,
        "permanent.interest_only_months": 48,
    }
    study = Lot(tmp_path).study(NOT_ITEMISED | terms, (building(95, 83_405.88),))
    published = {
        "revenue.noi": 1_396_264.49,
        "revenue.value": 25_386_627.03,
        "funding.total": 24_394_508.67,
        "funding.limit.loan_to_cost": 17_076_156.07,
        "funding.limit.loan_to_value": 16_501_307.57,
        "funding.permanent_loan": 16_480_131.84,
        "funding.equity_after_refinance": 7_914_376.83,
        "funding.debt_service": 1_117_011.59,
        "funding.interest_only": 975_623.80,
        "returns.cash_flow": 279_252.90,
    }
    # The published income and costs differ by a cent from the published NOI, which capitalising makes 18 cents.
    assert {id: study[id] for id in published} == pytest.approx(published, abs=0.25)
    assert study["funding.permanent_binding"] == "coverage"
    assert (study["returns.yield_on_cost"], study["funding.debt_yield"]) == pytest.approx(
        (0.057237, 0.084724), abs=5e-7
    )
    services = [year.debt_service for year in study.finance.years]
    assert services[3:5] == pytest.approx([975_623.80, 1_117_011.59], abs=0.02)


def test_eugene(tmp_path):
    """Eugene, Oregon: a city council exhibit on a phased project, without its tax exemption."""
    terms = {
        "land.price": 0,
        "cost.bid": 91_380_000,
        "cost.soft_share": 0,
        # Its first year begins two years from today. The exhibit gives no count of dwellings, and none matters.
        "schedule.design_months": 0,
        "schedule.construction_months": 23,
        "mix.one_bed.rent": 9_946_200 / 1.01**2 / 400 / 12,
        "rental.vacancy": 602_400 / 9_946_200,
        "rental.expense_share": "32%",
        "escalation.rent": "1%",
        "escalation.expenses": "1%",
        "rental.exit_cap": "7.25%",
        "permanent.max_to_value": "75%",
    }
    study = Lot(tmp_path).study(NOT_ITEMISED | terms, (building(400, 400_000.0),))
    assert (study["funding.permanent_loan"], study["funding.equity"]) == pytest.approx((63_966_000, 27_414_000))
    published = {
        1: (9_946_200, 602_400, 2_990_000, 6_353_800, 4_851_700, 1_502_100),
        2: (10_045_700, 608_500, 3_019_900, 6_417_300, 4_851_700, 1_565_600),
        10: (10_878_100, 658_900, 3_270_100, 6_949_100, 4_851_700, 2_097_400),
    }
    years = {year.year: year for year in study.finance.years}
    for number, row in published.items():
        y = years[number]
        # The exhibit rounds each line to $100, and grows the rounded figure.
        assert (y.income, y.vacancy, y.expenses, y.noi, y.debt_service, y.cash_flow) == pytest.approx(row, abs=150)
    assert [years[n].value for n in published] == pytest.approx([87_639_000, 88_514_000, 95_850_000], abs=2000)
    assert years[1].coverage == pytest.approx(1.31, abs=0.005)
