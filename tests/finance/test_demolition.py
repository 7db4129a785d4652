import pytest
from msgspec.structs import replace

from groundline_contracts.assumptions import Choices
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.study.analysis import analyse_finance
from groundline_geometry.study.analysis import analyse_site
from tests.support.feeds import at_most, district, write_feed
from tests.support.screens import load_feed


@pytest.mark.parametrize(
    ("standing", "given", "demolished"),
    [(1500, {}, 1500), (1500, {"site.demolition_area": 0}, 0), (1500, {"site.demolition_area": 900}, 900), (0, {}, 0)],
)
def test_demolition_follows_from_what_stands_unless_it_is_set(tmp_path, standing, given, demolished):
    jurisdiction, (parcel,) = load_feed(write_feed(tmp_path, [district({"stories": at_most(2)})]))
    choices = Choices(catalogue_with(), given | {"cost.demolition_rate": 10, "cost.location_factor": 1})
    site, values = analyse_site(
        replace(parcel, facts=parcel.facts | {"building_area": standing}), jurisdiction, choices
    )
    analyse_finance(site, values, choices)
    assert values["cost.demolition"].value == 10 * demolished
