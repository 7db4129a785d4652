"""The table that `groundline report diff` prints."""

import re


def test_no_two_rows_have_the_same_name(stack):
    studies = [stack.json("study", "demo", "K-101", *more) for more in ((), ("--set", "apartment.hard_cost=250"))]
    printed = stack.run("report", "diff", *(study["report"]["sha256"] for study in studies)).stdout
    names = [re.split(r" {2,}", line.strip())[0] for line in printed.partition("Figures\n")[2].splitlines()]
    assert len(names) == len(set(names))
    assert "Residual land value, single-stair block [candidate.multifamily.single_stair.land_value]" in names
    assert "Building cost, apartment" in names
