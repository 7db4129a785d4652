"""A report that changes while no engine's version does would make every stored report fail to verify."""

import json

import pytest

from tests.compatibility.pinned_reports import CASES, PINS, fingerprint


@pytest.mark.parametrize("case", CASES)
def test_the_same_versions_give_the_same_report(paradise, cambridge, case):
    with paradise.client() as client:
        made_by, digest = fingerprint(client, case)
    pinned = json.loads(PINS.read_text())[case]
    assert made_by in pinned, "These versions are new: run `python -m tests.compatibility.pinned_reports`."
    assert digest == pinned[made_by], "The report has changed: raise the version of the engine that changed it."
