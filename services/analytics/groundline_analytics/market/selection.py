"""Which locations pass a set of filters."""

from typing import NamedTuple

import msgspec
import numpy as np

from groundline_analytics.market.places import Neighbourhoods, within
from groundline_analytics.market.table import LocationTable, Mask, Rows
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.market import UNKNOWN, MarketFilters
from groundline_jurisdictions.trades.categories import categories, find_category, require_category
from groundline_parcels.places import normal_city, normal_zip
from groundline_parcels.states import STATES, normal_state

NO_BOUNDARIES = "Neighbourhood boundaries are not loaded."


class Selection(NamedTuple):
    # As applied: a category is its id, and a city or ZIP is in its normal form.
    filters: MarketFilters
    # The open locations that pass every filter.
    rows: Rows
    # Those that pass, and are closed or inactive.
    closed: Rows
    # Open locations that pass the filters on the business itself, wherever they are.
    anywhere: Mask
    # Open locations that have no coordinates, and pass the filters that need none.
    without_coordinates: int
    warnings: list[str]
    # Under a filter on category: the open locations that pass the others, and how many of those have no known category.
    candidates: int = 0
    category_unknown: int = 0


def _category(table: LocationTable, text: str, warnings: list[str], is_narrowed: bool) -> tuple[str, Mask]:
    label = " ".join(text.casefold().replace("_", " ").split())
    if find_category(text) is None:
        if label in table.source_category.code_of:
            return label, table.source_category.equal(label)
        unmapped_labels = [name for name in table.source_category.names[:5000] if not find_category(name)]
        if hint := did_you_mean(label, unmapped_labels):
            raise InputError("unknown_category", f"There is no category {text!r}.{hint}")
    category = require_category(text)
    as_named = label in (category.id.replace("_", " "), category.name.casefold())
    read_as = "" if as_named else f"{text!r} was read as {category.id}. "
    narrower = category.narrower or "one speciality within it"
    if not is_narrowed:
        warnings.append(
            f"{read_as}The category is wide: a count of {category.name.lower()} says nothing of {narrower}."
        )
    return category.id, table.in_category(category.id)


def _zip(text: str) -> str:
    if code := UNKNOWN if text.strip().casefold() == UNKNOWN else normal_zip(text):
        return code
    raise InputError("bad_zip", f"{text!r} is not a ZIP. Give five digits, such as 31401, or {UNKNOWN}.")


def _of_the_business(table: LocationTable, filters: MarketFilters, warnings: list[str]) -> Mask:
    """The filters on the business itself, other than its category."""
    passing = np.ones(len(table.counted), dtype=bool)
    if filters.website:
        passing &= table.website.equal(filters.website)
    # A missing number is NaN, which fails any comparison.
    if filters.min_rating is not None:
        passing &= table.rating >= filters.min_rating
        if (top := table.content.rating_scale) is not None and filters.min_rating > top:
            warnings.append(f"This dataset's ratings go only up to {top:g}, so nothing passes the rating filter.")
    if filters.min_reviews is not None:
        passing &= table.reviews >= filters.min_reviews
    if filters.max_rating is not None:
        passing &= table.rating <= filters.max_rating
    if filters.max_reviews is not None:
        passing &= table.reviews <= filters.max_reviews
    if filters.name is not None:
        passing &= table.named(filters.name)
        warnings.append(
            f"This is a match on the words “{filters.name}” in a name or in the source's own label. "
            "A business of that kind that goes by other words is missed."
        )
    if filters.excluding and (left_out := msgspec.to_builtins(filters.excluding)):
        excluded = select(table, MarketFilters(**left_out))
        passing[excluded.rows] = passing[excluded.closed] = False
    warnings += unanswerable(table, filters)
    return passing


def unanswerable(table: LocationTable, filters: MarketFilters) -> list[str]:
    """Filters on something that the source never records. Their count of 0 says nothing of the market."""
    blind = {
        "This dataset has no ratings, so nothing passes a rating filter.": (filters.min_rating, filters.max_rating)
        != (None, None)
        and table.content.rating_scale is None,
        "This dataset has no review counts, so nothing passes a filter on them.": (
            filters.min_reviews,
            filters.max_reviews,
        )
        != (None, None)
        and np.isnan(table.review_counts).all(),
        "This source never says that a business has no website, so nothing passes that filter. "
        "A blank is unknown, not a no.": filters.website == "no" and not table.can_say_no_website,
    }
    return [words for words, holds in blind.items() if holds]


def uncovered(table: LocationTable, filters: MarketFilters) -> str | None:
    """Why the count is unknown, where the dataset has no record of any kind in the place, or none of the category anywhere."""
    if filters.category in categories() and not table.in_category(str(filters.category)).any():
        return "The dataset has no location in this category anywhere, so it may not cover it: the count is not known."
    here, places = np.ones(len(table.counted), dtype=bool), []
    if filters.city is not None:
        here &= table.city.equal(filters.city)
        places.append(filters.city)
    if filters.state is not None:
        here &= table.state.equal(filters.state)
        places.append(filters.state)
    if filters.zip not in (None, UNKNOWN) and filters.zip not in table.zip.code_of:
        here, places = ~np.ones_like(here), [f"ZIP {filters.zip}"]
    if here.any() or not places:
        return None
    return (
        f"The dataset has no record of any kind in {', '.join(places)}, so it may not cover it: the count is not known."
    )


def _city_warning(table: LocationTable, city: str, state: str | None) -> str:
    if city not in table.city.code_of:
        if normal_state(city) in STATES.values():
            return f"No location in this dataset has the city {city!r}. That is a state: filter by state."
        alike = [name for name in table.city.names if name[:1] == city[:1]][:2000]
        return f"No location in this dataset has the city {city!r}.{did_you_mean(city, alike)}"
    postal = "The city is the one in each postal address, which may lie outside its limits."
    if state is None and len(states := table.states_of(city)) > 1:
        return f"This counts every {city}: in {', '.join(states)}. Give a state for one of them. {postal}"
    return postal


def _state(table: LocationTable, text: str) -> str:
    state = normal_state(text)
    if not table.state.names:
        raise InputError("missing_input", "No location in this dataset has a state: filter by ZIP or city.")
    if state not in table.state.code_of and state not in STATES.values():
        hint = did_you_mean(text.title(), [*STATES.values(), *table.state.names])
        raise InputError("unknown_state", f"There is no state {text!r}.{hint} Give its name or its postal code.")
    return state


def _gaps(table: LocationTable, filters: MarketFilters) -> list[str]:
    """A count of 0 may be a gap in the records, and not in the market."""
    lacks = {
        "of any kind within this radius": filters.near and not within(table, ~table.unplaced, filters.near).any(),
    }
    return [
        f"The dataset has no location {what}, so it may not cover it." for what, lacking in lacks.items() if lacking
    ]


def select(table: LocationTable, filters: MarketFilters, neighbourhoods: Neighbourhoods | None = None) -> Selection:
    warnings: list[str] = []
    category, in_category = None, np.ones(len(table.counted), dtype=bool)
    if filters.category is not None:
        category, in_category = _category(table, filters.category, warnings, filters.name is not None)
    passing = _of_the_business(table, filters, warnings)
    anywhere = passing & in_category & table.counted
    city = state = code = neighbourhood = None
    if filters.city is not None:
        passing &= table.city.equal(city := normal_city(filters.city))
        warnings.append(_city_warning(table, city, filters.state))
    if filters.state is not None:
        if stateless := np.count_nonzero(passing & table.counted & table.state.equal(None)):
            warnings.append(f"Left out for lack of a state, though they may be in it: {stateless:,}.")
        passing &= table.state.equal(state := _state(table, filters.state))
    if filters.zip is not None:
        code = _zip(filters.zip)
        passing &= table.zip.equal(None if code == UNKNOWN else code)
    unplaced = int(np.count_nonzero(passing & in_category & table.counted & table.unplaced))
    if filters.neighbourhood is not None:
        if neighbourhoods is None:
            raise InputError("missing_input", f"{NO_BOUNDARIES} Load them with `groundline ingest boundaries`.")
        number = neighbourhoods.map.number_of(filters.neighbourhood)
        neighbourhood = neighbourhoods.map.boundaries[number].name
        passing &= neighbourhoods.numbers == number
    if filters.near:
        passing = within(table, passing, filters.near)
    if filters.near or neighbourhood:
        if table.unplaced.all():
            raise InputError("missing_input", "No location in this dataset has coordinates: filter by ZIP or city.")
        if unplaced:
            warnings.append(f"Left out for lack of coordinates, though they may be in the area: {unplaced:,}.")
    applied = msgspec.structs.replace(
        filters, category=category, city=city, state=state, zip=code, neighbourhood=neighbourhood
    )
    candidates = unknown = 0
    if category is not None:
        # A label that is taken as written can be hidden only by a blank.
        unread = table.category_unknown if category in categories() else table.source_category.equal(None)
        candidates, unknown = (int(np.count_nonzero(passing & table.counted & each)) for each in (True, unread))
        if unknown:
            warnings.append(f"Open locations in none of our categories, which a category leaves out: {unknown:,}.")
    passing &= in_category
    rows = np.flatnonzero(passing & table.counted)
    closed = np.flatnonzero(passing & ~table.counted)
    if not len(rows):
        warnings += filter(None, [uncovered(table, applied), *_gaps(table, applied)])
    return Selection(applied, rows, closed, anywhere, unplaced, warnings, candidates, unknown)
