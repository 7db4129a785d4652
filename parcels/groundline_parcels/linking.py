"""The connected components of a graph. SciPy finds them too, but takes longer to import than a small town does to load."""

import numpy as np
from numpy.typing import NDArray


def linked_groups(count: int, one: NDArray[np.integer], other: NDArray[np.integer]) -> NDArray[np.int32]:
    """For each of `count` nodes, the least node that links lead to. A link joins `one[n]` and `other[n]`."""
    group = np.arange(count, dtype=np.int32)
    while (apart := group[one] != group[other]).any():
        one, other = group[one[apart]], group[other[apart]]
        np.minimum.at(group, np.maximum(one, other), np.minimum(one, other))
        # A group that joined another may have done so through a chain of them.
        while ((further := group[group]) != group).any():
            group = further
    return group
