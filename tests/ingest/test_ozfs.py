import json

import pytest

from groundline_contracts.errors import InputError
from groundline_ingest.ozfs import parcels, read_feed
from tests.support.feeds import at_least, district, write_feed


def test_paradise_is_read_with_all_its_oddities(data):
    warnings = []
    feed, set_aside = read_feed(data / "paradise_tx/Paradise.zoning", data / "paradise_tx/Paradise.parcel", warnings)
    assert (len(feed.parcels), set_aside, warnings, len(feed.rules.districts)) == (421, 0, [], 7)
    unlabelled = [parcel for parcel in feed.parcels if "U" in parcel.sides]
    assert len(unlabelled) == 170 and not any("lot_width" in parcel.facts for parcel in unlabelled)
    assert sum("S" in parcel.sides for parcel in feed.parcels) == 177
    sizes = {use.id: (use.min_units, use.max_units) for use in feed.rules.uses}
    assert sizes == {"1_unit": (1, 1), "2_unit": (2, 2), "3_unit": (3, 3), "4_plus": (4, None), "townhome": (3, None)}


def test_an_expression_is_never_executed(tmp_path):
    trace = tmp_path / "ran"
    paths = write_feed(tmp_path, [district({"height": at_least(f"open({str(trace)!r}, 'w')")})])
    with pytest.raises(InputError, match=r"district R, height: The expression .open"):
        read_feed(*paths, [])
    assert not trace.exists()


def test_an_older_schema_is_named_as_such(tmp_path):
    with pytest.raises(InputError, match="older OZFS schema"):
        read_feed(*write_feed(tmp_path, [district({})], version="0.4.0"), [])


def statuses(folder, **properties):
    made = district({})
    made["properties"] = {"dist_abbr": "R", "constraints": {}} | properties
    [read] = read_feed(*write_feed(folder, [made]), warnings := [])[0].rules.districts
    return [permission.status.value for permission in read.permissions], warnings


def test_what_was_not_understood_is_no_prohibition(tmp_path):
    assert statuses(tmp_path) == (["prohibited", "prohibited"], [])
    assert statuses(tmp_path, colour="red")[0] == ["prohibited", "prohibited"]
    found, warnings = statuses(tmp_path, housing=["house"])
    assert (found, "not read: housing" in warnings[0]) == (["not_encoded", "not_encoded"], True)
    assert statuses(tmp_path, res_types_allowed=["house", "1_family"])[0] == ["permitted", "not_encoded"]


@pytest.mark.parametrize(
    ("properties", "meant"),
    [
        ({"res_type_allowed": ["house"]}, "res_types_allowed"),
        ({"constraints": {"height": at_least(9, conditions="lot_width > 50")}}, "condition"),
        ({"constraints": {"height": at_least(9) | {"max_vall": [{"expression": 30}]}}}, "max_val"),
    ],
)
def test_a_misspelt_key_is_refused_and_not_dropped(tmp_path, properties, meant):
    with pytest.raises(InputError, match=f"Did you mean '{meant}'"):
        statuses(tmp_path, **properties)


def test_standards_under_an_unknown_key_are_refused(tmp_path):
    with pytest.raises(InputError, match="standards under `limits`"):
        statuses(tmp_path, limits={"height": at_least(9)})


def test_plain_lots_are_built_as_the_general_method_builds_them(data, monkeypatch):
    paths = data / "paradise_tx/Paradise.zoning", data / "paradise_tx/Paradise.parcel"
    quickly = read_feed(*paths, [])[0].parcels
    monkeypatch.setattr(parcels, "plain_outlines", lambda lots: [None] * len(lots))
    assert read_feed(*paths, [])[0].parcels == quickly


def test_swapped_files_are_named_as_such(tmp_path):
    with pytest.raises(InputError, match=r"Give the \.zoning file first"):
        read_feed(*reversed(write_feed(tmp_path, [district({})])), [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_other_encodings_read_the_same(tmp_path, encoding):
    zoning, lots = write_feed(tmp_path, [district({})], muni_name="Cañón")
    zoning.write_text(json.dumps(json.loads(zoning.read_text()), ensure_ascii=False), encoding)
    assert read_feed(zoning, lots, [])[0].rules.name == "Cañón"


def test_a_misspelt_variable_is_warned_of_with_the_nearest_name(tmp_path):
    warnings = []
    read_feed(*write_feed(tmp_path, [district({"setback_rear": at_least("0.2 * lot_dpeth")})]), warnings)
    assert "Did you mean 'lot_depth'" in warnings[0]
