"""Each parcel's row for the permitted use with the most dwellings, and every scheme that finance should price."""

import numpy as np

from groundline_contracts.screen import SCHEME_FIGURES
from groundline_geometry.capacity.confidence import level_names, provisional_lots
from groundline_geometry.capacity.outcomes import CONSTRAINTS
from groundline_geometry.capacity.yields import Claim, Yields
from groundline_geometry.envelope.cache import METHODS
from groundline_geometry.zoning.batch import Batch, Columns
from groundline_geometry.zoning.jurisdiction import Terms

_NOT_KNOWN = np.array(None)


def yield_rows(batch: Batch, terms: Terms) -> tuple[Columns, Columns]:
    yields = Yields(batch, terms)
    return capacity_rows(yields), _schemes(yields)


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


def _schemes(yields: Yields) -> Columns:
    built, uses = yields.claims == Claim.BUILDABLE, yields.terms.rules.uses
    which, lot = np.nonzero(built)
    return {
        "row": lot,
        "use": np.array([use.id for use in uses], dtype=object)[which],
        "product": np.array([use.product.value for use in uses], dtype=object)[which],
        "shown": yields.chosen[lot] == which,
        **{name: yields.each[name][built] for name in SCHEME_FIGURES[:-1]},
        "site.lot_area": yields.batch.lots.area[lot],
    }
