"""How plans fare on a lot, as lines for a terminal."""

from collections.abc import Mapping, Sequence

from groundline.terminal import table
from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar, format_value
from groundline_contracts.plans import Check, PlanMatch, Verdict


def _amount(value: Scalar | None, check: Check) -> str:
    return "-" if value is None else format_scalar(value, check.unit)


def match_lines(matches: Sequence[PlanMatch], values: Mapping[str, Value]) -> list[str]:
    """With a study's `values`, each plan that may be built shows its residual land value."""
    rows = [["PLAN", "VERDICT", "DWELLINGS", *(["LAND VALUE"] if values else []), "WHY"]]
    for match in matches:
        deciding = [check for check in match.checks if check.verdict is match.verdict is not Verdict.TRUE]
        why = ", ".join(
            f"{check.name} (by {_amount(check.miss, check)})" if check.miss else check.name for check in deciding
        )
        residual = values.get(f"{match.prefix}.land.residual_value")
        money = [format_value(residual) if residual else "-"] if values else []
        verdict = f"{match.verdict}, near miss" if match.near_miss else match.verdict
        rows.append([match.name, verdict, str(match.units), *money, why])
    return table(rows)


def check_lines(match: PlanMatch) -> list[str]:
    rows = [("CHECK", "VERDICT", "REQUIRED", "ACTUAL", "NOTE")]
    for check in match.checks:
        required = _amount(check.required, check)
        required += "" if check.lenient is None else f" (lenient: {_amount(check.lenient, check)})"
        rows.append((check.label, check.verdict, required, _amount(check.actual, check), check.note or ""))
    return [*table(rows), "", f"Confidence: {match.confidence}. This is screening, and approves nothing."]
