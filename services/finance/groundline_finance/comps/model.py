"""The price model that supplies a grid's adjustments: a regression, refined by boosted trees where sales are many."""

from typing import Any

import numpy as np

from groundline_contracts.errors import GroundlineError
from groundline_finance.comps.additive import AdditiveModel
from groundline_finance.comps.sales import EAST, NORTH, Floats, Sales, search_tree

BOOSTED_FROM = 1500

_TREES = 400
# One thread and fixed seeds: a report must repeat byte for byte.
_BOOSTING = {
    "objective": "huber",
    "alpha": 0.15,
    "learning_rate": 0.05,
    "num_leaves": 31,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.5,
    "max_bin": 127,
    "lambda_l2": 5,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 1,
    "verbose": -1,
}
_NEIGHBOURS = (4, 12, 40)


class PriceModel:
    """`describe` adds to rows what their neighbours sold for. `predict` takes rows so described, and gives log prices."""

    def __init__(self, sales: Sales) -> None:
        self.additive = AdditiveModel(sales)
        self._log_prices = np.log(sales.prices)
        rough = self.additive.predict(sales.table)
        # Rounded, so that the last bits of a processor's arithmetic cannot change a tree.
        self._surprises = (self._log_prices - rough).round(6)
        self._placed = np.flatnonzero(np.isfinite(sales.table[:, EAST]))
        self._booster: Any = None
        self._tree = None
        if len(self._placed) >= BOOSTED_FROM:
            self._tree = search_tree(sales.table[self._placed][:, [EAST, NORTH]])
        self.described = self.describe(sales.table, own=True)
        if len(sales) >= BOOSTED_FROM:
            self._booster = _boost(self._inputs(self.described, rough), self._surprises)
        self.fitted = self.predict(self.described)

    def describe(self, rows: Floats, *, own: bool = False) -> Floats:
        """`own` says that the rows are the model's own sales, none of which may count as its own neighbour."""
        if self._tree is None:
            return rows
        placed = np.flatnonzero(np.isfinite(rows[:, EAST]))
        distances, found = self._tree.query(rows[placed][:, [EAST, NORTH]], k=_NEIGHBOURS[-1] + own)
        found = self._placed[found]
        if own:
            others = np.argsort(found == placed[:, None], axis=1, kind="stable")[:, :-1]
            distances = np.take_along_axis(distances, others, 1)
            found = np.take_along_axis(found, others, 1)
        surprises = np.clip(self._surprises[found], -0.5, 0.5)
        columns = [
            each[:, :count].mean(axis=1) for count in _NEIGHBOURS for each in (surprises, self._log_prices[found])
        ]
        columns += [np.abs(surprises).mean(axis=1), distances[:, _NEIGHBOURS[1]]]
        nearby = np.full((len(rows), len(columns)), np.nan)
        nearby[placed] = np.column_stack(columns).round(6)
        return np.hstack([rows, nearby])

    def predict(self, described: Floats) -> Floats:
        rough = self.additive.predict(described)
        if self._booster is None:
            return rough
        return np.asarray(rough + self._booster.predict(self._inputs(described, rough), num_threads=1))

    def _inputs(self, described: Floats, rough: Floats) -> Floats:
        east, north = described[:, EAST], described[:, NORTH]
        return np.column_stack([described, east + north, east - north, rough.round(6)])


def _boost(inputs: Floats, target: Floats) -> Any:
    try:
        import lightgbm
    except OSError as error:
        mend = "Install it: `apt-get install libgomp1`, or `brew install libomp`."
        raise GroundlineError("missing_library", f"LightGBM needs the OpenMP library ({error}). {mend}") from None
    trees = min(_TREES, len(target) // 20)
    return lightgbm.train(_BOOSTING, lightgbm.Dataset(inputs, target, params=_BOOSTING), trees)
