"""An answer while it is being made."""

from dataclasses import dataclass, field

from groundline_contracts.copilot import Finding
from groundline_copilot.answers.writing import Passage, as_quotation
from groundline_copilot.memory import Memory

LAND_HELP = (
    "About a parcel, I can say what can be built, why that is the limit, what the zoning rules are, what it costs, "
    "what the land is worth, what it returns, and what happens if a figure such as the land price, the rent or the "
    "interest rate changes."
)
MARKET_HELP = (
    "About a dataset of businesses, I can count locations by category, city, ZIP, website, minimum rating and minimum "
    "number of reviews, and give their average rating, median reviews, website share and spread by ZIP."
)


@dataclass
class Draft:
    memory: Memory
    passage: Passage = field(default_factory=Passage)
    by_model: bool = False
    fallback: str | None = None
    refused: list[Finding] = field(default_factory=list)
    reading: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def own_up(self) -> None:
        """Say which parts of the question the answer leaves out."""
        if self.unread:
            quoted = ", ".join(map(as_quotation, self.unread[:8]))
            self.passage.say(f"I did not understand or cannot apply {quoted}, so this answer ignores that.")
            self.passage.paragraph()
