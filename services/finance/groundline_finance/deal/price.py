"""What a lot would cost: the user's price, else its as-is value, else its assessment adjusted by a stated ratio."""

from typing import Any, NamedTuple

import numpy as np

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Evidence, Unknown, Value
from groundline_contracts.figures import format_value
from groundline_contracts.hints import to_load, to_set
from groundline_finance.irr.roots import Floats

_UNKNOWN = Unknown(
    "No price was given, and neither an as-is value nor an assessment is known.",
    (to_set("land.price"), to_load("sales")),
)


class Prices(NamedTuple):
    """An entry a lot. NaN and None are not known."""

    price: Floats
    # "given", "as_is" or "assessment".
    basis: Any
    # What the property is worth as it stands, whatever is asked for it.
    standing: Floats


def prices_of(as_is: Floats, assessed: Floats, local_ratio: Floats, choices: Choices) -> Prices:
    """`local_ratio` is that of assessments to prices, where the user or the sales give one."""
    ratio = np.where(np.isnan(local_ratio), float(choices.peek("land.assessment_ratio") or 1), local_ratio)
    # Assessors write 0 for what they do not value.
    adjusted = np.where(assessed > 0, np.round(assessed / ratio), np.nan)
    standing = np.where(np.isnan(as_is), adjusted, as_is)
    basis = np.full(len(standing), None)
    if "land.price" in choices.given:
        basis[:] = "given"
        return Prices(np.full(len(standing), float(choices.given["land.price"])), basis, standing)
    basis[np.isfinite(adjusted)] = "assessment"
    basis[np.isfinite(as_is)] = "as_is"
    return Prices(standing, basis, standing)


def valued(evidence: Evidence) -> tuple[Value | None, Value | None, Value | None]:
    """What `prices_of` takes, from a lot whose as-is value has been sought."""
    found = evidence.values.get
    assessed = found("existing.assessed_total") or found("site.assessed_total")
    return found("value.as_is"), assessed, found("valuation.assessment_ratio")


def number_of(value: Value | None) -> float:
    return np.nan if value is None or value.value is None or isinstance(value.value, str) else value.number


def record_price(evidence: Evidence, choices: Choices) -> None:
    """Records `land.price`, `deal.price_basis` and `deal.standing_value`."""
    as_is, assessed, ratio = values = valued(evidence)
    as_is_dollars, assessed_dollars, local_ratio = np.array([[number_of(value)] for value in values])
    found = prices_of(as_is_dollars, assessed_dollars, local_ratio, choices)
    head = ("deal.standing_value", "Value of the property as it stands", "USD")
    worth = float(found.standing[0])
    if as_is and as_is.value is not None:
        standing = evidence.derive(*head, "the as-is value", [as_is], worth)
    elif assessed and np.isfinite(worth):
        ratio = ratio or choices.read("land.assessment_ratio", evidence)
        year = choices.peek("land.assessment_year") if assessed.id.startswith("site.") else None
        inputs = [assessed, ratio, *([choices.read("land.assessment_year", evidence)] if year else [])]
        dated = f"the {year} assessment" if year else "the assessment"
        formula = f"{dated} of {format_value(assessed)} ÷ a ratio of {ratio.number:g}"
        standing = evidence.derive(*head, formula, inputs, worth)
    else:
        unvalued = Unknown("Neither an as-is value nor an assessment is known.", (to_set("existing.assessed_total"),))
        standing = evidence.derive(*head, "not worked out", [evidence["site.lot_area"]], unvalued)
    if "land.price" in choices.given:
        price = choices.read("land.price", evidence)
    elif standing.value is None:
        listed = choices.catalogue["land.price"]
        price = evidence.assumption(
            listed.name, listed.label, _UNKNOWN, "USD", listed.confidence, chosen_by="default", basis=listed.basis
        )
    else:
        formula = f"{standing.formula}, as no price was given"
        price = evidence.derive("land.price", "Land price", "USD", formula, [standing], standing.number)
    formula = "the user's price, else the as-is value, else the adjusted assessment"
    evidence.derive("deal.price_basis", "What the price is taken from", "", formula, [price], str(found.basis[0]))
