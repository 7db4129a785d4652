"""Put a bundle's presumptions on record, each with what the lot would yield were it false."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence, Evidence, Value
from groundline_contracts.figures import format_scalar, format_value
from groundline_contracts.site import Flag
from groundline_contracts.zoning import FACT_PREFIX
from groundline_geometry.capacity.sizing import scalar
from groundline_geometry.capacity.yields import units_by_right
from groundline_geometry.engines import ZONING
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_geometry.zoning.variables import NOT_PRESUMED, LotVariables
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
    presumptions = [value for value in evidence.values.values() if value.chosen_by == PRESUMED]
    counts = (value.value for id, value in evidence.values.items() if id.startswith("use.") and id.endswith(".units"))
    is_known = units is not None or None not in counts
    for presumed, most in zip(presumptions, _units_were_each_false(presumptions, batch, terms), strict=True):
        message = f"Presumed: {presumed.label}: {format_value(presumed)}. {str(presumed.basis).removesuffix('.')}."
        code = "presumed"
        if is_known:
            id = f"presumed.{presumed.id.removeprefix(FACT_PREFIX)}.units_otherwise"
            label = f"Most dwellings, were this false: {presumed.label}"
            formula = "solved again without the presumption"
            evidence.derive(id, label, "units", formula, [presumed], int(most))
            now, dwellings = units.value if units else 0, format_scalar(int(most), "dwellings")
            allow = "would allow" if isinstance(presumed.value, bool) else "might allow as few as"
            outcome = f"the rules {allow} {dwellings} by right, and not {now}"
            message += (
                f" Were that wrong, {'the most dwellings by right would be the same' if most == now else outcome}."
            )
            if most == now:
                code = "presumed_same_yield"
        yield Flag(code=code, message=message, hints=presumed.hints)


def _units_were_each_false(presumptions: Sequence[Value], batch: Batch, terms: Terms) -> list[float]:
    """One batch holds a copy of the lot for each. A yes or no has an opposite; anything else takes its strict end."""
    if not presumptions:
        return []
    parcel, copies = batch.parcels[0], []
    for presumed in presumptions:
        name = presumed.id.removeprefix(FACT_PREFIX)
        instead: dict[str, Scalar] = {NOT_PRESUMED: name}
        if isinstance(presumed.value, bool):
            instead = {name: not presumed.value}
        copies.append(replace(parcel, facts=parcel.facts | instead, supplied=()))
    lots = Batch(copies, np.repeat(batch.degrees, len(copies)), batch.jurisdiction, batch.method)
    units: list[float] = units_by_right(lots, terms).tolist()
    return units
