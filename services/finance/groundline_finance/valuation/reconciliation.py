"""Weigh the approaches into one as-is value, and set that beside the residual land value."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from groundline_contracts.evidence import Confidence, Evidence, Unknown
from groundline_contracts.figures import as_shown, format_scalar, format_value, rough_dollars
from groundline_contracts.valuation import Approach
from groundline_finance.comps.grid import printed_weights
from groundline_finance.engines import VALUATION
from groundline_finance.valuation.property import Property
from groundline_finance.valuation.trust import Indication

APPROACHES: dict[Literal["sales_comparison", "income", "cost", "assessment"], str] = {
    "sales_comparison": "Sales comparison",
    "income": "Income",
    "cost": "Cost",
    "assessment": "Assessment (a supporting indicator)",
}
SUPPORTING_WEIGHT = 0.2

_AS_IS = ("value.as_is", "As-is value")
_ALONE = "A supporting indicator cannot stand alone, and every other approach abstains."
_FAR_APART = 1.5


def weights_of(scores: Sequence[float]) -> list[float]:
    """In proportion to trust, the last approach's held to `SUPPORTING_WEIGHT`. They sum to one, or are all zero."""
    *main, support = scores
    if not any(main):
        return [0.0] * len(scores)
    supporting = min(support / sum(scores), SUPPORTING_WEIGHT)
    shares = [*(score / sum(main) * (1 - supporting) for score in main), supporting]
    return list(map(float, printed_weights(np.array(shares))))


def reconcile(subject: Property, indications: Sequence[Indication | Unknown]) -> tuple[Approach, ...]:
    """`indications` are in the order of `APPROACHES`."""
    weights = weights_of([0.0 if isinstance(each, Unknown) else each.trust.score for each in indications])
    approaches, weighed = [], []
    for (id, name), found, weight in zip(APPROACHES.items(), indications, weights, strict=True):
        if isinstance(found, Unknown):
            approaches.append(Approach(id=id, name=name, weight=0.0, reason=found.reason, hints=found.hints))
            continue
        approaches.append(
            Approach(id=id, name=name, weight=weight, trust=found.trust, reason=None if any(weights) else _ALONE)
        )
        if weight:
            others = [each.value for each in indications if not isinstance(each, Unknown)]
            formula = (
                f"its trust ÷ the sum of all approaches' trust; the assessment's is at most {SUPPORTING_WEIGHT:.0%}"
            )
            label = f"Weight of {name[0].lower()}{name[1:]}"
            weighed.append(
                (found.value, subject.evidence.derive(f"value.{id}_weight", label, "fraction", formula, others, weight))
            )
    if not weighed:
        subject.unknown(*_AS_IS, Unknown(f"No approach gives a value. {approaches[0].reason}", approaches[0].hints))
        return tuple(approaches)
    amounts = [value.number for value, _ in weighed]
    apart = max(amounts) > _FAR_APART * min(amounts)
    if apart:
        low, high = (rough_dollars(amount) for amount in (min(amounts), max(amounts)))
        subject.flag("approaches_disagree", f"The approaches to the as-is value disagree widely, from {low} to {high}.")
    subject.evidence.derive(
        *_AS_IS,
        "USD",
        "the sum of each approach's value × its weight",
        [each for pair in weighed for each in pair],
        float(round(sum(value.number * weight.number for value, weight in weighed))),
        at_most=Confidence.PROVISIONAL if apart else Confidence.ESTIMATED,
    )
    return tuple(approaches)


def compare_with_residual(evidence: Evidence) -> str | None:
    """Records `value.surplus`, and says what it means. None where either figure is unknown."""
    residual, as_is = evidence["land.residual_value"], evidence["value.as_is"]
    if residual.value is None or as_is.value is None:
        return None
    surplus = evidence.of(VALUATION).derive(
        "value.surplus",
        "Residual land value over the as-is value",
        "USD",
        "residual land value − as-is value",
        [residual, as_is],
        lambda residual, as_is: residual - as_is,
    )
    worth = f"as-is value of {format_value(as_is)}"
    gap = format_scalar(as_shown(surplus, abs(surplus.number)), "USD")
    if residual.number < 0:
        return f"The scheme cannot pay for land at all, so it adds nothing to the {worth}."
    bought = "property" if "land.kept_value" in evidence else "land"
    most = f"The scheme can pay up to {format_value(residual)} for the {bought}"
    if surplus.number >= 0:
        return f"{most}, {gap} more than the {worth}: a builder could pay that value and still meet the target return."
    return (
        f"{most}, {gap} less than the {worth}: the property is worth more as it stands than as a site for this scheme."
    )
