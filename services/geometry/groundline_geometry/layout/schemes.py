"""Every scheme worth pricing on a batch of lots. A screen tabulates them, and a study narrates and draws them."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from groundline_contracts.schemes import CANDIDATE_FIGURES, CANDIDATE_WORDS, Option
from groundline_contracts.screen import SCHEME_FIGURES
from groundline_geometry.capacity.sizing import Sizing
from groundline_geometry.layout.brief import Brief
from groundline_geometry.layout.figures import figures_of
from groundline_geometry.layout.fitting import Fit
from groundline_geometry.layout.options import fits_of, requests_for
from groundline_geometry.layout.splitting import Split, splits_of
from groundline_geometry.layout.standing import Standing
from groundline_geometry.layout.straddling import straddling_requests
from groundline_geometry.zoning.batch import Batch, Columns
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_jurisdictions.intervals import Numbers

NO_SCHEMES: Columns = {
    "row": np.empty(0, np.int64),
    **{name: np.empty(0, object) for name in ("use", "product", *CANDIDATE_WORDS)},
    **{name: np.empty(0) for name in (*SCHEME_FIGURES, *CANDIDATE_FIGURES)},
}


class Laid(NamedTuple):
    """The plans of one fit, with their figures."""

    fit: Fit
    figures: Columns
    # Where the plans are on new lots: the split that each is on.
    splits: Sequence[Split] = ()


class Layout:
    def __init__(
        self,
        batch: Batch,
        terms: Terms,
        brief: Brief,
        sizings: Mapping[str, Sequence[Sizing]],
        offered: Mapping[str, Numbers],
        drawn: bool = False,
    ) -> None:
        """By use id: its sizing on each group, and whether each lot permits it and has a capacity for it.

        Only a layout that is `drawn` shows a split that the user has not said may be made.
        """
        self.standing, self.laid = Standing.of(batch, terms), list[Laid]()
        offered = {use: lots for use, lots in offered.items() if brief.use in (None, use) and lots.any()}
        for use, lots in offered.items():
            within = (each for sizing in sizings[use] for each in requests_for(sizing, lots, self.standing, brief))
            for fit in fits_of(
                chain(within, straddling_requests(sizings[use], lots, batch, terms, self.standing, brief))
            ):
                self.laid.append(Laid(fit, figures_of(fit, self.standing)))
        if offered and (drawn or brief.may_subdivide) and brief.wants(Option.SPLIT) and self.standing.is_home.any():
            self._split([sizing for each in sizings.values() for sizing in each], batch, terms, brief, offered)

    def _split(
        self,
        sizings: Sequence[Sizing],
        batch: Batch,
        terms: Terms,
        brief: Brief,
        offered: Mapping[str, Numbers],
    ) -> None:
        found = splits_of(sizings, batch, self.standing, terms)
        if not found:
            return
        rows = np.tile([split.row for split in found.splits], 2)
        for use in (use for use in offered if use in found.sizings):
            is_open = found.is_open & offered[use][rows]
            requests = (requests_for(each, is_open, found.standing, brief, Option.SPLIT) for each in found.sizings[use])
            for fit in fits_of(chain.from_iterable(requests)):
                figures = figures_of(fit, found.standing)
                splits = [found.splits[piece - len(found.splits)] for piece in figures["row"].tolist()]
                figures["row"] = lots = rows[figures["row"]]
                figures |= {"units_kept": self.standing.units[lots], "new_lots": np.ones(len(lots))}
                self.laid.append(Laid(fit, figures, splits))

    def columns(self) -> Columns:
        return {
            name: np.concatenate([empty, *(each.figures[name][each.figures["worthwhile"]] for each in self.laid)])
            for name, empty in NO_SCHEMES.items()
        }
