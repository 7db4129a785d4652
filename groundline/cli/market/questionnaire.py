"""Ask, in the terminal, only the questions that can still change what is required."""

import sys
from collections.abc import Mapping

from groundline.terminal import printable
from groundline_analytics.requirements.assessment import assess
from groundline_analytics.requirements.bundle import Bundle
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.requirements import Question, Requirements


def takes(question: Question) -> str:
    fixed = {"yes_no": "yes, no", "number": "a number", "category": "such as restaurant or salon, or other"}
    return fixed.get(question.type) or ", ".join(question.choices)


def _tell(text: str, end: str = "\n") -> None:
    """Standard output is kept for the result."""
    print(printable(text), end=end, file=sys.stderr, flush=True)


def interview(bundle: Bundle, given: Mapping[str, Scalar]) -> Requirements:
    found = assess(bundle, given)
    if found.questions:
        _tell("Press Enter if you do not know, or type q to see the list so far.")
    while found.questions:
        question = found.questions[0]
        _tell(" ".join(filter(None, (question.text, question.help, f"[{takes(question)}]"))), " ")
        if not (line := sys.stdin.readline()) or line.strip().lower() in ("q", "quit"):
            _tell("")
            break
        try:
            found = assess(bundle, found.answers | {question.id: line})
        except InputError as error:
            _tell(f"  {error}")
    return found
