"""The simulation's speed, and batch IRR beside pyxirr on the same flows: `python -m benchmarks.finance [DRAWS]`."""

import sys
import time
from collections.abc import Callable

import numpy as np
import pyxirr

from benchmarks.harness import machine
from groundline_contracts.assumptions import Choices
from groundline_contracts.products import Product
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.irr.batch import batch_irr
from groundline_finance.pro_forma.batch import deals_of
from groundline_finance.pro_forma.cash_flow import equity_flows, residual_land_values

SCHEME = {"floor_area": 20e3, "footprint": 7e3, "storeys": 3, "units": 20, "parking_spaces": 20, "site.lot_area": 20e3}


def best_seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(5))


def main(draws: int) -> None:
    print(machine())
    choices, random = Choices(catalogue_with(), {}), np.random.default_rng(1)
    drawn = {
        "apartment.rent": random.normal(2.9, 0.23, draws),
        "rental.exit_cap": random.normal(0.055, 0.006, draws),
        "cost.location_factor": random.lognormal(0, 0.3, draws),
    }

    def simulate(changes: dict[str, np.ndarray]) -> np.ndarray:
        batch = deals_of(Product.APARTMENT, SCHEME | changes, choices)
        residual_land_values(batch)
        return equity_flows(batch, 400e3)

    flows = simulate(drawn)
    whole = best_seconds(lambda: batch_irr(simulate(drawn)))
    singly = best_seconds(lambda: [simulate({name: x[n : n + 1] for name, x in drawn.items()}) for n in range(200)])
    print(
        f"{draws:,} pro formas with residual and IRR: {whole:.3f} s, {singly / 200 * draws / whole:.0f} times one by one"
    )
    rows = flows.tolist()
    ours = best_seconds(lambda: batch_irr(flows))
    theirs = min(
        best_seconds(lambda given=given: [pyxirr.irr(row, silent=True) for row in given]) for given in (rows, flows)
    )
    rates, counts = batch_irr(flows)
    peer = np.array([pyxirr.irr(row, silent=True) for row in rows], dtype=float)
    print(
        f"batch IRR: {draws / ours:,.0f} a second, {theirs / ours:.1f} times pyxirr {pyxirr.__version__}'s {draws / theirs:,.0f}"
    )
    print(
        f"{np.sum(counts != 1)} flows have no single root; elsewhere the two differ by {np.nanmax(abs(rates - peer)):.0e} at most"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
