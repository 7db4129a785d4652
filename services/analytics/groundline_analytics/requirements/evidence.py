"""Answers and requirements as evidence."""

from groundline_analytics.requirements.bundle import CATEGORY, Bundle
from groundline_contracts.evidence import Confidence, Evidence, Unknown
from groundline_contracts.hints import to_answer
from groundline_contracts.market import UNKNOWN
from groundline_contracts.requirements import Requirement, Requirements, RequirementStatus

_CONFIDENCE = {
    RequirementStatus.REQUIRED: Confidence.VERIFIED,
    RequirementStatus.LIKELY_REQUIRED: Confidence.ESTIMATED,
    RequirementStatus.MAY_APPLY: Confidence.PROVISIONAL,
}


def record_requirements(evidence: Evidence, bundle: Bundle, found: Requirements) -> None:
    """Advice is no figure, so it has no evidence and does not weaken the report."""
    texts = {prompt.id: prompt.text for prompt in bundle.questions}
    for name, answer in found.answers.items():
        value = Unknown("The user does not know.") if answer == UNKNOWN else answer
        evidence.assumption(
            f"answer.{name}", texts[name], value, "", Confidence.VERIFIED, chosen_by="user", basis="As answered."
        )
    triggers = {name for item in found.items for name in item.triggered_by}
    for name in sorted(triggers & set(found.inferred)):
        basis = f"Usual for the category {found.answers[CATEGORY]}.."
        evidence.assumption(
            f"answer.{name}",
            texts[name],
            found.inferred[name],
            "",
            Confidence.ESTIMATED,
            chosen_by="default",
            basis=basis,
            hints=(to_answer(name),),
        )
    for item in found.items:
        if item.status in _CONFIDENCE:
            _record_item(evidence, item)


def _record_item(evidence: Evidence, item: Requirement) -> None:
    evidence.rule(
        f"requirement.{item.id}",
        item.title,
        item.status.value,
        "",
        _CONFIDENCE[item.status],
        citation=f"{item.agency}, {item.citation}" if item.citation else item.agency,
        effective=None,
        url=item.source_url,
        inputs=[evidence[f"answer.{name}"] for name in item.triggered_by],
        note=item.why,
        hints=tuple(map(to_answer, item.needs)),
    )
