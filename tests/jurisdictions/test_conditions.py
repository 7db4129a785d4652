import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundline_contracts.errors import InputError
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.intervals import Interval


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("known > 2 or unknown > 2", True),
        ("known < 2 and unknown > 2", False),
        ("known > 2 and unknown > 2", None),
        ("not unknown", None),
        ("kind == 'corner'", True),
        ("unknown == 'corner'", None),
        ("kind not in ('flag', 'through')", True),
        ("flag == TRUE", True),
        ("1 < known <= 3", True),
        ("0.07 * 100 <= 7", True),
        ("known / 0 > 1", None),
    ],
)
def test_conditions_follow_kleenes_three_valued_logic(text, verdict):
    assert parse(text).decide({"known": 3, "kind": "corner", "flag": True}) is verdict


@pytest.mark.parametrize(
    "text",
    ["__import__('os')", "open('x')", "a.b", "a[0]", "9 ** 9 ** 9", "lambda: 1", "f'{a}'", "1e999", "-" * 100 + "1"],
)
def test_anything_outside_the_language_is_refused_by_name(text):
    with pytest.raises(InputError) as refusal:
        parse(text)
    assert repr(text) in refusal.value.message


@given(*[st.lists(st.integers(-20, 20), min_size=3, max_size=3).map(sorted)] * 2)
def test_a_range_holds_the_result_for_every_value_inside_it(a, b):
    expression = parse("max(a * b - a, 3) + (a if b > 0 else -b) / 4")
    low, high = expression.evaluate({"a": Interval(float(a[0]), float(a[2])), "b": Interval(float(b[0]), float(b[2]))})
    x, y = a[1], b[1]
    assert low <= max(x * y - x, 3) + (x if y > 0 else -y) / 4 <= high
