from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from groundline_finance.irr.batch import batch_irr
from groundline_finance.irr.roots import irr, mirr
from groundline_finance.pro_forma.cash_flow import (
    BALANCE,
    EQUITY,
    INCOME,
    INTEREST,
    SPEND,
    deals,
    draw,
    pro_forma,
    residual_land_values,
    s_curve,
)
from groundline_finance.pro_forma.loans import loan_limits, payment
from groundline_finance.pro_forma.waterfall import waterfall

S_CURVE = [0, *(1e7 * (s_curve(m, 18) - s_curve(m - 1, 18)) for m in range(1, 19))]
STRAIGHT = [0] + [1e7 / 18] * 18


@pytest.mark.parametrize(
    ("spend", "equity", "interest"),
    [(STRAIGHT, 0, 587_328.06), (S_CURVE, 0, 584_643.67), (STRAIGHT, 3.5e6, 237_321.01), (S_CURVE, 3.5e6, 273_731.70)],
)
def test_interest_on_ten_million_over_eighteen_months(spend, equity, interest):
    schedule = np.zeros((5, 19))
    schedule[SPEND] = spend
    assert draw(schedule, float(equity), 0.08, 18) == pytest.approx(interest, abs=0.005)


def test_the_reserve_is_solved_with_a_loan_that_includes_it():
    deal = deals(cost=1e7, construction_months=18, loan_to_cost=0.65, loan_rate=0.08, sale_value=2e7, sales_months=1)[0]
    result = pro_forma(deal, 0)
    assert result.interest_reserve == pytest.approx(267_304.12, abs=0.005)
    assert -result.schedule[EQUITY, :19].sum() == pytest.approx(3_593_556.44, abs=0.005)
    assert result.schedule[BALANCE, 18] == pytest.approx(6_673_747.68, abs=0.005)


@pytest.mark.parametrize(("closing", "price"), [(0, 1_230_769.23), (0.05, 1_172_161.17)])
def test_with_no_time_value_the_residual_is_value_less_cost(closing, price):
    """NOI of 600,000 at a 6.5% yield, against 8,000,000 of other costs."""
    batch = deals(cost=8e6, construction_months=12, sale_value=6e5 / 0.065, sales_months=1, closing_share=closing)
    assert residual_land_values(batch)[0] == pytest.approx(price, abs=0.005)


def test_a_scheme_that_does_not_pencil_has_a_negative_residual():
    batch = deals(cost=100, construction_months=1, sale_value=70, sales_months=1)
    assert residual_land_values(batch)[0] == pytest.approx(-30)


def test_the_published_loan_sizing_and_payment_examples():
    assert loan_limits(522e3, 10.44e6, 0.065, 30.0, 0.6, 1.25, 0.09) == pytest.approx(
        (6_264_000, 5_505_737, 5_800_000), abs=0.5
    )
    assert payment(0.08 / 12, 10.0, 10_000.0) == pytest.approx(1037.03, abs=0.005)


def test_mirr_matches_microsofts_example():
    assert mirr(np.array([-120000.0, 39000, 30000, 21000, 37000, 46000]), 0.10, 0.12) == pytest.approx(
        0.126094, abs=5e-7
    )


def test_a_waterfall_worked_by_hand():
    """100 in, 150 out two periods later: 121 is capital and preferred return, and the promote is 20% of the other 29."""
    split = waterfall(np.array([-100.0, 0, 150]), 0.9, 0.1, 0.2)
    assert split.promote == pytest.approx(5.8)
    assert split.investor == pytest.approx([-90, 0, 0.9 * 144.2])
    assert split.sponsor == pytest.approx([-10, 0, 14.42 + 5.8])


def between(low, high):
    return st.integers(0, 1000).map(lambda n: low + (high - low) * n / 1000)


COMMON = {
    "cost": between(1e5, 5e7),
    "cost_growth": between(-0.05, 0.1),
    "construction_months": st.integers(1, 120),
    "closing_share": between(0, 0.1),
    "selling_share": between(0, 0.1),
    "target": between(0, 0.4),
    "loan_to_cost": between(0, 0.95),
    "loan_rate": between(0, 0.4),
    "loan_fee": between(0, 0.05),
}
FOR_SALE = {"sale_value": between(1e6, 2e8), "price_growth": between(-0.05, 0.1), "sales_months": st.integers(1, 24)}
RENTAL = {
    "rent": between(1e5, 2e7),
    "expenses": between(0, 1e6),
    "rent_growth": between(-0.02, 0.05),
    "exit_cap": between(0.03, 0.1),
    "lease_up_months": st.integers(1, 24),
    "hold_months": st.integers(1, 120),
    "refinance": st.booleans(),
    "perm_rate": between(0, 0.1),
    "perm_years": st.integers(1, 30),
    "perm_to_value": between(0, 0.8),
    "perm_coverage": between(1, 2),
    "perm_debt_yield": between(0.05, 0.12),
}
DEALS = st.one_of(st.fixed_dictionaries(COMMON | FOR_SALE), st.fixed_dictionaries(COMMON | RENTAL))


@given(DEALS, between(0, 1e7))
def test_cash_balances_in_every_month(terms, land):
    schedule = pro_forma(deals(**terms)[0], land).schedule
    borrowed = np.diff(schedule[BALANCE], prepend=0)
    assert schedule[INCOME] + borrowed - schedule[SPEND] - schedule[INTEREST] == pytest.approx(
        schedule[EQUITY], abs=1e-3
    )
    assert schedule[BALANCE, -1] == 0 and schedule[BALANCE].min() > -1e-3


@given(DEALS, between(0, 1e7))
def test_the_construction_loan_comes_to_its_share_of_all_in_cost(terms, land):
    result = pro_forma(deals(**terms | {"refinance": False})[0], land)
    peak = result.schedule[BALANCE, terms["construction_months"] + terms.get("lease_up_months", 0)]
    assert peak == pytest.approx(
        terms["loan_to_cost"] * (result.schedule[SPEND].sum() + result.interest_reserve), abs=0.01
    )
    assert result.loan_fee == pytest.approx(peak * terms["loan_fee"], abs=0.01)


@given(DEALS)
def test_paying_the_residual_land_value_earns_exactly_the_target(terms):
    batch = deals(**terms)
    residual = residual_land_values(batch)[0]
    assume(residual > 0)
    rates = [(1 + root) ** 12 - 1 for root in irr(pro_forma(batch[0], residual).schedule[EQUITY]).roots]
    assert any(rate == pytest.approx(terms["target"], abs=1e-8) for rate in rates)


def test_a_batch_finds_the_same_roots_as_numpys_eigenvalues():
    flows = np.random.default_rng(7).normal(np.linspace(-1, 1.5, 8), 1, (300, 8))
    rates, counts = batch_irr(flows)
    assert {0, 1, 2} <= set(counts)
    for row, rate, count in zip(flows, rates, counts, strict=True):
        roots = sorted(root.real - 1 for root in np.roots(row) if abs(root.imag) < 1e-9 and 0.01 <= root.real <= 11)
        assert count == len(roots) and all(a < b for a, b in pairwise(roots))
        assert rate == pytest.approx(roots[0], abs=1e-8) if count == 1 else np.isnan(rate)
