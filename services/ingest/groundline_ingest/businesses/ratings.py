"""The scale that a source's ratings are on. Ratings are never converted from one scale to another."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from groundline_contracts.errors import InputError

_USUAL_TOPS = (5.0, 10.0, 100.0)


class Scale(NamedTuple):
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"


def declared_scale(text: str) -> Scale:
    match = re.fullmatch(r"(?:(\d{1,3}) ?(?:-|–|to|\.\.) ?)?(\d{1,3})(?:\.0)?", text.strip())
    if not match or float(match[1] or 0) >= float(match[2]):
        raise InputError("bad_option", f"A rating scale is its top, such as 5, or a range, such as 1-5; not {text!r}.")
    return Scale(float(match[1] or 0), float(match[2]))


def detected_scale(ratings: NDArray[np.float64]) -> Scale:
    """The smallest usual scale that fits. A stray 45 among ratings out of 5 is a slip, and sets no scale."""
    if ratings.max() <= 2 and ratings.min() < 1:
        return Scale(0, 2)
    for top, next_top in pairwise(_USUAL_TOPS):
        within = np.mean(ratings <= top)
        if within >= 0.95 or (within > 0.6 and not np.any((ratings > top) & (ratings <= next_top))):
            return Scale(0, top)
    return Scale(0, _USUAL_TOPS[-1])
