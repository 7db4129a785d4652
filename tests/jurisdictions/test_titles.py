from groundline_contracts.market import MarketFilters
from groundline_jurisdictions.trades.titles import describe_filters


def test_filters_that_are_not_given_leave_no_trace_in_a_title():
    assert describe_filters(MarketFilters()) == "All businesses"
    assert describe_filters(MarketFilters(zip="31401")) == "All businesses, in ZIP 31401"
