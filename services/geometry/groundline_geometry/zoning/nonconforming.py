"""What may be done with a lawful building that the rules no longer allow."""

import numpy as np

from groundline_geometry.lots.segments import Whole
from groundline_geometry.zoning.batch import Group
from groundline_jurisdictions.conditions import parse


def rights_of(group: Group) -> Whole:
    """For each lot, the place in its district's `nonconforming` of the first that is known to hold, or -1."""
    places = np.full((len(group.rows), 1), -1)
    for place, right in reversed(list(enumerate(group.district.nonconforming))):
        holds = parse(right.when).holds(group.site.variables).low > 0 if right.when else True
        places = np.where(holds, place, places)
    return places[:, 0]
