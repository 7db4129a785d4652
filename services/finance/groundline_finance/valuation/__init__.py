"""The as-is value: what the property would sell for as it stands. Nothing here reads the pro forma."""

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Evidence, Unknown
from groundline_contracts.site import Flag
from groundline_contracts.valuation import Valuation
from groundline_finance.comps.book import SalesBook
from groundline_finance.valuation.assessment import assessment, assessment_ratio
from groundline_finance.valuation.cost import cost_approach
from groundline_finance.valuation.income import income_approach
from groundline_finance.valuation.property import Property
from groundline_finance.valuation.reconciliation import reconcile
from groundline_finance.valuation.sales_comparison import sales_comparison


def value_as_is(
    evidence: Evidence, choices: Choices, point: tuple[float, float], book: SalesBook | None
) -> tuple[Valuation, tuple[Flag, ...]]:
    """Records `value.as_is`, and each approach's figure as `value.ID`. `point` is a longitude and latitude."""
    return appraise(Property(evidence, choices, point, book))


def appraise(subject: Property) -> tuple[Valuation, tuple[Flag, ...]]:
    compared, ratio = sales_comparison(subject), assessment_ratio(subject)
    indications = (compared, income_approach(subject), cost_approach(subject, ratio), assessment(subject, ratio))
    grids = tuple(each.grid for each in indications if not isinstance(each, Unknown) and each.grid)
    return Valuation(approaches=reconcile(subject, indications), grids=grids), tuple(subject.flags)
