"""Outlines as Shapely's shapes."""

from typing import Any

import shapely

from groundline_contracts.site import Outline


def shape_of(outline: Outline) -> Any:
    return shapely.make_valid(
        shapely.MultiPolygon([(part[0], part[1:]) for part in outline]), method="structure", keep_collapsed=False
    )
