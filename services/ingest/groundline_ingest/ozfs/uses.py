"""Find the uses behind a feed's `res_type` labels, by trying its definition on buildings of each size and form."""

import re
from collections.abc import Sequence

import numpy as np

from groundline_contracts.products import Product
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.intervals import exactly, operand
from groundline_jurisdictions.model import Case, UseType
from groundline_jurisdictions.res_types import label_of

# A label that still holds at this many dwellings is taken to have no upper limit.
_MOST_TRIED = 500
# Whether every dwelling has its own outside door at ground level, and whether it has its own lot.
_FORMS = ((False, False), (True, False), (True, True))


def find_uses(definition: Sequence[Case]) -> tuple[UseType, ...]:
    uses: dict[str, UseType] = {}
    labels = [label_of(case) for case in definition]
    for own_door, own_lot in _FORMS:
        sizes: dict[str, list[int]] = {}
        for units, place in enumerate(_first_holding(definition, own_door, own_lot), 1):
            if place >= 0 and (label := labels[place]) not in uses:
                counts = sizes.setdefault(label, [])
                if not counts or counts[-1] == units - 1:
                    counts.append(units)
        for label, counts in sizes.items():
            uses[label] = _use(label, counts, own_door, own_lot, {use.id for use in uses.values()})
    return tuple(uses.values())


def _first_holding(definition: Sequence[Case], own_door: bool, own_lot: bool) -> list[int]:
    """For each size of building, the place of the first case that surely holds, or -1."""
    units = np.arange(1.0, _MOST_TRIED + 1)
    doors = exactly(units * (own_door | (units == 1)))
    facts = {
        "total_units": exactly(units),
        "sep_platting": operand(own_lot),
        "n_outside_entry": doors,
        "n_ground_entry": doors,
    }
    first = np.full(_MOST_TRIED, -1)
    for place, case in enumerate(definition):
        holds = first < 0
        for text in case.when:
            holds &= parse(text).holds(facts).low == 1
        first[holds] = place
    return list(first)


def _use(label: str, counts: list[int], own_door: bool, own_lot: bool, taken: set[str]) -> UseType:
    least, most = counts[0], None if counts[-1] == _MOST_TRIED else counts[-1]
    product = Product.TOWNHOUSE if own_door else Product.APARTMENT
    if most == 1:
        product = Product.HOUSE
    size = f"{least} or more dwellings" if most is None else f"{least} to {most} dwellings"
    if least == most:
        size = "1 dwelling" if most == 1 else f"{most} dwellings"
    id = re.sub(r"\W+", "_", label).strip("_") or "housing"
    return UseType(
        id=f"{id}_{len(taken)}" if id in taken else id,
        name=f"{label} ({size})",
        product=product,
        min_units=least,
        max_units=most,
        needs_subdivision=own_lot,
        variables={"res_type": label, "sep_platting": own_lot},
    )
