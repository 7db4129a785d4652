"""Screen groups of adjoining parcels, each as one lot."""

from collections.abc import Mapping, Sequence

import numpy as np

from groundline_contracts.errors import InputError
from groundline_contracts.parcels import Parcel
from groundline_contracts.screen import Assemblage
from groundline_contracts.stopping import checkpoint
from groundline_geometry.screening.screen import Screener
from groundline_geometry.study.assemblage import assemble
from groundline_geometry.zoning.batch import Columns


def screen_together(
    screener: Screener, sites: Sequence[Assemblage], parcels: Mapping[str, Parcel]
) -> tuple[Columns, Columns, list[Parcel]]:
    """The rows, the schemes and the joined lots. A group that cannot be joined gets a row with the reason."""
    joined, refusals, groups = [], {}, []
    for row, site in enumerate(sites):
        checkpoint()
        if missing := [id for id in site.parcel_ids if id not in parcels]:
            raise InputError("unknown_parcel", f"No parcel has the id {missing[0]!r}.")
        groups.append([parcels[id] for id in sorted(site.parcel_ids)])
        try:
            joined.append(assemble(groups[-1]))
        except InputError as error:
            joined.append(Parcel(parcel_id=" + ".join(sorted(site.parcel_ids)), wkb=b"", sides=""))
            refusals[row] = error.message
    rows, schemes = screener.screen(joined)
    for row, message in refusals.items():
        rows["error"][row] = message

    def listed(names: Sequence[object]) -> str | None:
        return " + ".join(dict.fromkeys(str(name) for name in names if name)) or None

    rows["address"] = np.array([listed([each.address for each in group]) for group in groups], dtype=object)
    rows["land_use"] = np.array([listed([each.facts.get("land_use") for each in group]) for group in groups], object)
    rows["exempt"] = np.array([any(each.facts.get("exempt") is True for each in group) for group in groups])
    rows["owners"] = np.array([sum(int(each.facts.get("owners", 1)) for each in group) for group in groups])
    rows["lots"] = np.array([len(group) for group in groups])
    rows["units_apart"] = np.array([site.units_apart for site in sites])
    rows["value_apart"] = np.array([site.value_apart for site in sites])
    return rows, schemes, joined
