import pytest
from msgspec.structs import replace

from groundline_contracts.assumptions import Choices
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.study.analysis import analyse_finance
from groundline_geometry.study.analysis import analyse_site
from tests.support.feeds import at_most, district, write_feed
from tests.support.screens import load_feed


@pytest.mark.parametrize(
    ("standing", "given", "flagged"),
    [
        (1500, {}, True),
        (1500, {"site.demolition_area": 0}, False),
        (1500, {"site.demolition_area": 1500}, False),
        (0, {}, False),
    ],
)
def test_a_building_on_record_is_flagged_until_its_demolition_is_chosen(tmp_path, standing, given, flagged):
    jurisdiction, (parcel,) = load_feed(write_feed(tmp_path, [district({"stories": at_most(2)})]))
    choices = Choices(catalogue_with(), given)
    site, values = analyse_site(
        replace(parcel, facts=parcel.facts | {"building_area": standing}), jurisdiction, choices
    )
    messages = [flag.message for flag in analyse_finance(site, values, choices).flags if flag.code == "demolition"]
    assert ["1,500 sq ft" in message for message in messages] == [True] * flagged
