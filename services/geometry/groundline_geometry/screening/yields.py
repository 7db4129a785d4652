"""Each parcel's row for the permitted use with the most dwellings, and every scheme that finance should price."""

import numpy as np

from groundline_geometry.capacity.confidence import level_names, provisional_lots
from groundline_geometry.capacity.outcomes import CONSTRAINTS
from groundline_geometry.capacity.sizing import Sizing
from groundline_geometry.capacity.yields import Claim, Yields
from groundline_geometry.envelope.cache import METHODS
from groundline_geometry.layout.brief import Brief
from groundline_geometry.layout.schemes import Layout
from groundline_geometry.zoning.batch import Batch, Columns
from groundline_geometry.zoning.jurisdiction import Terms

_NOT_KNOWN = np.array(None)


def yield_rows(batch: Batch, terms: Terms, brief: Brief | None = None) -> tuple[Columns, Columns]:
    yields = Yields(batch, terms)
    return capacity_rows(yields), _schemes(yields, layout_of(yields, brief or Brief(terms.choices)))


def capacity_rows(yields: Yields) -> Columns:
    best, known = yields.best, ~np.isnan(yields.best["units"])
    provisional = provisional_lots(yields.batch) | best["provisional"] | best["provisional_status"] | ~known
    provisional |= yields.no_use & yields.each["provisional_status"].any(axis=0)
    constraints = CONSTRAINTS.astype(object)
    binding = constraints[best["binding"]]
    binding[yields.no_use], binding[yields.conditional] = "use", "condition"
    binding[yields.needs_a_permit] = "special_permit"
    sized = known & ~yields.no_use & ~yields.conditional
    return {
        "buildable_sqft": best["envelope"],
        "method": np.where(np.isnan(best["envelope"]), _NOT_KNOWN, METHODS[best["method"]]),
        "confidence": level_names(provisional),
        "max_units": best["units"],
        "binding_constraint": np.where(known, binding, _NOT_KNOWN),
        "use": np.array([*(use.id for use in yields.terms.rules.uses), None], dtype=object)[yields.chosen],
        "lenient_units": yields.lenient_units,
        "lenient_buildable_sqft": best["lenient_envelope"],
        "next_constraint": np.where(sized, constraints[best["next"]], _NOT_KNOWN),
        "floor_area": best["floor_area"],
        "storeys": best["storeys"],
        "accessory_units": best["accessory_units"],
        "waits_on": yields.waits_on,
        "presumes": yields.presumes,
    }


def layout_of(yields: Yields, brief: Brief, drawn: bool = False) -> Layout:
    ids = [use.id for use in yields.terms.rules.uses]
    sizings = {
        id: [each for each in rulings if isinstance(each, Sizing)]
        for id, rulings in zip(ids, yields.rulings, strict=True)
    }
    offered = dict(zip(ids, yields.claims[:-1] == Claim.BUILDABLE, strict=True))
    return Layout(yields.batch, yields.terms, brief, sizings, offered, drawn)


def _schemes(yields: Yields, layout: Layout) -> Columns:
    ids, schemes = [use.id for use in yields.terms.rules.uses], layout.columns()
    return schemes | {"shown": np.array([*ids, None], dtype=object)[yields.chosen[schemes["row"]]] == schemes["use"]}
