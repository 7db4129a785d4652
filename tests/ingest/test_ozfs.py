import json

import pytest

from groundline_contracts.errors import InputError
from groundline_ingest.ozfs import read_feed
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


def test_swapped_files_are_named_as_such(tmp_path):
    with pytest.raises(InputError, match=r"Give the \.zoning file first"):
        read_feed(*reversed(write_feed(tmp_path, [district({})])), [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_other_encodings_read_the_same(tmp_path, encoding):
    zoning, parcels = write_feed(tmp_path, [district({})], muni_name="Cañón")
    zoning.write_text(json.dumps(json.loads(zoning.read_text()), ensure_ascii=False), encoding)
    assert read_feed(zoning, parcels, [])[0].rules.name == "Cañón"


def test_a_misspelt_variable_is_warned_of_with_the_nearest_name(tmp_path):
    warnings = []
    read_feed(*write_feed(tmp_path, [district({"setback_rear": at_least("0.2 * lot_dpeth")})]), warnings)
    assert "Did you mean 'lot_depth'" in warnings[0]
