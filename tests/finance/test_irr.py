"""Vectors from Microsoft's function help, finance textbooks, and bug reports against numpy-financial and pyxirr."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundline_finance.irr.roots import irr, npv

MICROSOFT = [-70000, 12000, 15000, 18000, 21000, 26000]


@pytest.mark.parametrize(
    ("flows", "roots", "tolerance"),
    [
        (MICROSOFT, [0.086630948], 1e-9),
        (MICROSOFT[:5], [-0.021244848], 1e-9),
        (MICROSOFT[:3], [-0.443506941], 1e-9),
        ([-1.6, 10, -10], [0.25, 4], 1e-9),
        ([-17000, 16000, 16000, 16000, 16000, -52000], [0.0677, 0.6536], 5e-5),
        ([-252, 1431, -3035, 2850, -1000], [1 / 4, 1 / 3, 3 / 7, 2 / 3], 1e-9),
        ([100, -300, 250], [], 0),
        ([-50, -100, 600, 300, -100], [-0.76890, 1.85442], 5e-6),
        ([-1678.87, 771.96, 1814.05, 3520.30, 3552.95, 3584.99, 4789.91, -1], [1.00427], 5e-6),
        ([-10000] + [327.24625] * 16, [-0.067654], 5e-7),
        ([-172545.848122807] + [787.735232517999] * 480, [0.0038401], 5e-8),
        ([87.17] * 12 + [-86.43], [-0.502073], 5e-7),
        ([0, 0, -100, 110, 0], [0.1], 1e-12),
        ([5, 5], [], 0),
        ([0, 0], [], 0),
        # The curve only touches zero.
        ([-1, 2, -1], [0], 1e-9),
        # Roots a hundredth of a basis point apart.
        (np.poly([1.1, 1.100001]), [0.1, 0.100001], 1e-8),
    ],
)
def test_every_root_is_found_and_none_is_picked_from_several(flows, roots, tolerance):
    result = irr(flows)
    assert result.roots == pytest.approx(roots, abs=tolerance)
    assert result.status == {0: "undefined", 1: "unique"}.get(len(roots), "multiple")
    assert result.irr == (result.roots[0] if len(roots) == 1 else None)


@given(st.sets(st.integers(-9, 40), min_size=1, max_size=5))
def test_flows_built_from_chosen_rates_give_those_rates_back(tenths):
    rates = sorted(n / 10 for n in tenths)
    assert irr(np.poly([1 + rate for rate in rates])).roots == pytest.approx(rates, abs=1e-6)


def test_npv_matches_microsofts_examples():
    assert npv(0.10, np.array([0.0, -10000, 3000, 4200, 6800])) == pytest.approx(1188.44, abs=0.005)
    assert npv(0.08, np.array([-40000.0, 8000, 9200, 10000, 12000, 14500])) == pytest.approx(1922.06, abs=0.005)


def test_the_command_needs_no_stack(cli):
    assert cli.json("irr", "--", -1.6, 10, -10) == {
        "status": "multiple",
        "irr": None,
        "roots": pytest.approx([0.25, 4]),
    }
    assert "cannot be 'ten'" in cli.run("irr", "--", -5, "ten", status=2).stderr
    assert not cli.home.exists()
