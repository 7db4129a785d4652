"""A server's answer that holds only the first of its features."""

import re

# ArcGIS says so at the top of its answer, or under `properties`.
_CUT_SHORT = re.compile(r'"exceededTransferLimit"\s*:\s*true')
# A WFS or an OGC API counts the features that matched, and those that it sent.
_COUNT = re.compile(r'"(numberMatched|totalFeatures|numberReturned)"\s*:\s*(\d{1,15})')
_NEXT_PAGE = re.compile(r'"rel"\s*:\s*"next"')


def is_one_page(members: str) -> bool:
    """From the JSON text that stands before the features and after them."""
    counts = {name: int(count) for name, count in _COUNT.findall(members)}
    returned = counts.pop("numberReturned", None)
    # Some servers link to a next page even from the last, so the counts come first.
    if returned is not None and counts:
        return returned < max(counts.values())
    return bool(_CUT_SHORT.search(members) or _NEXT_PAGE.search(members))
