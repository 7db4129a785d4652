"""Price candidate schemes, a row each, and put them in order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from groundline_contracts.products import Product
from groundline_contracts.schemes import CANDIDATE_FIGURES, FLAT_KINDS, Option
from groundline_contracts.screen import SCHEME_FIGURES
from groundline_contracts.stopping import checkpoint
from groundline_finance.comps.sales import Places
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_finance.estimates.recipe import RISES, Recipe, Rise
from groundline_finance.estimates.revenue import bases_of
from groundline_finance.irr.roots import Floats
from groundline_finance.local.market import LOCAL_FIGURES
from groundline_finance.pro_forma.batch import estimate, present, rise_by_storeys
from groundline_finance.pro_forma.cash_flow import residual_land_values

# Arrays by name, with an entry a scheme: its `product`, `SCHEME_FIGURES`, `deal.standing_value` and any local figures.
# One that was laid out also has `CANDIDATE_WORDS` and `CANDIDATE_FIGURES`.
Columns = Mapping[str, Any]

FIGURES = (*SCHEME_FIGURES, *CANDIDATE_FIGURES, *LOCAL_FIGURES, "deal.standing_value")


class Priced(NamedTuple):
    # The most that each can pay for the land. NaN where it keeps a building whose value is not known.
    land_value: Floats
    # The part of that which the new work earns. NaN where nothing is built.
    added_value: Floats
    # The least sure source of its rents or prices: "given", "local" or "placeholder".
    revenue_basis: Any
    recipes: list[Recipe | None]

    def best_first(self, lots: Places) -> Places:
        """By lot, then by land value. The first of equals leads, and a scheme that builds nothing comes last."""
        return np.lexsort((-self.added_value, -self.land_value, np.isnan(self.added_value), lots))


def price_schemes(schemes: Columns, choices: DealChoices) -> Priced:
    count = len(schemes["product"])
    priced = Priced(np.full(count, np.nan), np.full(count, np.nan), np.full(count, None), [None] * count)
    for product, option, rise, rows in _alike(schemes, choices):
        checkpoint()
        figures = {name: schemes[name][rows] for name in FIGURES if name in schemes}
        if "units_removed" in figures:
            # Where the standing dwellings are not on record, no fee is waived for them.
            figures["units_removed"] = np.nan_to_num(figures["units_removed"])
        if option is Option.KEEP:
            priced.land_value[rows] = figures["deal.standing_value"] / (1 + choices.number("land.closing_share"))
            continue
        recipe = Recipe.of(product, option, rise, present(figures), choices)
        lines, deals = estimate(recipe, figures, choices)
        priced.added_value[rows] = added = residual_land_values(deals)
        priced.land_value[rows] = added + lines.get("land.kept_value", 0.0)
        for basis in ("given", "local", "placeholder"):
            for quantity in (name for name, source in bases_of(recipe).items() if source == basis):
                priced.revenue_basis[rows[lines[quantity] > 0]] = basis
        for row in rows.tolist():
            priced.recipes[row] = recipe
    return priced


def rise_of(construction: str | None, storeys: float, choices: DealChoices) -> Rise:
    """A layout's type of construction sets its cost, unless the user says where tall begins."""
    if construction is None or "cost.tall_from" in choices.chosen:
        return rise_by_storeys(storeys, choices)
    return RISES.get(construction, "low_rise")


def _alike(schemes: Columns, choices: DealChoices) -> Iterator[tuple[Product, Option, Rise, Places]]:
    """The rows that can share a recipe. A quantity that some of them lack only adds zero to their sums."""
    count = len(schemes["product"])
    flats = sum(schemes.get(f"dwellings.{kind}", 0) for kind in FLAT_KINDS) + np.zeros(count)
    forms = [flats > 0, *(schemes[name] > 0 for name in ("net_area", *LOCAL_FIGURES) if name in schemes)]
    form = np.column_stack(forms) @ 2 ** np.arange(len(forms))
    options = schemes.get("option", [Option.REBUILD] * count)
    constructions = schemes.get("construction", [None] * count)
    same = defaultdict[tuple[Any, ...], list[int]](list)
    described = zip(schemes["product"], options, constructions, schemes["storeys"].tolist(), form.tolist(), strict=True)
    for row, description in enumerate(described):
        same[description].append(row)
    groups: dict[tuple[str, str, Rise, int], list[int]] = defaultdict(list)
    for (product, option, construction, storeys, own_form), rows in same.items():
        groups[product, option, rise_of(construction, storeys, choices), own_form] += rows
    for (product, option, rise, _), rows in groups.items():
        yield Product(product), Option(option), rise, np.sort(rows)
