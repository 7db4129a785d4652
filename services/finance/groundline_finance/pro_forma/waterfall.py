"""Sharing the equity's flows between an investor and a sponsor."""

from typing import NamedTuple

import numpy as np

from groundline_finance.irr.roots import Floats


class Waterfall(NamedTuple):
    investor: Floats
    sponsor: Floats
    # Part of the sponsor's flows.
    promote: float


def waterfall(flows: Floats, investor_share: float, preferred_rate: float, promote_share: float) -> Waterfall:
    """Both pay in, and are paid, by their shares until the capital has come back with the preferred return, which
    compounds each period. Of every dollar after that the sponsor first takes its promote. There is no catch-up, and
    no clawback of a promote that a later call for capital follows.
    """
    owed, promotes = 0.0, np.zeros(len(flows))
    for period, flow in enumerate(flows.tolist()):
        owed *= 1 + preferred_rate
        promotes[period] = max(flow - owed, 0.0) * promote_share
        owed = max(owed - flow, 0.0)
    investor = (flows - promotes) * investor_share
    return Waterfall(investor, flows - investor, float(promotes.sum()))
