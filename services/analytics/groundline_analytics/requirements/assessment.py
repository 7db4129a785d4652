"""Apply a bundle's rules to a user's answers."""

import re
from collections.abc import Mapping, Sequence
from itertools import product

from groundline_analytics.requirements.answers import infer, known, read_answers
from groundline_analytics.requirements.bundle import CATEGORY, INSIDE_CITY, STAGES, Bundle, Prompt, Rule
from groundline_contracts.base import Scalar
from groundline_contracts.hints import Hinted, hints_of, to_answer
from groundline_contracts.requirements import Requirement, Requirements, RequirementStatus
from groundline_jurisdictions.conditions import Expression, parse

APPROVES_NOTHING = "Groundline approves no property and no business. Only the agencies can say that a use is allowed."
CONFIRM_CITY_LIMITS = to_answer(INSIDE_CITY, "yes", "no")

_UNSEEN = {
    "secondary": "It was read only at a third party, not in an official source: verify it.",
    "general_knowledge": "It comes from general knowledge, and no source was read: verify it.",
}


def _samples(prompt: Prompt, condition: Expression) -> Sequence[Scalar]:
    """One answer from each range of answers that the condition can tell apart."""
    if prompt.type == "yes_no":
        return (True, False)
    if prompt.type == "number":
        return sorted({0} | {max(0, int(n) + step) for n in re.findall(r"\d+", condition.text) for step in (-1, 0, 1)})
    named = [option for option in prompt.options if option in condition.text]
    return [*named, *[option for option in prompt.options if option not in named][:1]]


def _deciding(bundle: Bundle, condition: Expression, facts: Mapping[str, Scalar]) -> tuple[str, ...]:
    """The unanswered questions whose answer can change the condition, for some answers to the rest."""
    open_prompts = [prompt for prompt in bundle.questions if prompt.id in condition.names and prompt.id not in facts]
    names = [prompt.id for prompt in open_prompts]
    outcomes = {
        case: condition.decide({**facts, **dict(zip(names, case, strict=True))})
        for case in product(*(_samples(prompt, condition) for prompt in open_prompts))
    }

    def matters(n: int) -> bool:
        seen: dict[tuple[Scalar, ...], bool | None] = {}
        return any(seen.setdefault(case[:n] + case[n + 1 :], holds) != holds for case, holds in outcomes.items())

    return tuple(name for n, name in enumerate(names) if matters(n))


def _triggers(condition: Expression, facts: Mapping[str, Scalar]) -> dict[str, Scalar]:
    """The answers that the condition reads, less any that it holds without."""
    kept = {name: facts[name] for name in sorted(condition.names) if name in facts}
    for name in list(kept):
        if condition.decide(rest := {other: value for other, value in kept.items() if other != name}):
            kept = rest
    return kept


def _status(rule: Rule, needs: Sequence[str]) -> tuple[RequirementStatus, str]:
    """With its reason. That does not list the open questions in `needs`, which each front end names its own way."""
    if not rule.covered:
        return RequirementStatus.MAY_APPLY, "Groundline holds no rule on this for the location: verify it."
    if rule.basis == "advice":
        return RequirementStatus.RECOMMENDED, "This is Groundline's own advice, and no legal requirement."
    if rule.basis != "official":
        return RequirementStatus.MAY_APPLY, _UNSEEN[rule.basis]
    if CATEGORY in needs:
        return RequirementStatus.MAY_APPLY, "The kind of business is not known."
    if needs or rule.detail:
        return RequirementStatus.LIKELY_REQUIRED, rule.detail or "A question is still open."
    return RequirementStatus.REQUIRED, "Your answers meet a condition in an official source."


def _in_order(rules: Sequence[Rule]) -> list[Rule]:
    """What is not covered first. The rest by stage, and never ahead of a prerequisite."""
    waiting = sorted(rules, key=lambda rule: (rule.covered, STAGES.index(rule.stage)))
    ordered = []
    while waiting:
        ids = {rule.id for rule in waiting}
        ordered.append(next(rule for rule in waiting if ids.isdisjoint(rule.after)))
        waiting.remove(ordered[-1])
    return ordered


def _item(rule: Rule, facts: Mapping[str, Scalar], needs: tuple[str, ...], listed: set[str]) -> Requirement:
    status, why = _status(rule, needs)
    confirmed: dict[str, Scalar] = {INSIDE_CITY: True} if rule.level == "city" else {}
    return Requirement(
        id=rule.id,
        title=rule.title if rule.covered else f"Not covered: {rule.title}",
        level=rule.level,
        status=status,
        source_url=rule.url,
        unverified_url=rule.unverified_url,
        basis=rule.basis,
        agency=rule.agency,
        action=rule.action,
        citation=rule.citation,
        condition=f"{INSIDE_CITY} and ({rule.when})" if confirmed else rule.when,
        triggered_by=confirmed | _triggers(parse(rule.when), facts),
        needs=needs,
        why=why,
        prerequisites=tuple(id for id in rule.after if id in listed),
        covered=rule.covered,
    )


def _inside_city(bundle: Bundle, facts: Mapping[str, Scalar]) -> Scalar | None:
    """Another answer may rule the city out, as "unincorporated" does."""
    if any(parse(conflict.when).decide({**facts, INSIDE_CITY: True}) for conflict in bundle.conflicts):
        return False
    return facts.get(INSIDE_CITY)


def _city_notice(bundle: Bundle, inside: Scalar | None, held_back: int, gaps: int) -> list[str]:
    if gaps:
        return [
            f"This list is not complete outside {bundle.city}. It begins with the local matters that Groundline holds "
            "no rules for there. Verify each of them."
        ]
    if inside is not None:
        return []
    caution = (
        f"{held_back} City of {bundle.city} rules are not listed, because you have not confirmed that the location is "
        f"inside the city limits. A {bundle.city} postal address does not settle it, and a map is only a hint."
    )
    return [Hinted(caution, CONFIRM_CITY_LIMITS)]


def assess(bundle: Bundle, given: Mapping[str, Scalar]) -> Requirements:
    answers = read_answers(bundle, given)
    inferred = infer(bundle, answers)
    inside = _inside_city(bundle, known(answers) | inferred)
    facts = known(answers) | inferred
    relevant = [rule for rule in bundle.rules if rule.covered or inside is False]
    possible = [rule for rule in relevant if parse(rule.when).decide(facts) is not False]
    held_back = [rule for rule in possible if rule.level == "city" and inside is not True]
    needs = {rule.id: _deciding(bundle, parse(rule.when), facts) for rule in possible if rule not in held_back}
    # Advice is offered only once it is known to fit.
    rules = [rule for rule in possible if rule.id in needs and not (rule.basis == "advice" and needs[rule.id])]
    listed = {rule.id for rule in rules}
    wanted = {name for names in needs.values() for name in names}
    if held_back:
        wanted.add(INSIDE_CITY)
    cautions = _city_notice(bundle, inside, len(held_back), sum(not rule.covered for rule in rules))
    return Requirements(
        bundle=bundle.id,
        name=bundle.name,
        bundle_sha256=bundle.sha256,
        answers=answers,
        inferred=inferred,
        items=tuple(_item(rule, facts, needs[rule.id], listed) for rule in _in_order(rules)),
        questions=tuple(p.question() for p in bundle.questions if p.id in wanted and p.id not in answers),
        notices=(*map(str, cautions), APPROVES_NOTHING, *bundle.notices),
        cautions=tuple(map(str, cautions)),
        hints=hints_of(cautions),
    )
