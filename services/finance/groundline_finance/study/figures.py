"""Looking up the figures of one use."""

from dataclasses import dataclass

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.site import UseAnalysis


@dataclass
class UseFigures:
    evidence: Evidence
    use: UseAnalysis
    choices: Choices

    def figure(self, name: str) -> Value:
        """This use's own figure, else the site's, else an assumption."""
        values = self.evidence.values
        return values.get(f"{self.use.prefix}.{name}") or values.get(name) or self.choices.read(name, self.evidence)
