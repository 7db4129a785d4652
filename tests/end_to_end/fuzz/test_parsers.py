"""Whatever the text or the feed, its parser gives a result or an `InputError`. FUZZ_EXAMPLES sets the effort."""

import json
import os
from contextlib import suppress
from types import SimpleNamespace

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from groundline_contracts.errors import InputError
from groundline_copilot.grounding.check import check
from groundline_copilot.questions.land import read_land_question
from groundline_copilot.questions.market import read_market_question
from groundline_ingest.ozfs import read_feed
from groundline_jurisdictions.conditions import MAX_LENGTH, parse
from groundline_jurisdictions.intervals import Interval, operand
from tests.copilot.answers import grounds
from tests.support.feeds import at_least, at_most, district, write_feed

# The same examples on every run, and no clock: a busy machine cannot fail these.
effort = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 120)),
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

ATOMS = (
    "0",
    "1",
    "-1",
    "2.5",
    "1e299",
    "1e308",
    "1e999",
    "9" * 400,
    "'a'",
    "''",
    "TRUE",
    "None",
    "n",
    "wide",
    "word",
    "flag",
    "unknown",
    "1j",
    "b'a'",
    "[]",
)
FORMS = (
    *(
        f"({{}} {op} {{}})"
        for op in ("+", "-", "*", "/", "//", "%", "**", "<", "==", "!=", ">=", "and", "or", "&", "in", "not in")
    ),
    *(
        "min({}, {})",
        "max({}, {})",
        "floor({})",
        "ceil({})",
        "abs({})",
        "round({})",
        "-{}",
        "(not {})",
        "[{}, {}]",
        "({} if {} else {})",
        "{}.real",
        "{}[{}]",
    ),
)
VARIABLES = {"n": operand(3), "wide": Interval(-2.0, float("inf")), "word": operand("a"), "flag": operand(True)}

expressions = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(
        lambda form, parts: form.format(*parts * 3), st.sampled_from(FORMS), st.lists(inner, min_size=1, max_size=3)
    ),
    max_leaves=12,
)
scalars = (
    st.sampled_from([None, True, 0, -1, 1e308, 10**30, 10**400, "", " ", "NA", "\0", "\ud800", "front", "1/0"])
    | expressions
)
junk = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["expression", "condition", "min_val", "x"]), inner, max_size=2)
    ),
    max_leaves=4,
)

WORDS = (
    "9 0 1/0 0/0 1e99 1e-99 99999999999999999999 $ - . , ; % million hundred dozen one twenty half third and to"
    " point ½ § ( ) \n : units sq ft per not no is the a 2026 May parcel lot İ \0 x if rent rises falls double stars"
    " rated reviews above in Savannah St restaurant website without return price interest land.price = zip 31401"
    " guaranteed permit Section http:// _ ' | by from between respectively duplex months ² ﷺ ß k m II XL zone R-1 /"
    " cost"
)
pieces = st.builds(
    lambda word, times, gap: word * times + gap,
    st.sampled_from(WORDS.split(" ")),
    st.sampled_from([1] * 9 + [40]),
    st.sampled_from([" ", " ", ""]),
)
prose = st.lists(pieces, max_size=14).map("".join) | st.text(max_size=60)


def places(node):
    """Each (container, key) in a document, but for most of its coordinates."""
    for key in list(node) if isinstance(node, dict) else range(min(len(node), 2)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


@effort
@given(expressions | st.text(max_size=40))
@example("(" * 900 + "1" + ")" * 900)
@example("-" * (MAX_LENGTH - 1) + "1")
def test_conditions(text):
    with suppress(InputError):
        result = parse(text).evaluate(VARIABLES)
        # A NaN would compare false with everything, and so pass or fail a lot unseen.
        assert not isinstance(result, Interval) or result[0] <= result[1]


@effort
@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 10_000), junk), min_size=1, max_size=3))
def test_ozfs_feeds(tmp_path, edits):
    limits = {
        "height": at_most("35", condition="total_units > 1"),
        "setback_front": at_least(["20", "25"], min_max="max"),
    }
    paths = write_feed(tmp_path, [district(limits)])
    for file, place, value in edits:
        document = json.loads(paths[file].read_text())
        found = list(places(document))
        node, key = found[place % len(found)]
        node[key] = value
        paths[file].write_text(json.dumps(document))
    warnings = []
    with suppress(InputError):
        feed, set_aside = read_feed(*paths, warnings)
        assert len(feed.parcels) or set_aside
        assert warnings or not set_aside


@effort
@given(prose)
def test_questions(text):
    """A word that means nothing is always owned up to, whatever comes before it."""
    asked = f"{text}; xyzzy"
    land = read_land_question(asked)
    market = read_market_question(
        asked, SimpleNamespace(mentions=None, cities=["Savannah"], unmapped_categories=["tattoo (x)"])
    )
    assert "xyzzy" in " ".join(land.unread) and "xyzzy" in " ".join(market.unread)
    for change in land.changes:
        with suppress(InputError):
            change.settle("apartment", {})


@effort
@given(prose)
def test_figures_in_answers(text):
    said = f"{text} and 86,753 units"
    verdict = check(said, grounds("corner"))
    assert not verdict.ok
    assert all(
        found.text and said[found.start : found.end] == found.text for found in verdict.findings + verdict.figures
    )
