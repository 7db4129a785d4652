"""Price the plans that may be built on a lot, and rank them."""

from msgspec.structs import replace

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.plans import PlanMatch, Verdict
from groundline_contracts.products import Product
from groundline_contracts.site import SiteAnalysis, UseAnalysis, UseStatus
from groundline_finance.engines import PRO_FORMA
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_finance.study.underwriting import Underwriting


class _PlanAsUse(UseAnalysis, frozen=True, kw_only=True):
    """A plan is underwritten as a use is, under its own prefix."""

    @property
    def prefix(self) -> str:
        return f"plan.{self.id}"


def rank_plans(site: SiteAnalysis, values: dict[str, Value], choices: Choices) -> SiteAnalysis:
    """Those that pass, then those that may, each by residual land value; then the near misses, and the rest."""

    terms = DealChoices.of(choices)

    def rank(match: PlanMatch) -> tuple[int, float]:
        if match.verdict is Verdict.FALSE:
            return 2 if match.near_miss else 3, sum(check.verdict is Verdict.FALSE for check in match.checks)
        use = _PlanAsUse(id=match.id, name=match.name, product=Product(match.product), status=UseStatus.PERMITTED)
        residual = Underwriting(Evidence(PRO_FORMA, values), use, terms).residual
        return int(match.verdict is Verdict.MAYBE), -residual.number

    return replace(site, plans=tuple(sorted(site.plans, key=rank)))
