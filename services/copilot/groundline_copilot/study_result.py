"""A study as an answer reads it: for its headline use, or for the use that a question names."""

from dataclasses import dataclass

import msgspec

from groundline_contracts.evidence import Value
from groundline_contracts.finance import FinanceAnalysis
from groundline_contracts.site import SiteAnalysis, UseAnalysis, UseStatus
from groundline_copilot.grounding.study import Study, read_study


@dataclass(frozen=True)
class StudyResult:
    """A study, or as much of one as the running services made."""

    site: SiteAnalysis
    values: dict[str, Value]
    # None until the finance service has priced it.
    finance: FinanceAnalysis | None
    # None until the report service has stored it.
    sha256: str | None

    @property
    def headline_use(self) -> str | None:
        return self.finance.headline_use if self.finance else None

    def use(self, id: str | None = None) -> UseAnalysis | None:
        """The use of that id; else the headline use; else, before pricing, the permitted one with most dwellings."""
        uses = {use.id: use for use in self.site.uses}
        if id or self.finance:
            return uses.get(id or self.headline_use or "")
        fitting = [use for use in uses.values() if can_be_built(use)]
        return max(fitting, key=lambda use: self.values[f"{use.prefix}.units"].number, default=None)

    def as_checked(self) -> Study:
        """As the grounding check reads it."""
        document = {"site": self.site, "values": self.values, "finance": {"headline_use": self.headline_use}}
        return read_study(msgspec.to_builtins(document), self.sha256)


def can_be_built(use: UseAnalysis) -> bool:
    return use.buildable and use.status is UseStatus.PERMITTED
