"""Put a bundle's presumptions on record, each with what the lot would yield were it false."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence, Evidence, Value
from groundline_contracts.figures import format_scalar, format_value
from groundline_contracts.site import Flag
from groundline_contracts.zoning import FACT_PREFIX
from groundline_geometry.capacity.sizing import scalar
from groundline_geometry.capacity.yields import Yields
from groundline_geometry.engines import ZONING
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_geometry.zoning.variables import LotVariables
from groundline_jurisdictions.facts import all_facts, hints_to_state
from groundline_jurisdictions.intervals import Text
from groundline_jurisdictions.model import RuleSet

PRESUMED = "presumption"


def record_presumption(evidence: Evidence, rules: RuleSet, variables: LotVariables, name: str) -> Value:
    id = FACT_PREFIX + name
    if id in evidence:
        return evidence[id]
    fact, presumed = all_facts(rules.facts)[name], variables[name]
    value: Scalar
    if isinstance(presumed, Text):
        value = str(np.asarray(presumed.value).item())
    else:
        low, high = map(scalar, presumed)
        exact = bool(low) if fact.form == "truth" else low
        value = exact if low == high else f"{low:g} to {high:g}"
    basis = variables.presumptions[int(scalar(variables.presumed_by(name)))].basis
    hints = hints_to_state([name], rules)
    return evidence.of(ZONING).assumption(
        id, fact.label, value, fact.unit, Confidence.PROVISIONAL, chosen_by=PRESUMED, basis=basis, hints=hints
    )


def presumption_flags(evidence: Evidence, batch: Batch, terms: Terms, units: Value | None) -> Iterator[Flag]:
    """One for each presumption that the study has read. `units` are the most dwellings by right."""
    for presumed in [value for value in evidence.values.values() if value.chosen_by == PRESUMED]:
        name = presumed.id.removeprefix(FACT_PREFIX)
        message = f"Presumed: {presumed.label}: {format_value(presumed)}. {str(presumed.basis).removesuffix('.')}."
        were, without = _without(name, presumed, terms)
        most = float(Yields(batch, without).best["units"][0])
        if not np.isnan(most):
            label, formula = f"Most dwellings, {were}: {presumed.label}", f"solved again, {were}"
            evidence.derive(f"presumed.{name}.units_otherwise", label, "units", formula, [presumed], int(most))
            now = units.value if units else 0
            outcome = "the most dwellings by right would be the same"
            if most != now:
                outcome = f"the rules would allow {format_scalar(int(most), 'dwellings')} by right, and not {now}"
            message += f" {were.capitalize()}, {outcome}."
        yield Flag(code="presumed", message=message, hints=presumed.hints)


def _without(name: str, presumed: Value, terms: Terms) -> tuple[str, Terms]:
    """A yes or no has an opposite. Anything else is simply not known."""
    if isinstance(presumed.value, bool):
        return "were it false", terms._replace(stated={**terms.stated, name: not presumed.value})
    others = tuple(row for row in terms.rules.presumptions if row.fact != name)
    return "were it not known", terms._replace(rules=replace(terms.rules, presumptions=others))
