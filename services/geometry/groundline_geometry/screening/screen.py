"""Screen a batch of parcels. A parcel that cannot be screened gets a row with the reason, and stops nothing."""

from collections.abc import Sequence

import numpy as np

from groundline_contracts.assumptions import layout
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.parcels import Parcel
from groundline_contracts.schemes import CANDIDATE_FIGURES, CANDIDATE_WORDS
from groundline_contracts.screen import ScreenRequest
from groundline_contracts.screen_columns import MONEY_COLUMNS
from groundline_geometry.engines import YIELD
from groundline_geometry.layout.brief import Brief
from groundline_geometry.layout.schemes import NO_SCHEMES
from groundline_geometry.plans.catalogue import plan_named
from groundline_geometry.plans.rows import plan_rows
from groundline_geometry.screening.isolation import isolating_faults
from groundline_geometry.screening.records import recorded_columns
from groundline_geometry.screening.yields import yield_rows
from groundline_geometry.zoning.batch import Batch, Columns
from groundline_geometry.zoning.jurisdiction import Jurisdiction, Terms
from groundline_geometry.zoning.reform import reformed
from groundline_geometry.zoning.trial import Program
from groundline_parcels.plane import Shapes

_AREAS = ("lot_sqft", "buildable_sqft", "lenient_buildable_sqft", "floor_area")
_NO_SCHEMES = NO_SCHEMES | {name: np.empty(0, bool) for name in ("shown", "base")}


class Screener:
    def __init__(self, jurisdiction: Jurisdiction, request: ScreenRequest) -> None:
        """Raises `InputError` for whatever in the request would fail on every parcel."""
        self.jurisdiction = jurisdiction
        self.plan = request.plan and plan_named(request.plan)
        self.columns = [name for name in request.columns if name not in MONEY_COLUMNS]
        self.terms = Terms.of(jurisdiction.rules, request.assumptions)
        self.base = self.terms if request.reform else None
        if request.reform:
            self.terms = Terms.of(reformed(jurisdiction.rules, request.reform), request.reformed_assumptions)
        self.types = Brief.of(self.terms.choices, request.building_types).types

    def assumptions(self) -> dict[str, Value]:
        """Those that size the rules' uses and lay them out, as evidence."""
        evidence, choices = Evidence(YIELD), self.terms.choices
        for product in {use.product for use in self.terms.rules.uses}:
            Program.read(product, lambda name: choices.read(name, evidence).number)
        for assumption in () if self.plan else layout.ASSUMPTIONS:
            if choices.peek(assumption.name) is not None:
                choices.read(assumption.name, evidence)
        return evidence.values

    def screen(self, parcels: Sequence[Parcel]) -> tuple[Columns, Columns]:
        """A row for each parcel, less the money; and the schemes to price."""
        rows: Columns = {name: np.full(len(parcels), None) for name in self.columns}
        rows |= recorded_columns(parcels)
        # A given plan is priced by its areas, and has none of the columns that a layout adds.
        names = [name for name in _NO_SCHEMES if not self.plan or name not in (*CANDIDATE_WORDS, *CANDIDATE_FIGURES)]
        schemes = [_NO_SCHEMES]
        for which, result in isolating_faults(parcels, self._screen):
            if isinstance(result, str):
                rows["error"][which] = result
                continue
            found, priced = result
            for name, values in found.items():
                if values.dtype != object and rows[name].dtype == object:
                    rows[name] = np.full(len(parcels), np.nan)
                rows[name][which] = values.round(4) if name in _AREAS else values
            schemes += [each | {"row": which[each["row"]]} for each in priced]
        return rows, {name: np.concatenate([each[name] for each in schemes]) for name in names}

    def _screen(self, parcels: Sequence[Parcel], shapes: Shapes) -> tuple[Columns, list[Columns]]:
        batch = Batch(parcels, shapes, self.jurisdiction, self.terms.method)

        def under(terms: Terms) -> tuple[Columns, Columns]:
            if self.plan:
                rows, schemes = plan_rows(batch, self.plan, *terms)
            else:
                rows, schemes = yield_rows(batch, terms, Brief(terms.choices, self.types))
            return rows, schemes | {"base": np.full(len(schemes["row"]), terms is self.base)}

        rows, schemes = under(self.terms)
        rows["lot_sqft"] = batch.lots.area
        rows["district"] = batch.districts
        rows["overlays"] = np.array([", ".join(each.overlays) or None for each in batch.placements], dtype=object)
        if self.base is None:
            return rows, [schemes]
        before, old_schemes = under(self.base)
        rows["base_units"], rows["base_constraint"] = before["max_units"], before["binding_constraint"]
        rows["units_gained"] = rows["max_units"] - before["max_units"]
        # A row that a reform changes rests on a proposal, even where all that it did was to lift a rule.
        rows["confidence"][(rows["units_gained"] != 0) | (before["confidence"] == "provisional")] = "provisional"
        return rows, [schemes, old_schemes]
