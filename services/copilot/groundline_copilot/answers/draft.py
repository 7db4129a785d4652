"""An answer while it is being made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from groundline_contracts.copilot import Finding
from groundline_copilot.answers.writing import Passage, as_quotation
from groundline_copilot.memory import Memory

LAND_EXAMPLES = ("What can I build here?", "What is the land worth?", "Does it pencil?")
MARKET_EXAMPLES = ("How many restaurants are there?", "Which ZIP has the most businesses?", "Who are my competitors?")
OPENING_EXAMPLES = ("What permits do I need to open a restaurant?",)
_MOST_QUOTED = 8
_MOST_SUGGESTED = 3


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
    suggestions: list[str] = field(default_factory=list)

    def decline(self, advice: Sequence[str], suggestions: Sequence[str]) -> None:
        """Give no figure. Say what was not read and why, and offer the nearest questions that can be answered."""
        if self.unread:
            quoted = ", ".join(map(as_quotation, self.unread[:_MOST_QUOTED]))
            self.passage.say(f"I did not understand or cannot apply {quoted}.")
            self.passage.say("That could change the answer, so I give no figure.")
        for sentence in advice:
            self.passage.say(sentence)
        if not self.passage.text:
            self.passage.say("I cannot answer that.")
        self.suggestions = list(dict.fromkeys(suggestions))[:_MOST_SUGGESTED]
        self.passage.paragraph()
        self.passage.say("You could ask: " + " ".join(f"“{question}”" for question in self.suggestions))

    def note_respellings(self, respellings: Mapping[str, str]) -> None:
        self.reading += [f"“{written}” as “{meant}”" for written, meant in respellings.items()]
