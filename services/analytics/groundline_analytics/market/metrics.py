"""The count, the average rating, the median reviews, the website share and the counts by ZIP."""

import numpy as np

from groundline_analytics.market.selection import Selection
from groundline_analytics.market.table import LocationTable, Rows
from groundline_contracts.businesses import Status
from groundline_contracts.market import UNKNOWN, MarketMetrics, Ratings, Reviews, Websites

NO_WAY_TO_SAY_NO = (
    "This source never says that a business has no website, so the website share is 100% by construction. "
    "A blank is unknown, not a no."
)
_SMALL_SAMPLE = 5


def _ratings(table: LocationTable, rows: Rows) -> Ratings:
    ratings = table.rating.take(rows)
    n = len(ratings) - int(np.count_nonzero(np.isnan(ratings)))
    # No rating is negative, so `fmax` turns only the missing ones to 0. Twelve digits are the same on any processor.
    mean = float(f"{np.fmax(ratings, 0, out=ratings).sum() / n:.12g}") if n else None
    return Ratings(mean=mean, n=n, scale=table.content.rating_scale)


def _reviews(table: LocationTable, rows: Rows) -> Reviews:
    """Counting the rows at each number of reviews finds the middle without sorting them."""
    at_most = np.bincount(table.review_ranks.take(rows), minlength=len(table.review_counts)).cumsum()
    if not (n := int(at_most[~np.isnan(table.review_counts)].max(initial=0))):
        return Reviews(median=None, n=0)
    middle = table.review_counts[np.searchsorted(at_most, [(n + 1) // 2, n // 2 + 1])]
    return Reviews(median=float(middle.mean()), n=n)


def _websites(table: LocationTable, rows: Rows) -> Websites:
    counts = table.website.tally(rows)[0]
    yes, no = counts.get("yes", 0), counts.get("no", 0)
    percent = float(f"{100 * yes / (yes + no):.12g}") if yes + no else None
    return Websites(with_=yes, without=no, unknown=counts.get(UNKNOWN, 0), percent=percent)


def measure(table: LocationTable, selection: Selection) -> MarketMetrics:
    rows = selection.rows
    rating, website = _ratings(table, rows), _websites(table, rows)
    by_zip, no_zip = table.zip.tally(rows)
    warnings = [*selection.warnings, *table.content.caveats]
    if table.dataset.invented:
        warnings.insert(0, "These businesses are invented, for demonstration.")
    if website.with_ and not table.can_say_no_website:
        warnings.append(NO_WAY_TO_SAY_NO)
    if 0 < rating.n < _SMALL_SAMPLE:
        warnings.append(f"The average rating rests on a small sample: n = {rating.n}.")
    return MarketMetrics(
        count=len(rows),
        rating=rating,
        reviews=_reviews(table, rows),
        website=website,
        by_zip=by_zip | {UNKNOWN: no_zip},
        dataset_sha256=table.dataset.sha256,
        by_category=table.by_category(rows),
        filters=selection.filters,
        status_unknown=table.status.tally(rows)[0].get(Status.UNKNOWN, 0),
        excluded=table.status.tally(selection.closed)[0],
        without_coordinates=selection.without_coordinates,
        warnings=tuple(warnings),
        candidates=selection.candidates,
        category_unknown=selection.category_unknown,
    )
