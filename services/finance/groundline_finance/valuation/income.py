"""The income approach: a year's net income, capitalised."""

from groundline_contracts.evidence import Confidence, Unknown, Value
from groundline_contracts.hints import to_set
from groundline_finance.comps.local_ratios import LocalRatio, local_ratio
from groundline_finance.valuation.property import Property
from groundline_finance.valuation.trust import Indication

# An assumed capitalisation rate is taken to be good to about one point if the user's, and two if the default.
_ASSUMED_RATE_ERROR = {"user": 0.01, "default": 0.02}


def income_approach(subject: Property) -> Indication | Unknown:
    rent = subject.given("existing.rent")
    if rent is None:
        return Unknown("No rent is known for the property as it stands.", (to_set("existing.rent"),))
    noi = subject.evidence.derive(
        "existing.noi",
        "Net operating income, as it stands",
        "USD/year",
        "rent × 12 × (1 − vacancy) × (1 − operating costs)",
        [rent, subject.read("existing.vacancy"), subject.read("existing.expense_share")],
        lambda rent, vacancy, expenses: round(rent * 12 * (1 - vacancy) * (1 - expenses), 2),
    )
    if noi.number <= 0:
        return Unknown("The property has no net income to capitalise.")
    cap_rate, shown = _cap_rate(subject)
    value = subject.evidence.derive(
        "value.income",
        "Value by income",
        "USD",
        "net operating income ÷ capitalisation rate",
        [noi, cap_rate],
        lambda noi, cap_rate: float(round(noi / cap_rate)),
        at_most=Confidence.ESTIMATED,
    )
    return Indication(value, shown.sales, shown.median_age_months, shown.spread, [rent, cap_rate])


def _cap_rate(subject: Property) -> tuple[Value, LocalRatio]:
    """The user's, else that of the nearby sales that state their income, else the default."""
    if subject.book and not subject.given("existing.cap_rate"):
        sought, limits, inputs = subject.search()
        local = local_ratio(subject.book, sought, limits, subject.book.noi, current=False)
        if not isinstance(local, Unknown):
            formula = f"the median of net operating income ÷ price, over the {local.sales} nearest sales"
            label = "Capitalisation rate, as it stands"
            return subject.evidence.derive("existing.cap_rate", label, "fraction", formula, inputs, local.median), local
    assumed = subject.read("existing.cap_rate")
    return assumed, LocalRatio(assumed.number, 1, 0, _ASSUMED_RATE_ERROR[str(assumed.chosen_by)] / assumed.number)
