import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundline_contracts.assumptions import CATALOGUE, Choices
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence, Engine, Evidence, Unknown, cover_of

ORDER = ["verified", "estimated", "provisional"]


def rule(evidence, id, value, confidence):
    return evidence.rule(id, id, value, "ft", Confidence(confidence), citation="a code", effective=None)


@given(st.lists(st.sampled_from(ORDER), min_size=1, max_size=6))
def test_a_chain_of_calculations_is_as_sure_as_its_weakest_rule(levels):
    evidence = Evidence(Engine("test", "1", "zoning"))
    total = rule(evidence, "start", 0, "verified")
    for n, level in enumerate(levels):
        total = evidence.derive(
            f"sum{n}", "", "ft", "a + b", [total, rule(evidence, f"r{n}", 1, level)], lambda a, b: a + b
        )
    weakest = max(levels, key=ORDER.index)
    assert (total.value, total.confidence) == (len(levels), weakest)
    cover = cover_of(evidence.values)
    assert cover.confidence == weakest
    assert set(cover.causes) == {f"r{n}" for n, level in enumerate(levels) if level == weakest != "verified"}


def test_an_unknown_input_passes_on_its_reason_and_no_number():
    evidence = Evidence(Engine("test", "1", "zoning"))
    result = evidence.derive("out", "", "ft", "", [rule(evidence, "in", Unknown("not surveyed"), "verified")], 12.0)
    assert (result.value, result.reason, result.confidence) == (None, "not surveyed", "provisional")


@pytest.mark.parametrize("value", [math.nan, math.inf])
def test_a_value_is_never_nan_or_infinite(value):
    with pytest.raises(ValueError, match="only a reason"):
        rule(Evidence(Engine("test", "1", "zoning")), "x", value, "verified")


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("land.price", "$250,000", 250_000),
        ("loan.rate", "6.5%", 0.065),
        ("loan.rate", 0.07, 0.07),
        ("site.subdivide", "Yes", True),
    ],
)
def test_assumptions_are_read_as_people_type_them(name, typed, meant):
    assert Choices(CATALOGUE, {name: typed}).peek(name) == meant


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("land.prise", "1", "Did you mean 'land.price'"),
        ("loan.rate", "8", "write 6% or 0.06"),
        ("land.price", "nan", "give a number"),
        ("land.price", "1,5", "give a number"),
        ("schedule.construction_months", "2.5", "whole number"),
    ],
)
def test_a_bad_assumption_is_refused_with_its_mend(name, typed, message):
    with pytest.raises(InputError, match=message):
        Choices(CATALOGUE, {name: typed})
