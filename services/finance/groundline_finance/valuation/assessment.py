"""The assessment, divided by the ratio of assessments to prices nearby. It only supports the other approaches."""

from typing import NamedTuple

from groundline_contracts.evidence import Confidence, Unknown, Value
from groundline_contracts.hints import to_load, to_set
from groundline_finance.comps.local_ratios import LocalRatio, local_ratio
from groundline_finance.estimates.cost_files import LocalAssumption
from groundline_finance.valuation.property import Property
from groundline_finance.valuation.trust import Indication

# What is taken of a ratio that the user states: one observation, as scattered as a fair assessment roll.
_STATED_SPREAD = 0.25
_LATER_ROLL = 1.5


class Ratio(NamedTuple):
    value: Value
    shown: LocalRatio


def assessment_ratio(subject: Property) -> Ratio | Unknown:
    if not (subject.measure("assessed_total") or subject.measure("assessed_land")):
        return Unknown("No assessed value is on record.", (to_set("existing.assessed_total"),))
    if given := subject.given("valuation.assessment_ratio"):
        return Ratio(given, LocalRatio(given.number, 1, 0, _STATED_SPREAD))
    caution = "An assessed value is not a market value."
    mend = (to_set("valuation.assessment_ratio"),)
    if subject.book is None:
        return Unknown(f"No sales are loaded to show how assessments compare with prices. {caution}", mend)
    sought, limits, inputs = subject.search()
    local = local_ratio(subject.book, sought, limits, subject.book.assessed, current=True)
    if isinstance(local, Unknown):
        return Unknown(
            f"The local sales ratio is not known, since {local.reason} have an assessed value. {caution}", mend
        )
    if _is_of_a_later_roll(subject, local):
        why = "The sales' assessments seem to be of a later roll than this lot's, so their ratio to prices is not used."
        subject.flag(
            "other_roll", f"{why} Locating the sales on the jurisdiction gives them its own.", to_load("sales")
        )
        return Unknown(why, mend)
    formula = f"the median of assessed value ÷ price at the valuation date, over the {local.sales} nearest sales"
    id, label = "valuation.assessment_ratio", "Assessed over market value"
    value = subject.evidence.derive(id, label, "fraction", formula, inputs, local.median, at_most=Confidence.ESTIMATED)
    return Ratio(value, local)


def _is_of_a_later_roll(subject: Property, local: LocalRatio) -> bool:
    """A bundle's ratio is of its own roll. Later sales would show a lower one for that roll, and never one far higher."""
    stated = subject.choices.catalogue["land.assessment_ratio"]
    if not isinstance(stated, LocalAssumption) or "existing.assessed_total" in subject.choices.given:
        return False
    return local.median > _LATER_ROLL * float(stated.default or 1)


def assessment(subject: Property, ratio: Ratio | Unknown) -> Indication | Unknown:
    assessed = subject.measure("assessed_total")
    if isinstance(ratio, Unknown):
        return ratio
    if assessed is None:
        return Unknown("Only the land's assessed value is on record.", (to_set("existing.assessed_total"),))
    return at_market(subject, "value.assessment", "Assessment, at the local sales ratio", assessed, ratio)


def at_market(subject: Property, id: str, label: str, assessed: Value, ratio: Ratio) -> Indication:
    inputs, shown = [assessed, ratio.value], ratio.shown
    amount = float(round(assessed.number / ratio.value.number))
    formula = "assessed value ÷ the ratio of assessed to market value"
    value = subject.evidence.derive(id, label, "USD", formula, inputs, amount, at_most=Confidence.ESTIMATED)
    return Indication(value, shown.sales, shown.median_age_months, shown.spread, inputs)
