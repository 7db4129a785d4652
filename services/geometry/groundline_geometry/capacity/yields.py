"""Every use sized on a batch, and for each lot the permitted use with the most dwellings."""

from collections.abc import Callable
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from groundline_geometry.capacity import open_facts
from groundline_geometry.capacity.outcomes import Outcomes, envelope_outcomes, on_whole_lots, outcomes_of, unlisted
from groundline_geometry.capacity.sizing import (
    CONDITIONAL,
    NOT_ENCODED,
    PERMITTED,
    SPECIAL_PERMIT,
    Ruling,
    Sizing,
    size_use,
)
from groundline_geometry.envelope.methods import Truths
from groundline_geometry.lots.segments import Whole
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_geometry.zoning.site import Building
from groundline_parcels.plane import Floats


class Claim(IntEnum):
    """A use's claim to be a lot's row, the best first. A study picks its headline in the same order."""

    BUILDABLE = 0
    BUILDABLE_ON_A_CONDITION = 1
    PERMITTED_BUT_TOO_LARGE = 2
    NO_USE = 3
    NONE = 4


class Yields:
    def __init__(self, batch: Batch, terms: Terms) -> None:
        self.batch, self.terms, self.lots = batch, terms, np.arange(len(batch.lots))
        self.groups = list(batch.groups(batch.parts, terms.rules, terms.stated))
        self._lot_of_part = np.array([lot for lot, _ in batch.parts], dtype=np.int64)
        is_split = np.bincount(self._lot_of_part, minlength=len(self.lots)) > 1
        # A use that needs a special permit is never a row's, but it may lead a split lot.
        worst = [SPECIAL_PERMIT if is_split[group.lots].any() else CONDITIONAL for group in self.groups]
        # For each use, its ruling in each group whose district lists it.
        self.rulings = [
            [
                ruling
                for group, rank in zip(self.groups, worst, strict=True)
                if (ruling := size_use(group, use, terms, rank))
            ]
            for use in terms.rules.uses
        ]
        # A row a use and a column a lot. The last row stands for no use at all.
        self.each = self._outcomes_by_use()
        self.claims = _claims(self.each)
        # Each lot's use, as its place in the rules' uses.
        self.chosen = self._choose()
        claim = self.claims[self.chosen, self.lots]
        self.no_use = claim == Claim.NO_USE
        self.conditional = claim == Claim.BUILDABLE_ON_A_CONDITION
        self.unknown = self.no_use & (batch.unmapped | (self.each["rank"] == NOT_ENCODED).any(axis=0))

    def _outcomes_by_use(self) -> Outcomes:
        each = unlisted((len(self.rulings) + 1, len(self.lots)))
        for number, use in enumerate(self.terms.rules.uses):
            on_parts = unlisted((len(self._lot_of_part),))
            for ruling in self.rulings[number]:
                on_parts[ruling.group.rows] = outcomes_of(ruling)
            each[number] = on_whole_lots(use, on_parts, self._lot_of_part, len(self.lots))
        return each

    def _choose(self) -> Whole:
        """Where a lot has a party wall, an attached house comes before a detached one squeezed beside that wall."""
        fits = self.claims <= Claim.BUILDABLE_ON_A_CONDITION
        units = np.where(fits, self.each["units"], 0)
        attached = np.array([*(use.party_walls > 0 for use in self.terms.rules.uses), False])[:, None]
        attached = attached & fits & (self.each["rank"] == PERMITTED)
        floor_area = np.where(self.claims == Claim.BUILDABLE, self.each["floor_area"].round(6), 0)
        # The last key sorts first.
        chosen: Whole = np.lexsort((-floor_area, ~attached, -units, self.claims), axis=0)[0]
        return chosen

    @cached_property
    def best(self) -> Outcomes:
        """Each lot's use. Nothing is counted for one that is conditional; with no use, the envelope is any building's."""
        best = self.each[self.chosen, self.lots]
        is_main_part = np.diff(self._lot_of_part, prepend=-1) > 0
        for group in self.groups:
            bare = self.no_use[group.lots] & is_main_part[group.rows] & ~self.unknown[group.lots]
            if bare.any():
                best[group.lots[bare]] = envelope_outcomes(group, Building(group.site))[0][bare]
        for name in ("units", "floor_area", "storeys", "accessory_units"):
            best[name][self.conditional] = 0
            best[name][self.unknown] = np.nan
        for name in ("envelope", "lenient_envelope"):
            best[name][self.unknown] = np.nan
        return best

    @cached_property
    def _lenient_by_use(self) -> Floats:
        allowed = self.each["sized"] & (self.each["rank"] <= CONDITIONAL)
        return np.nan_to_num(np.where(allowed, self.each["lenient_units"], 0))

    @cached_property
    def lenient_units(self) -> Floats:
        return np.where(np.isnan(self.best["units"]), np.nan, self._lenient_by_use.max(axis=0))

    @cached_property
    def usable(self) -> Truths:
        """The dwellings are known, and a zero does not merely wait on a fact."""
        usable: Truths = (self.best["units"] > 0) | (self.lenient_units == 0)
        return usable

    @cached_property
    def needs_a_permit(self) -> Truths:
        """No use is allowed by right, and one fits by special permit."""
        needs: Truths = self.no_use & (self.each["buildable"] & (self.each["rank"] == SPECIAL_PERMIT)).any(axis=0)
        return needs

    @cached_property
    def waits_on(self) -> Any:
        """What would have to be known for the dwellings to be known, or to be more."""
        units = self.best["units"]
        gains = self.lenient_units > units
        # Of the uses that would give the most, a permitted one needs the least to be settled.
        most = np.lexsort((self.each["rank"], -self._lenient_by_use), axis=0)[0]
        use = np.where(gains & ~self.conditional, most, self.chosen)
        waiting = gains | self.conditional | np.isnan(units)
        names = self._for_uses(open_facts.waits_on, use, waiting)
        names[waiting & np.equal(names, np.array(None))] = open_facts.JUDGEMENT
        names[self.unknown], names[self.batch.unmapped] = open_facts.RULES, open_facts.DISTRICT
        return names

    @cached_property
    def presumes(self) -> Any:
        return self._for_uses(
            open_facts.presumes, self.chosen, np.full(len(self.lots), bool(self.terms.rules.presumptions))
        )

    def _for_uses(self, name: Callable[[Ruling], Any], use: Whole, wanted: Truths) -> Any:
        """What `name` says of each wanted lot's `use`. On a split lot, the first part that has anything to say."""
        names = np.full(len(self.lots), None)
        for number, rulings in enumerate(self.rulings):
            for ruling in rulings:
                lots = ruling.group.lots
                here = wanted[lots] & (use[lots] == number) & np.equal(names[lots], np.array(None))
                if here.any():
                    with np.errstate(divide="ignore", invalid="ignore"):
                        names[lots[here]] = name(ruling)[here]
        return names


def units_by_right(batch: Batch, terms: Terms) -> Floats:
    """Each lot's most dwellings under the strict standards, several times quicker than `Yields` gives all the rest."""
    groups = list(batch.groups(batch.parts, terms.rules, terms.stated))
    lot_of_part = np.array([lot for lot, _ in batch.parts], dtype=np.int64)
    most = np.zeros(len(batch.lots))
    for use in (use for use in terms.rules.uses if use.product.residential):
        parts = unlisted((len(lot_of_part),))
        for sizing in (size_use(group, use, terms, PERMITTED) for group in groups):
            if isinstance(sizing, Sizing):
                rows, units = sizing.group.rows[sizing.tried], sizing.strict.units.value[sizing.tried]
                parts["rank"][rows], parts["units"][rows], parts["buildable"][rows] = PERMITTED, units, units > 0
        most = np.maximum(most, on_whole_lots(use, parts, lot_of_part, len(most))["units"])
    return most


def _claims(each: Outcomes) -> Whole:
    permitted = each["sized"] & (each["rank"] == PERMITTED)
    claims = np.full(each.shape, Claim.NONE.value)
    claims[permitted] = Claim.PERMITTED_BUT_TOO_LARGE
    claims[permitted & each["buildable"]] = Claim.BUILDABLE
    claims[(each["rank"] == CONDITIONAL) & each["buildable"]] = Claim.BUILDABLE_ON_A_CONDITION
    claims[-1] = Claim.NO_USE
    return claims
