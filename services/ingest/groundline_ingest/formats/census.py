"""Census tables by ZIP Code Tabulation Area. Where two give the same figure, the one whose role sorts first is used."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from groundline_contracts.base import encode
from groundline_contracts.businesses import CensusContent, Zcta
from groundline_contracts.errors import InputError, Question
from groundline_contracts.units import SQ_METRES_PER_SQ_MILE
from groundline_ingest.businesses.provenance import Provenance
from groundline_ingest.loading.source import Ingested, Source
from groundline_ingest.loading.storing import store
from groundline_ingest.tables import Field, Table, TableOptions, open_table, texts
from groundline_ingest.tables.rows import Batch
from groundline_ingest.tables.table import line_list
from groundline_parcels.places import normal_zip
from groundline_parcels.plane import Floats
from groundline_runtime.stores import Stores

KIND = "census"

_MARGINS = ("moe", "margin", "error", "density", "growth", "change")
# The Bureau writes "860Z200US31401" and "ZCTA5 31401". Its summary file holds every other kind of area too.
_PREFIX = re.compile(r"^(86\w+US|ZCTA5 )")
_OTHER_AREA = re.compile(r"(?!86)\w{7,9}US")
# A median beyond the survey's last bracket is written "250,000+" or "2,500-", and as a number is one dollar beyond.
_OPEN_ENDED = re.compile(r"\$?(\d[\d,]*)([+-])")
_FIELDS = (
    Field(
        "zip",
        ("zcta", "zcta5", "zip code tabulation area", "zip code", "geoid", "geo id", "geoid20", "ucgid"),
        required=True,
        vague=("name", "geography", "geographic area name"),
    ),
    Field(
        "sq_miles", ("aland sqmi", "land sq mi", "land area sq mi", "square miles", "sqmi"), unless=("water", "awater")
    ),
    Field("sq_metres", ("aland", "aland20", "aland10"), unless=("sqmi",)),
    Field(
        "population",
        ("total population", "B01003_001E", "B01003_E001", "B01001_001E", "B01001_E001", "P1_001N", "pop", "residents"),
        unless=_MARGINS,
    ),
    Field("median_income", ("median household income", "B19013_001E", "B19013_E001"), unless=_MARGINS),
)


def _figures(path: Path, options: TableOptions, warnings: list[str]) -> Iterator[tuple[str, dict[str, float]]]:
    """Each figure that a file has, by ZIP."""
    table = open_table(path, _FIELDS, options)
    columns = dict(table.columns)
    if len(columns) == 1:
        message = f"{path.name} has no land area, population or income."
        raise InputError("missing_column", message, Question.of("map.population", table.headings))
    batch = table.read(columns.values())
    areas = [cell or "" for cell in texts(batch[columns.pop("zip")]).to_pylist()]
    zips = [None if _OTHER_AREA.match(area) else normal_zip(_PREFIX.sub("", area)) for area in areas]
    if not any(zips):
        raise InputError("bad_census", f"{path.name} has no ZIPs in {table.columns['zip']!r}. Give a table by ZCTA.")
    warnings += table.warnings()
    if lost := zips.count(None):
        warnings.append(f"Left out of {path.name} as having no ZIP: {lost:,} rows.")
    if len(set(zips) - {None}) < len(zips) - lost:
        raise InputError("bad_census", f"{path.name} lists some ZIPs twice. Keep one row a ZIP, for one year.")
    for field, heading in columns.items():
        numbers = _numbers(table, batch, heading, zips, warnings)
        if field == "sq_metres":
            field, numbers = "sq_miles", numbers / SQ_METRES_PER_SQ_MILE
        # The Bureau marks a suppressed figure with a large negative number.
        found = {
            code: n for code, n in zip(zips, numbers.tolist(), strict=True) if code and math.isfinite(n) and n >= 0
        }
        yield field, found


def _numbers(table: Table, batch: Batch, heading: str, zips: Sequence[str | None], warnings: list[str]) -> Floats:
    """A column's figures, with a warning for those that are only bounds and for those that are no numbers."""
    numbers = table.numbers(batch[heading], heading).copy()
    cells = texts(batch[heading]).to_pylist()
    filled = [row for row, cell in enumerate(cells) if cell and zips[row]]
    bounds = {row: bound for row in filled if (bound := _OPEN_ENDED.fullmatch(cells[row]))}
    for row, bound in bounds.items():
        numbers[row] = float(bound[1].replace(",", "")) + (1 if bound[2] == "+" else -1)
    if bounds:
        example, where = cells[min(bounds)], line_list(batch.lines[list(bounds)].tolist())
        warnings.append(
            f"In {table.name}, a figure such as {example!r} is a bound, and is taken as the figure: {where}."
        )
    if unread := [row for row in filled if math.isnan(numbers[row])]:
        example, where = cells[unread[0]][:40], line_list(batch.lines[unread].tolist())
        warnings.append(f"Not a number in {table.name}, {heading!r}, so left unknown: {where} ({example!r}).")
    return numbers


def ingest(source: Source, stores: Stores) -> Ingested:
    if not source.files:
        raise InputError("missing_file", "This format needs at least one file under `files`.")
    provenance, warnings = Provenance.of(source.options), list[str]()
    figures: dict[str, dict[str, float]] = defaultdict(dict)
    taken_from = {}
    for _, path in sorted(source.files.items()):
        for field, found in _figures(path, TableOptions.of(source.options), warnings):
            if field not in figures:
                figures[field], taken_from[field] = found, path.name
    counts = {f"with_{field}": len(found) for field, found in figures.items()}
    land, people, income = figures["sq_miles"], figures["population"], figures["median_income"]
    zctas = {
        code: Zcta(land.get(code), round(people[code]) if code in people else None, income.get(code))
        for code in {*land, *people, *income}
    }
    content = encode(CensusContent(zctas=zctas))
    dataset = provenance.dataset(KIND, content, "Census tables supplied by the user")
    store(stores.pool, dataset, content, len(zctas))
    return Ingested(KIND, dataset.sha256, len(zctas), warnings, {"zips": len(zctas), **counts, "columns": taken_from})
