"""Named areas such as neighbourhoods or city limits, from a map file under the role `boundaries`.

The options are `name_column`, `layer` and `crs`, beside those of a `Provenance`.
"""

from collections import defaultdict
from typing import Any

import pyproj
import shapely

from groundline_contracts.base import encode
from groundline_contracts.businesses import Boundary, BoundaryContent
from groundline_contracts.errors import InputError, Question
from groundline_contracts.units import SQ_METRES_PER_SQ_MILE
from groundline_ingest.businesses.provenance import Provenance
from groundline_ingest.features import limits, open_features
from groundline_ingest.features.cells import Columns, text_of
from groundline_ingest.loading.source import Ingested, Source
from groundline_ingest.loading.storing import store
from groundline_runtime.stores import Stores

KIND = "boundaries"

_NAMES = ("name", "neighborhood", "neighbourhood", "nbhd_name", "nbhd", "label", "city", "municipality", "namelsad")


def _boundary(name: str, parts: list[Any]) -> Boundary:
    shape = shapely.normalize(shapely.union_all(sorted(parts, key=shapely.to_wkb)))
    sq_metres = abs(pyproj.Geod(ellps="WGS84").geometry_area_perimeter(shape)[0])
    return Boundary(name=name, wkb=shapely.to_wkb(shape), sq_miles=float(f"{sq_metres / SQ_METRES_PER_SQ_MILE:.6g}"))


def ingest(source: Source, stores: Stores) -> Ingested:
    """Features that share a name are one area."""
    provenance = Provenance.of(source.options)
    options = {name: str(value) for name, value in source.options.items()}
    parts: dict[str, list[Any]] = defaultdict(list)
    rows, warnings = 0, []
    with open_features(source.file(KIND), layer=options.get("layer")) as features:
        columns = Columns(features.name, features.columns)
        column = columns.named(options["name_column"]) if "name_column" in options else columns.guess(_NAMES)
        if column is None:
            message = f"No column of {features.name} seems to hold the areas' names."
            raise InputError("missing_column", message, Question.of("name_column", features.columns))
        for batch in features.batches(features.placing(options.get("crs")), limits.ZONE_VERTICES):
            for n, name in enumerate(map(text_of, batch.cells(column))):
                if problem := batch.problems.get(n) or (None if name else "it has no name"):
                    warnings.append(f"Feature {rows + n + 1} was left out: {problem}.")
                else:
                    parts[name].append(batch.shapes[n])
            rows += len(batch)
    if not parts:
        raise InputError("empty_table", " ".join([f"{features.name} holds no named polygon.", *warnings[:1]]))
    content = encode(BoundaryContent(boundaries=tuple(_boundary(name, parts[name]) for name in sorted(parts))))
    dataset = provenance.dataset(KIND, content, "Boundaries supplied by the user")
    store(stores.pool, dataset, content, len(parts))
    details = {"features_read": rows, "areas": len(parts), "set_aside": len(warnings), "columns": {"name": column}}
    return Ingested(KIND, dataset.sha256, len(parts), warnings, details)
