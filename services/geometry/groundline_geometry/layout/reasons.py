"""Why a scheme differs from the capacity, and what it goes without, in sentences."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from groundline_contracts.products import Product
from groundline_contracts.schemes import Candidate, Option
from groundline_geometry.layout.fitting import Fit
from groundline_geometry.layout.solver import records


@dataclass
class Reasons:
    """For the plans of one fit on one lot."""

    fit: Fit
    # The use's capacity.
    units: float
    floor_area: float
    in_several_districts: bool

    def of(self, candidate: Candidate, number: int) -> str | None:
        sentences = self._of_new(number) if candidate.option is Option.REBUILD else self._of_kept(candidate)
        return " ".join([*sentences, *self._cautions(candidate, number)]) or None

    def _of_new(self, number: int) -> Iterator[str]:
        """What stops the use's largest building, and then how this one differs from that."""
        plans = self.fit.plans
        plan, largest = plans[number], int(np.lexsort((-plans["floor_area"], -plans["units"]))[0])
        most = int(plans["units"][largest])
        if not self.fit.sizing.use.product.residential or plan["units"] >= self.units:
            if plan["floor_area"] < 0.9 * self.floor_area:
                allowed = f"The rules allow {self.floor_area:,.0f} sq ft"
                yield f"{allowed}; {plan['floor_area']:,.0f} fit, because of {self._cause(number)}."
            return
        allowed, fits = f"The rules allow {self.units:,.0f}", "fits" if most == 1 else "fit"
        if most >= self.units:
            yield f"{allowed}, and that many fit."
        else:
            cause = self._cause(number if plan["units"] == most else largest)
            yield f"{allowed}; {most:,} {fits}, because of {cause}."
        if plan["units"] < most and plan["limited_by"] == records.THRESHOLD:
            yield f"This has {plan['units']:,}, as a larger building owes more parking or more affordable dwellings."
        elif plan["units"] < most:
            yield f"This has {plan['units']:,}, in a building that costs less."

    def _of_kept(self, candidate: Candidate) -> Iterator[str]:
        if candidate.option is Option.ACCESSORY:
            yield "The standing building is kept, with an accessory dwelling behind it."
        elif candidate.option is Option.CONVERT:
            yield f"The rules allow {self.units:,.0f}; the standing building is divided into {candidate.units:,}."
        else:
            where = "on a new lot beside it" if candidate.option is Option.SPLIT else "behind it"
            yield f"The standing building is kept, and {candidate.units:,} more can be built {where}."

    def _cautions(self, candidate: Candidate, number: int) -> Iterator[str]:
        plan, request = self.fit.plans[number], self.fit.request
        if plan["waived"]:
            yield "There is no room for the parking that the market wants, so it has only what the rules require."
        if self.fit.designs.named(int(plan["design"])).on_request:
            yield "Check that the rules allow so many buildings on one lot: that was not tested."
        elif candidate.shop_area and request.brief.shop_ground_share:
            yield "Check that the rules allow the shops: that was not tested."
        if candidate.parking_spaces and request.is_landlocked[plan["lot"]]:
            yield "The map shows no street beside the lot, so cars are taken to come in by a private one."

    def _cause(self, number: int) -> str:
        plan, causes = self.fit.plans[number], []
        if plan["limited_by"] == records.PARKING or plan["waived"]:
            causes.append("parking")
        elif plan["limited_by"] == records.PAVING:
            causes.append("the open space that parking would take")
        elif plan["limited_by"] == records.THRESHOLD:
            causes.append("what the rules ask of a larger building")
        elif plan["limited_by"] == records.SHAPE or not plan["full"]:
            causes.append(self._lack_of_room(number))
        if plan["shop_area"]:
            causes.append("the floor area given to shops")
        if self.fit.request.rules.others:
            causes.append("meeting the rules of all the lot's districts")
        elif self.in_several_districts:
            causes.append("keeping to one of the lot's districts")
        return " and ".join(causes) or "the sizes that this type of building has"

    def _lack_of_room(self, number: int) -> str:
        plan, limit, sizing = self.fit.plans[number], self.fit.limits[number], self.fit.sizing
        if plan["storeys"] < sizing.strict.storeys[0]:
            if self.fit.request.storeys:
                return "the storeys asked for"
            return f"keeping to {plan['storeys']} storey{'s' if plan['storeys'] > 1 else ''}"
        if plan["floor_area"] > 0.98 * limit["floor_area"] and sizing.use.product is Product.APARTMENT:
            return "the floor area that stairs and corridors take"
        if plan["footprint"] > 0.98 * min(limit["footprint"], limit["cover"] - plan["paved_area"]):
            return "the limit on coverage"
        return "the shape of the land within the yards"
