"""Inputs that once crashed a parser, or kept it busy without end."""

import json
import math

import pytest

from groundline_contracts.errors import InputError
from groundline_copilot.grounding.check import MOST_FIGURES, check
from groundline_copilot.grounding.study import read_study
from groundline_copilot.questions.land import read_land_question
from groundline_ingest.features import open_features
from groundline_ingest.ozfs import read_feed
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.intervals import operand
from tests.copilot.answers import grounds
from tests.support.feeds import RES_TYPES, at_most, district, feature, write_feed

# Every edge of this star crosses nearly every other.
STAR = [[10 + math.cos(n * math.tau * 100 / 201) / 100, math.sin(n * math.tau * 100 / 201) / 100] for n in range(201)]
RING = [*STAR, STAR[0]]


def nested(form, depth):
    return form.format(nested(form, depth - 1)) if depth else "n"


class Counted(dict):
    reads = 0

    def get(self, name):
        self.reads += 1
        assert self.reads == 1
        return operand(1)


@pytest.mark.parametrize("form", ["0 < ({}) < 2", "({}) in (1, 2, 3)"])
def test_an_operand_is_worked_out_once_however_deep_it_lies(form):
    assert parse(nested(form, 35)).holds(Counted()) == (1, 1)


@pytest.mark.parametrize(
    "text", ["n" + ".a" * 990, "1" + "**1" * 600, "n" + "()" * 990], ids=["dots", "powers", "calls"]
)
def test_a_deep_expression_outside_the_language_is_refused(text):
    with pytest.raises(InputError, match="not part of the language"):
        parse(text)


@pytest.mark.parametrize(
    "text", ["1e299 * 1e299 - 1e299 * 1e299", "1e299 * 1e299 * 0", "1e299 * 1e299 / (1e299 * 1e299)"]
)
def test_what_comes_of_an_overflow_is_undecided(text):
    assert parse(f"{text} > 35").decide({}) is None


def feed_with(folder, *features, file=1, **header):
    paths = write_feed(folder, [district({"height": at_most("35")})], **header)
    document = json.loads(paths[file].read_text())
    paths[file].write_text(json.dumps(document | {"features": [*document["features"], *features]}))
    warnings = []
    return read_feed(*paths, warnings)[0], warnings


@pytest.mark.parametrize(
    ("coordinates", "said"),
    [
        ([[10**400, 0], [1, 1]], "not GeoJSON"),
        (json.loads("[" * 700 + "]" * 700), "not GeoJSON"),
        ([[math.inf, 0], [1, 1]], "not a number"),
    ],
    ids=["huge", "deep", "infinite"],
)
def test_absurd_coordinates(tmp_path, coordinates, said):
    with pytest.raises(InputError, match=said):
        feed_with(tmp_path, feature("LineString", coordinates, parcel_id="2", side="front"))


def test_an_absurd_width_is_left_out(tmp_path):
    centre = feature("Point", [10, 0], parcel_id="1", side="centroid", lot_width=10**400, lot_depth=200)
    facts = feed_with(tmp_path, centre)[0].parcels[0].facts
    assert (facts.get("lot_width"), facts["lot_depth"]) == (None, 200)


def test_a_tangle_is_not_mended(tmp_path):
    feed, warnings = feed_with(tmp_path, feature("LineString", RING, parcel_id="2", side="front"))
    assert len(feed.parcels) == 1 and "cross one another" in warnings[0]
    zone = feature("Polygon", [RING], dist_abbr="S")
    with pytest.raises(InputError, match="district S cannot be mended"):
        feed_with(tmp_path, zone, file=0)
    bow_tie = feature("Polygon", [[[10, 0], [10.1, 0.1], [10.1, 0], [10, 0.1], [10, 0]]])
    (path := tmp_path / "map.geojson").write_text(
        json.dumps({"type": "FeatureCollection", "features": [zone, bow_tie]})
    )
    with open_features(path) as features:
        (batch,) = features.batches(features.placing(), 1000)
    assert "cross one another" in batch.problems[0] and batch.shapes[1].area == pytest.approx(0.005)


def test_a_long_chain_of_definitions_is_refused(tmp_path):
    chain = {f"a{n}": [{"expression": f"a{n + 1}"}] for n in range(600)}
    with pytest.raises(InputError, match="a0 rests on more than 8"):
        feed_with(tmp_path, definitions={"res_type": RES_TYPES} | chain)


def test_a_definition_of_many_cases(tmp_path):
    never = [{"condition": f"total_units == {-n}", "expression": "none"} for n in range(300)]
    uses = feed_with(tmp_path, definitions={"res_type": never + RES_TYPES})[0].rules.uses
    assert [(use.id, use.min_units, use.max_units) for use in uses] == [("house", 1, 1), ("flats", 2, None)]


@pytest.mark.parametrize("word", ["CITY", "LLC", "LIMIT", "İİx"])
def test_capitals_that_begin_like_a_roman_numeral(word):
    assert check(f"{word}. You can build 9 units.", grounds("corner")).ok
    assert read_land_question(f"{word}: can I build 9 units?").wanted_units == 9


def test_too_many_figures_are_refused_and_none_is_dropped_unseen():
    (finding,) = check("9 units, " * (MOST_FIGURES + 1), grounds("corner")).findings
    assert "in parts" in finding.reason
    question = read_land_question("What if " + "rents fall 1%, " * 40)
    assert len(question.changes) == 30 and len(question.unread) >= 10


def test_a_study_with_a_number_too_large_for_a_float():
    with pytest.raises(InputError, match="too large"):
        read_study({"values": {"cost.total": {"value": 10**400, "unit": "USD"}}})
