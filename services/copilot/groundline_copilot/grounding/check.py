"""The check itself."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from groundline_contracts.copilot import Figure, Finding, Verdict
from groundline_contracts.evidence import weakest
from groundline_copilot.grounding.amounts import Amount, find_amounts
from groundline_copilot.grounding.characters import plain
from groundline_copilot.grounding.claims import find_claims
from groundline_copilot.grounding.context import Context, Contexts
from groundline_copilot.grounding.matching import Matcher, Refusal
from groundline_copilot.grounding.quantities import Source
from groundline_copilot.grounding.references import References
from groundline_copilot.grounding.study_index import StudyIndex
from groundline_copilot.grounding.units import COUNTS, DWELLINGS, MONEY, RATE_BEFORE, rate_named
from groundline_copilot.grounding.uses import find_uses

MOST_FINDINGS = 100
MOST_FIGURES = 2000
_EACH_STOREY = re.compile(r"\b(?:each|every) (?:floor|stor(?:e?y)|level)\b", re.I)

_Outcome = tuple[int, int, Source | Refusal]


def check(text: str, grounds: StudyIndex) -> Verdict:
    """A text passes only if every figure in it is in the studies, as what it is said to be, and it claims nothing prohibited."""
    seen = plain(text)
    figures, findings = [], []
    for *span, outcome in sorted(_until_hopeless(_outcomes(seen.text, grounds)), key=lambda found: found[0]):
        start, end = seen.span(*span)
        if isinstance(outcome, Refusal):
            findings.append(
                Finding(text=text[start:end], start=start, end=end, code=outcome.code, reason=outcome.reason)
            )
        else:
            figures.append(figure_of(outcome, text[start:end], start))
    return Verdict(
        ok=not findings,
        ungrounded=tuple(finding.text for finding in findings if finding.code != "prohibited"),
        prohibited=tuple(finding.text for finding in findings if finding.code == "prohibited"),
        findings=tuple(findings),
        figures=tuple(figures),
        confidence=weakest(figure.confidence for figure in figures) if figures else None,
    )


def figure_of(source: Source, text: str, start: int) -> Figure:
    fields = source._asdict()
    return Figure(text=text, start=start, end=start + len(text), evidence_id=fields.pop("id"), **fields)


def _until_hopeless(outcomes: Iterator[_Outcome]) -> Iterator[_Outcome]:
    """Explaining a refusal is the slow part, and one is enough to stop the text."""
    refusals = 0
    for outcome in outcomes:
        yield outcome
        if (refusals := refusals + isinstance(outcome[2], Refusal)) == MOST_FINDINGS:
            return


def _outcomes(text: str, study_index: StudyIndex) -> Iterator[_Outcome]:
    for claim in find_claims(text):
        yield claim.start, claim.end, Refusal("prohibited", f"it claims to be {claim.kind}")
    references = References(text, study_index)
    yield from ((start, end, outcome) for start, end, outcome in references.found if outcome)
    amounts = find_amounts(references.text)
    if not amounts:
        return
    if len(amounts) > MOST_FIGURES:
        reason = f"a text may hold {MOST_FIGURES:,} figures at most: check it in parts"
        yield amounts[MOST_FIGURES].start, amounts[MOST_FIGURES].end, Refusal("no_match", reason)
        return
    contexts = Contexts(text, references.text, amounts, list(find_uses(text, study_index)))
    matcher = Matcher(study_index)
    said_up_to = 0
    for earlier, amount in pairwise([None, *amounts]):
        assert amount
        outcomes = [
            matcher.match(reading, context, _rates_before(text, amount, context, said_up_to))
            for reading in _with_unit_understood(amount, earlier, text)
            for context in contexts.of(amount)
        ]
        yield amount.start, amount.end, next((found for found in outcomes if isinstance(found, Source)), outcomes[0])
        said_up_to = said_up_to if amount.end_of_range == "low" else amount.end


def _with_unit_understood(amount: Amount, earlier: Amount | None, text: str) -> list[Amount]:
    """In "zoning allows 12 storeys, but the scheme stops at 8", the 8 may be storeys."""
    counted = (
        earlier and earlier.unit and earlier.unit.dimension in COUNTS and "." not in text[earlier.end : amount.start]
    )
    return (
        [amount, replace(amount, unit=earlier.unit)]
        if earlier and counted and not (amount.unit or amount.noun)
        else [amount]
    )


def _rates_before(text: str, amount: Amount, context: Context, said_up_to: int) -> frozenset[str]:
    """Rates that come before their amount, as in "the monthly cost per unit is"."""
    lead = text[max(context.start, said_up_to) : amount.start]
    rates = set(map(rate_named, RATE_BEFORE.finditer(lead)))
    if amount.unit and amount.unit.dimension == DWELLINGS:
        rates.discard("unit")
        rates |= {"storey"} if _EACH_STOREY.search(lead) else set()
    if amount.unit and amount.unit.dimension == MONEY:
        lowered = lead.lower()
        rates |= {
            rate for word, rate in (("monthly", "month"), ("each ", "unit"), ("every ", "unit")) if word in lowered
        }
    return frozenset(rates)
