"""Whether a scheme can pay the lot's price, and the sentence that says so."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from groundline_contracts.evidence import Evidence
from groundline_contracts.figures import as_shown, format_scalar, format_value
from groundline_contracts.finance import is_close_call
from groundline_finance.irr.roots import Floats

PENCILS, DOES_NOT_PENCIL, UNKNOWN = "pencils", "does_not_pencil", "unknown"


def verdicts_of(land_value: Floats, price: Floats) -> tuple[Floats, Any]:
    """Each lot's surplus and verdict."""
    surplus = (land_value - price).round(2) + 0.0
    verdicts = np.full(len(surplus), UNKNOWN, dtype=object)
    verdicts[surplus >= 0] = PENCILS
    verdicts[surplus < 0] = DOES_NOT_PENCIL
    return surplus, verdicts


def record_verdict(evidence: Evidence) -> None:
    """Records `deal.surplus` and `deal.verdict`."""
    sides = [evidence["land.residual_value"], evidence["land.price"]]
    land_value, price = np.array([[side.value] for side in sides], dtype=np.float64)
    (surplus,), (verdict,) = verdicts_of(land_value, price)
    label, formula = "Surplus over the price", "residual land value − land price"
    known = evidence.derive("deal.surplus", label, "USD", formula, sides, float(surplus))
    formula = "it pencils where the surplus is zero or more"
    if known.value is not None:
        evidence.derive("deal.verdict", "Verdict", "", formula, [known], verdict)
        return
    # An unknown input would leave the verdict with no value, and "unknown" is one of its three.
    inputs = [side for side in sides if side.value is not None] or [evidence["site.lot_area"]]
    why = {"at_most": known.confidence, "note": known.reason, "hints": known.hints}
    evidence.derive("deal.verdict", "Verdict", "", formula, inputs, verdict, **why)  # type: ignore[arg-type]


def verdict_sentence(evidence: Evidence, price_words: str, rests_on: Sequence[str]) -> str:
    """`rests_on` names what is weak in the revenue, such as "placeholder rents"."""
    residual, price, verdict = evidence["land.residual_value"], evidence["land.price"], evidence["deal.verdict"].value
    caveat = f"on {' and '.join(rests_on)}, " if rests_on else ""
    target = f"the target return of {format_value(evidence['returns.target'])}"
    if residual.value is None:
        added = format_value(evidence["land.added_value"])
        unvalued = "The verdict is unknown, as the building that stays has no known value"
        return f"{unvalued}: {caveat}the new work would change it by {added} at {target}."
    if residual.number < 0:
        can_pay = f"{caveat}the scheme misses {target} even on free land"
    else:
        bought = "property" if "land.kept_value" in evidence else "land"
        can_pay = f"{caveat}up to {format_value(residual)} can be paid for the {bought} at {target}"
    if verdict == UNKNOWN:
        return f"The verdict is unknown, as no price is known: {can_pay}."
    outcome = "It pencils" if verdict == PENCILS else "It does not pencil"
    sentences = [f"{outcome} at {format_value(price)} ({price_words}): {can_pay}."]
    if "land.kept_value" in evidence and residual.number >= 0:
        sentences.append(_kept_and_added(evidence))
    if is_close_call(evidence["deal.surplus"].number, price.number):
        sentences.append("It is a close call, which a slightly different price would reverse.")
    return " ".join(sentences)


def _kept_and_added(evidence: Evidence) -> str:
    """Most of what such a scheme can pay is for the building that stays, and that says nothing of the scheme."""
    kept, added = evidence["land.kept_value"], evidence["land.added_value"]
    effect = "adds" if added.number >= 0 else "takes away"
    amount = format_scalar(as_shown(added, abs(added.number)), "USD")
    return f"The building that stays counts for {format_value(kept)}, and the new work {effect} {amount}."
