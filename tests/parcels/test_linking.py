import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from groundline_parcels.linking import linked_groups


@pytest.mark.parametrize("links", [0, 100, 250, 500, 2000])
def test_the_groups_are_scipys(links):
    one, other = np.random.default_rng(links).integers(0, 500, (2, links))
    _, theirs = connected_components(coo_array((np.ones(links), (one, other)), shape=(500, 500)), directed=False)
    assert linked_groups(500, one, other).tolist() == np.unique(theirs, return_index=True)[1][theirs].tolist()
