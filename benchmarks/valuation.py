"""The comps engine beside LightGBM alone, on the same split of the same sales: `python -m benchmarks.valuation`."""

import argparse
import time
from pathlib import Path

import lightgbm
import numpy as np

from benchmarks.harness import DATA, machine
from groundline_contracts.datasets import Dataset
from groundline_finance.comps.backtest import value_held_out
from groundline_finance.comps.book import SalesBook
from groundline_finance.comps.grid import Subject, comps_grid
from groundline_finance.comps.ratio_study import cod
from groundline_finance.comps.sales import Sales
from groundline_finance.comps.selection import Limits
from groundline_ingest.sales.dataset import read_sales


def peer(known: Sales, held: Sales) -> np.ndarray:
    """800 trees on log price, given the same columns."""
    settings = {"learning_rate": 0.03, "num_threads": 1, "verbose": -1}
    model = lightgbm.train(settings, lightgbm.Dataset(known.table, np.log(known.prices)), 800)
    return np.exp(model.predict(held.table, num_threads=1))


def compare(book: SalesBook, share: float) -> None:
    sales = book.sales.where(slice(int(len(book.sales) * share)))
    split = len(sales) * 9 // 10
    known, held = sales.where(slice(split)), sales.where(slice(split, None))
    found = {}
    for name, value in (("Groundline", lambda *both: value_held_out(*both).values), ("LightGBM", peer)):
        start = time.process_time()
        ratios = value(known, held) / held.prices
        seconds, ratios = time.process_time() - start, ratios[np.isfinite(ratios)]
        found[name] = np.array([np.median(np.abs(ratios - 1)), seconds])
        print(
            f"  {name:11} {len(ratios):,} sales, median error {found[name][0]:.2%}, COD {cod(ratios):.1f}, {seconds:.1f} s"
        )
    error, seconds = found["Groundline"] / found["LightGBM"]
    print(f"  Ours over LightGBM's: error {error:.2f}, CPU {seconds:.2f} (ours includes intervals)")


def time_grids(book: SalesBook, count: int = 50) -> None:
    if book.sales.origin is None:
        return
    kind, times = max(book.counts, key=book.counts.get), []
    for n in range(count + 1):
        start = time.process_time()
        subject = Subject(kind, book.last_day, book.sales.origin, {"building_area": 1500 + n, "lot_area": 7000})
        comps_grid(book, subject, Limits())
        times.append(time.process_time() - start)
    print(f"  One grid: {times[0]:.1f} s the first time, then {np.median(times[1:]) * 1000:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted((DATA / "sales").glob("*.csv*")))
    parser.add_argument("--share", type=float, default=1, help="use only the oldest sales; tune with 0.9 or less")
    arguments = parser.parse_args()
    print(machine())
    for path in arguments.files:
        print(path.name)
        book = SalesBook(Dataset(kind="sales", sha256="", source=path.name), read_sales(path, {}).sales)
        compare(book, arguments.share)
        time_grids(book)


if __name__ == "__main__":
    main()
