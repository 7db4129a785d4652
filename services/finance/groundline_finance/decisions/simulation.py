"""A seeded Monte Carlo over the cost band, rents or prices, and the exit cap. The three are drawn independently."""

from statistics import NormalDist

import numpy as np

from groundline_contracts.decisions import Histogram
from groundline_contracts.evidence import Result, Unknown
from groundline_finance.decisions.case import Case
from groundline_finance.irr.batch import batch_irr
from groundline_finance.irr.roots import Floats
from groundline_finance.pro_forma.batch import Estimate
from groundline_finance.pro_forma.cash_flow import equity_flows

PERCENTILES = (10, 50, 90)

# An estimate class's band is read as an 80% interval, and so is each swing.
_BAND_Z = NormalDist().inv_cdf(0.9)
_BINS = 30


def factors(normal: Floats, low: float, high: float) -> Floats:
    """Multipliers with a median of 1, and with 1 + `low` and 1 + `high` as their 10th and 90th percentiles."""
    drawn: Floats = np.exp(normal / _BAND_Z * np.where(normal < 0, -np.log1p(low), np.log1p(high)))
    return drawn


def draw_deals(case: Case) -> Estimate:
    draws, seed, swing = (case.figure(f"risk.{name}").number for name in ("draws", "seed", "price_swing"))
    # A Latin hypercube: each driver takes one value from every slice of its distribution, in its own random order.
    slices = [NormalDist().inv_cdf((n + 0.5) / draws) for n in range(int(draws))]
    cost, price, cap = np.random.default_rng(int(seed)).permuted(np.tile(slices, (3, 1)), axis=1)
    changes = {case.driver: case.price.number * factors(price, -swing, swing)}
    if case.rental:
        exit_cap = case.figure("rental.exit_cap").number
        step = min(case.figure("risk.cap_swing").number / exit_cap, 0.9)
        changes["rental.exit_cap"] = exit_cap * factors(cap, -step, step)
    total, low, high = (case.figure(f"cost.{name}").number for name in ("total", "low", "high"))
    changes["cost.total"] = total * factors(cost, low / total - 1, high / total - 1)
    return case.estimate(changes)


def record_simulation(case: Case) -> Histogram:
    drawn = draw_deals(case)
    residuals = drawn.land_values()
    settings = [
        case.figure(f"risk.{name}")
        for name in (
            "draws",
            "seed",
            "price_swing",
        )
    ]
    if case.rental:
        settings.append(case.figure("risk.cap_swing"))
    inputs = [case.figure("cost.low"), case.figure("cost.high"), *settings]
    for percentile, value in zip(PERCENTILES, np.percentile(residuals, PERCENTILES), strict=True):
        label = f"Residual land value, P{percentile}"
        formula = f"the {percentile}th percentile of the draws"
        case.record(f"residual_p{percentile}", label, "USD", formula, round(float(value)), inputs)
    land, priced, at = case.land
    formula = f"the share of draws that earn the target return {at}"
    case.record(
        "chance_pencils",
        f"Chance that it pencils {at}",
        "fraction",
        formula,
        float(np.mean(residuals >= land)),
        [*inputs, *priced],
    )
    if priced:
        for percentile, rate in zip(
            PERCENTILES,
            _irr_percentiles(equity_flows(drawn.deals, float(case.figure("funding.land").number))),
            strict=True,
        ):
            formula = f"the {percentile}th percentile of the draws"
            case.record(
                f"irr_p{percentile}", f"Equity IRR, P{percentile}", "fraction", formula, rate, [*inputs, *priced]
            )
    # The outer bins take the tails.
    low, high = np.percentile(residuals, (0.5, 99.5))
    counts, edges = np.histogram(residuals.clip(low, high), _BINS)
    return Histogram(edges=tuple(edges.round().tolist()), counts=tuple(counts.tolist()))


def _irr_percentiles(flows: Floats) -> list[Result]:
    """A draw with no single IRR is ranked below all others where it loses money, and above them where it does not."""
    rates, _ = batch_irr(flows)
    ranked = np.sort(np.where(np.isnan(rates), np.copysign(np.inf, flows.sum(axis=1)), (1 + rates) ** 12 - 1))
    picked = [float(ranked[(len(ranked) - 1) * percentile // 100]) for percentile in PERCENTILES]
    return [
        round(rate, 6) if np.isfinite(rate) else Unknown("The draws at this rank have no single IRR.")
        for rate in picked
    ]
