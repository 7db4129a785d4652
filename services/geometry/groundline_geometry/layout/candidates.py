"""A plan as the contract's `Candidate`, with its figures and its drawing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace

from groundline_contracts.products import Product
from groundline_contracts.schemes import FLAT_KINDS, Candidate, Construction, Option, Placed, Role
from groundline_geometry.layout.drawing import Drawing, rings_of
from groundline_geometry.layout.schemes import Laid
from groundline_geometry.layout.solver.records import Records
from groundline_geometry.layout.solving import pieces_of
from groundline_geometry.layout.standing import Standing

_WHOLE = ("storeys", "units", "surface_stalls", "tuck_under_stalls", "podium_stalls", "units_kept", "new_lots")
_AREAS = ("floor_area", "net_area", "shop_area", "footprint", "paved_area", "demolition_area", "converted_area")
_STANDING_STOREY = 10.0


@dataclass
class Candidates:
    """Those of one fit, by the number of the plan."""

    laid: Laid
    standing: Standing

    def __getitem__(self, number: int) -> Candidate:
        """Its id is that of its use and type, which others may share."""
        fit, plan = self.laid.fit, self.laid.fit.plans[number]
        row: dict[str, Any] = {name: column[number] for name, column in self.laid.figures.items()}
        use, kind = fit.sizing.use, fit.designs.named(int(plan["design"]))
        is_split = fit.option is Option.SPLIT
        placed = fit.option is Option.REBUILD or bool(self.standing.is_drawn[row["row"]])
        flats = {name: int(row[f"dwellings.{name}"]) for name in FLAT_KINDS if row[f"dwellings.{name}"]}
        whole = {use.product.value: int(row["units"])} if row["units"] else {}
        return Candidate(
            id=f"{use.id}.split" if is_split else f"{use.id}.{kind.id}",
            type=kind.id,
            name=f"{kind.name} on a new lot" if is_split else kind.name,
            use=use.id,
            product=use.product,
            option=fit.option,
            construction=Construction(row["construction"]),
            buildings=int(plan["buildings"]),
            height=float(row["storeys"] * fit.sizing.program.storey_height + fit.request.rules.added_height),
            dwellings=flats or whole,
            width=float(row["width"]),
            units_removed=None if np.isnan(row["units_removed"]) else int(row["units_removed"]),
            affordable_share=float(row["affordable_share"]),
            needs_subdivision=is_split and not fit.request.brief.may_subdivide,
            placed=placed,
            shapes=tuple(_with_bedrooms(self._shapes(number, int(row["row"])), flats)) if placed else (),
            **{name: int(row[name]) for name in _WHOLE},  # type: ignore[arg-type]
            **{name: float(row[name]) for name in _AREAS},  # type: ignore[arg-type]
        )

    @cached_property
    def _pieces(self) -> tuple[Records, ...]:
        fit = self.laid.fit
        return pieces_of(fit.request, fit.plans, fit.limits)

    @cached_property
    def _relative_sizes(self) -> list[float]:
        return [self.laid.fit.request.brief.number(f"mix.{kind}.size") for kind in FLAT_KINDS]

    def _shapes(self, number: int, lot: int) -> Iterator[Placed]:
        fit = self.laid.fit
        if fit.option is not Option.REBUILD:
            yield from standing_shapes(self.standing, lot)
        land, origin = self.standing.lots.shapes[lot], (0.0, 0.0)
        if self.laid.splits:
            split = self.laid.splits[number]
            # The new lot was laid out about its own centroid.
            land, origin = split.new, (split.new.centroid.x, split.new.centroid.y)
            for kind, piece in (("kept", split.kept), ("new", split.new)):
                yield from (Placed(role=Role.NEW_LOT, ring=ring, kind=kind) for ring in rings_of(piece))
        yield from Drawing(fit, number, self._pieces[number], land, self._relative_sizes, origin).shapes()


def standing_shapes(standing: Standing, lot: int) -> Iterator[Placed]:
    if standing.is_drawn[lot]:
        storeys = int(np.ceil(standing.storeys[lot]))
        for ring in rings_of(shapely.make_valid(standing.shapes[lot], method="structure")):
            yield Placed(role=Role.EXISTING, ring=ring, last_storey=storeys, top=storeys * _STANDING_STOREY)


def _with_bedrooms(shapes: Iterable[Placed], flats: Mapping[str, int]) -> Iterator[Placed]:
    """Flats that are drawn as whole houses, as in a duplex, take their kinds from the mix."""
    kinds = Counter(flats).elements()
    return (replace(each, kind=next(kinds)) if each.kind == Product.APARTMENT else each for each in shapes)
