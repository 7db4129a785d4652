"""Plans as the columns that finance prices. A screen sends them as they are, and a study makes a `Candidate` of each."""

from functools import lru_cache

import numpy as np

from groundline_contracts.products import Product
from groundline_contracts.schemes import FLAT_KINDS, Construction, Option
from groundline_geometry.layout.fitting import Fit
from groundline_geometry.layout.options import ROOMIEST_CONVERSION
from groundline_geometry.layout.solver.dwellings import flats_up_to
from groundline_geometry.layout.standing import Standing
from groundline_geometry.zoning.batch import Columns

_CONSTRUCTIONS = np.array([each.value for each in Construction], dtype=object)
_NARROWEST = 12.0
_MEASURED = ("floor_area", "footprint", "net_area", "shop_area", "paved_area", "width")


@lru_cache(maxsize=1024)
def flats_by_kind(mix: tuple[float, ...], tolerance: float, flats: int, size: float) -> tuple[int, ...]:
    """How many of a floor's flats are of each of `FLAT_KINDS`. `size` is their mean size over the typical one."""
    up_to = [0, *(flats_up_to(share, tolerance, flats, size) for share in mix), flats]
    return tuple(up_to[kind + 1] - up_to[kind] for kind in range(len(FLAT_KINDS)))


def figures_of(fit: Fit, standing: Standing) -> Columns:
    """A row a plan. `row` is its lot's place in the batch, and `worthwhile` is false for one not to be offered."""
    plans, use, option = fit.plans, fit.sizing.use, fit.option
    lots, nothing = fit.sizing.group.lots[plans["lot"]], np.zeros(len(plans))
    type_ids = np.array([fit.designs.named(row).id for row in range(len(fit.designs.table))], dtype=object)
    # Rounding down keeps a scheme that exactly meets a limit from being reported a hair over it.
    figures: Columns = {name: np.floor(plans[name] * 100 + 1e-6) / 100 for name in _MEASURED}
    figures |= {
        "row": lots,
        "use": np.full(len(plans), use.id, dtype=object),
        "product": np.full(len(plans), use.product.value, dtype=object),
        "option": np.full(len(plans), option.value, dtype=object),
        "type": type_ids[plans["design"]],
        "construction": _CONSTRUCTIONS[plans["construction"]],
        "worthwhile": np.ones(len(plans), bool),
        "storeys": plans["storeys"] + nothing,
        "units": plans["units"] + nothing if use.product.residential else nothing,
        "parking_spaces": plans["parked"] + nothing,
        "site.lot_area": standing.lots.area[lots],
        "affordable_share": fit.affordable_share,
        **{
            f"{kind}_stalls": plans["stalls"][:, n] + nothing
            for n, kind in enumerate(("surface", "tuck_under", "podium"))
        },
        **dict.fromkeys(("demolition_area", "converted_area", "units_removed", "units_kept", "new_lots"), nothing),
    }
    units, floor_area = standing.units[lots], np.nan_to_num(standing.floor_area[lots]).round(2)
    if option is Option.REBUILD:
        figures |= {"demolition_area": floor_area, "units_removed": units}
        figures["new_lots"] = figures["units"] if use.needs_subdivision else nothing
    elif option is Option.CONVERT:
        total, area = figures["units"] + units, standing.convertible_area[lots].round(2)
        figures |= {"units": total, "units_removed": units, "floor_area": area, "converted_area": area}
        figures |= {"footprint": standing.footprint[lots].round(2), "width": standing.widths(lots).round(2)}
        figures |= {
            "net_area": (area * fit.sizing.program.efficiency).round(2),
            "storeys": np.ceil(standing.storeys[lots]),
        }
        is_roomy = figures["net_area"] > ROOMIEST_CONVERSION * total * fit.limits["typical_size"]
        figures["worthwhile"] = ~is_roomy & (figures["width"] >= _NARROWEST)
    elif option is not Option.SPLIT:
        figures["units_kept"] = units
    flats = plans["flats"] + 0.0
    if use.product is Product.APARTMENT:
        # Those that have no floor plan of flats: a conversion's, and a duplex's or a cottage's.
        rows = np.flatnonzero(flats.sum(axis=1) == 0)
        mix, tolerance = tuple(fit.designs.table["mix"][0].tolist()), float(fit.designs.table["tolerance"][0])
        counts = figures["units"][rows].astype(int)
        sizes = (figures["net_area"][rows] / counts / fit.sizing.program.unit_size).round(2)
        for row, count, size in zip(rows.tolist(), counts.tolist(), sizes.tolist(), strict=True):
            flats[row] = flats_by_kind(mix, tolerance, count, size)
    return figures | {f"dwellings.{kind}": flats[:, number] for number, kind in enumerate(FLAT_KINDS)}
