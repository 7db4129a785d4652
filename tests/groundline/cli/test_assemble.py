"""The table that `groundline assemble` prints."""

import re


def test_money_is_rounded_as_in_a_study_and_each_column_has_its_confidence(stack):
    lines = stack.run("assemble", "demo", "K-101", "K-102").stdout.splitlines()
    rows = {name: cells for name, *cells in (re.split(r" {2,}", line.strip()) for line in lines[1:7])}
    assert rows.pop("Confidence") == ["estimated"] * 4 + ["provisional"]
    for *_, land_value in rows.values():
        assert len(re.sub(r"\D", "", land_value).rstrip("0")) <= 3
    study = stack.run("study", "demo", "K-101").stdout
    assert re.search(r"Residual land value +(\S+) +provisional", study)[1] == rows["K-101"][-1]
