"""The rent of each type of dwelling: the user's, else the place's with a premium, else a placeholder by area."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import numpy as np

from groundline_contracts.assumptions.income import OTHER_TYPES, UNIT_TYPES
from groundline_contracts.products import Product
from groundline_contracts.rents import BEDROOMS
from groundline_contracts.schemes import FLAT_KINDS, Option
from groundline_finance.estimates.lines import Line, sum_of_products
from groundline_finance.estimates.recipe import Recipe

# Where a rent or a sale price comes from, the surest first.
Basis = Literal["given", "local", "placeholder"]

# A local figure's prefix, and the premium that goes with it. The user's own comparables come before a table of areas.
_LOCAL_RENTS = {"rent.comparable": "rent.comparables_premium", "rent.local": "rent.new_premium"}


class Row(NamedTuple):
    kind: str
    label: str
    # The name of the figure that counts its dwellings.
    dwellings: str
    rent: Line
    basis: Basis
    # The rent a sq ft that its rent comes from, if any does.
    rate: str | None = None


def rows_of(recipe: Recipe) -> list[Row]:
    if kinds := [kind for kind in FLAT_KINDS if f"dwellings.{kind}" in recipe.has]:
        return [_row(recipe, kind, f"dwellings.{kind}", kind) for kind in kinds]
    if recipe.option is Option.ACCESSORY:
        return [_row(recipe, "accessory", "units", "one_bed")]
    if recipe.product is Product.APARTMENT and not recipe.laid_out:
        return [_row(recipe, kind, f"revenue.{kind}", kind) for kind in FLAT_KINDS]
    like = BEDROOMS[min(recipe.bedrooms, len(BEDROOMS) - 1)]
    return [_row(recipe, "two_bed" if recipe.product is Product.APARTMENT else recipe.product.value, "units", like)]


def _row(recipe: Recipe, kind: str, dwellings: str, bedrooms: str) -> Row:
    label, own = (UNIT_TYPES | OTHER_TYPES)[kind], f"mix.{kind}.rent"
    head = (f"revenue.{kind}_rent", f"{label}, rent of each", "USD/month")
    if kind in recipe.dollar_rents or (kind in OTHER_TYPES and own in recipe.chosen):
        return Row(kind, label, dwellings, sum_of_products(*head, "the rent that was set", [own]), "given")
    rate = f"{Product.APARTMENT if kind == 'accessory' else recipe.product}.rent"
    local = next((prefix for prefix in _LOCAL_RENTS if f"{prefix}.{bedrooms}" in recipe.has), None)
    if local and rate not in recipe.chosen:
        inputs = [f"{local}.{bedrooms}", _LOCAL_RENTS[local]]
        formula = "the local rent × (1 + the premium)"
        compute: Callable[..., Any] = _with_premium
        if kind in (*FLAT_KINDS, "accessory"):
            inputs += [f"revenue.{kind}_size", "rent.typical_area", f"mix.{bedrooms}.size"]
            formula += " × its share of the typical area, up to 1"
            compute = _for_its_size
        if own in recipe.chosen:
            inputs.append(own)
            formula += " × this type's ratio"
        return Row(kind, label, dwellings, Line(*head, formula, tuple(inputs), compute), "local")
    factors, formula = [f"revenue.{kind}_size", rate], "net area × rent a sq ft"
    if kind in UNIT_TYPES:
        factors.append(own)
        formula += " × this type's ratio"
    basis: Basis = "given" if rate in recipe.chosen else "placeholder"
    return Row(kind, label, dwellings, sum_of_products(*head, formula, factors), basis, rate)


def _with_premium(rent: Any, premium: Any, ratio: Any = 1) -> Any:
    return rent * (1 + premium) * ratio


def _for_its_size(rent: Any, premium: Any, size: Any, two_bed_area: Any, relative_size: Any, ratio: Any = 1) -> Any:
    """Were a cramped flat let at the full rent, the scheme with the smallest flats would always win."""
    return _with_premium(rent, premium, ratio) * np.minimum(size / (two_bed_area * relative_size), 1)


def rent_roll_lines(recipe: Recipe) -> Iterator[Line]:
    rows = rows_of(recipe)
    if len(rows) > 1:
        terms = [(row.dwellings, f"mix.{row.kind}.size") for row in rows]
        label, formula = "Dwellings, weighted by size", "each type's dwellings × its relative size"
        yield sum_of_products("revenue.weighted_units", label, "ratio", formula, *terms)
    for row in rows:
        yield _size(row, alone=len(rows) == 1)
        yield row.rent
        yield Line(
            f"revenue.{row.kind}_income",
            f"{row.label}, rent for a year",
            "USD/year",
            "dwellings × rent × 12",
            (row.dwellings, row.rent.name),
            lambda dwellings, rent: dwellings * rent * 12,
        )
    yield Line(
        "revenue.average_rent",
        "Average market rent",
        "USD/month",
        "the rent roll ÷ dwellings ÷ 12",
        ("units", *(f"revenue.{row.kind}_income" for row in rows)),
        lambda units, first, *rest: sum(rest, first) / units / 12,
    )


def _size(row: Row, alone: bool) -> Line:
    head = (f"revenue.{row.kind}_size", f"{row.label}, net area of each", "sq ft")
    if alone:
        return Line(*head, "net area ÷ dwellings", ("revenue.net_area", row.dwellings), np.divide)
    inputs = ("revenue.net_area", f"mix.{row.kind}.size", "revenue.weighted_units")
    return Line(*head, "the net area, shared by relative size", inputs, lambda area, size, whole: area * size / whole)
