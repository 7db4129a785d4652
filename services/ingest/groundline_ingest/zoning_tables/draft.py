"""A dimensional table as the files of a draft bundle, with an account of what was guessed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from groundline_contracts.errors import InputError, Question, did_you_mean
from groundline_ingest.tables import TableOptions
from groundline_ingest.tables.columns import heading_named
from groundline_ingest.tables.dates import readings_of
from groundline_ingest.zoning_tables.blanks import ALLOWED_PRESUMPTION, STAND_INS, USE_IS_ALLOWED, StandIn
from groundline_ingest.zoning_tables.districts import NEEDED, SOURCE, DistrictDraft, Entry
from groundline_ingest.zoning_tables.fields import truth_of
from groundline_ingest.zoning_tables.layout import Row, ZoningTable, read_zoning_table
from groundline_ingest.zoning_tables.standards import LimitReader
from groundline_ingest.zoning_tables.uses import USES, uses_in
from groundline_jurisdictions.shipped import MANIFEST

_MAP = """
# To study real parcels, name the layers here, and give their folder to `groundline ingest bundle` as --data.
# layers:
#   parcels: {file: parcels.geojson}
#   districts: {file: zoning.geojson}
# map: {source: The town's GIS office}
"""


class Draft(NamedTuple):
    # The text of each file, by name.
    files: dict[str, str]
    details: dict[str, Any]
    warnings: list[str]


def draft_bundle(
    id: str, path: Path, options: TableOptions, only: Mapping[str, str] = {}, name: str | None = None
) -> Draft:
    """`only` keeps the rows that have these cells, by column."""
    table = read_zoning_table(path, options)
    reader = LimitReader(table)
    for column, value in only.items():
        table.rows = _rows_with(table, heading_named(column, table.headings), value)
    place, warnings = _one_place(table), list(table.warnings)
    districts, overlays = dict[str, DistrictDraft](), dict[str, Entry]()
    for code, rows in _by_district(table, warnings).items():
        district = DistrictDraft(reader, code, rows)
        if truth_of(table.cell(rows[0], "overlay")):
            overlays[code] = {"name": district.name, "effect": "unstated", "cite": district.cite}
        else:
            districts[code] = district
    if not districts:
        raise InputError("empty_table", " ".join([f"{table.name} has no base district.", *warnings]))
    stand_ins = [each for key, each in STAND_INS.items() if any(key in d.stand_ins() for d in districts.values())]
    if stand_ins:
        labels = ", ".join(stand_in.label for stand_in in stand_ins)
        warnings.append(
            f"Where the table gives no figure, a cautious stand-in is presumed, and named in each study: {labels}."
        )
    if unknown := [code for code, district in districts.items() if not district.allowed]:
        warnings.append(f"The table does not say which dwellings are allowed in: {', '.join(unknown)}.")
    if overlays:
        warnings.append(f"These overlays are listed, and their rules are not encoded: {', '.join(overlays)}.")
    files = {
        MANIFEST: _yaml(_manifest(id, name or place or id, table)) + _MAP,
        "uses.yaml": _yaml({"uses": _uses(table, districts)} | _open_facts(districts.values(), stand_ins)),
        "districts.yaml": "\n".join(_yaml({code: district.entry()}) for code, district in districts.items()),
    } | ({"overlays.yaml": _yaml(overlays)} if overlays else {})
    details = {
        "districts": list(districts),
        "overlays": list(overlays),
        "file": table.found,
        "columns": table.taken(),
        "units": reader.units,
        "unused_columns": table.unused(),
        "prose_cells": sum(len({p for limits in d.limits.values() for p in limits.prose}) for d in districts.values()),
    }
    return Draft(files, details, warnings)


def _rows_with(table: ZoningTable, heading: str, value: str) -> list[Row]:
    wanted = " ".join(value.casefold().split())
    if rows := [row for row in table.rows if row.get(heading, "").casefold() in (wanted, f"{wanted}.0")]:
        return rows
    values = sorted({row[heading] for row in table.rows if heading in row})
    raise InputError("no_rows", f"No row of {table.name} has {value!r} in {heading!r}.{did_you_mean(value, values)}")


def _one_place(table: ZoningTable) -> str:
    places = sorted({table.cell(row, "jurisdiction") for row in table.rows} - {""})
    if len(places) > 1:
        heading = table.columns[None]["jurisdiction"][0]
        message = f"{table.name} covers {len(places):,} jurisdictions, and a bundle is for one."
        raise InputError("several_places", message, Question.of("only", (f"{heading}={place}" for place in places)))
    return places[0] if places else ""


def _by_district(table: ZoningTable, warnings: list[str]) -> dict[str, list[Row]]:
    """A district has one row, or one for each use. An atlas with shapes repeats the row for each shape."""
    has_row_a_use = "uses" in table.columns[None]
    rules = set(table.headings) - set(table.unused())
    found: dict[str, list[Row]] = defaultdict(list)
    code = ""
    for row in table.rows:
        own = table.cell(row, "district") or table.cell(row, "name")
        # A spreadsheet merges the district's cell down the rows of its uses.
        code = own or (code if has_row_a_use and table.cell(row, "uses") else "")
        row = {heading: cell for heading, cell in row.items() if heading in rules}
        if truth_of(table.cell(row, "extinct")):
            warnings.append(f"{code} is left out, as no longer in force.")
        elif not code or (len(row) == 1 and not table.cell(row, "name") and " " in code):
            if row:
                warnings.append(f"A row that is no district is left out: {', '.join(row.values())[:80]}")
        elif row not in found[code]:
            uses = set(uses_in(table.cell(row, "uses")))
            is_new_use = has_row_a_use and not any(uses & set(uses_in(table.cell(r, "uses"))) for r in found[code])
            key = code if is_new_use or not found[code] else _unused_code(code, found)
            if key != code:
                warnings.append(f"Two different rows have the code {code}. The later is written as {key}.")
            found[key].append(row)
    return found


def _unused_code(code: str, taken: Mapping[str, object]) -> str:
    return next(key for n in range(2, len(taken) + 3) if (key := f"{code} ({n})") not in taken)


def _uses(table: ZoningTable, districts: dict[str, DistrictDraft]) -> dict[str, Entry]:
    named = {use for district in districts.values() for use in district.allowed} or {"single_family"}
    uses = {id: dict(use.entry) for id, use in USES.items() if id in named}
    # The largest size that a table names stands for all larger ones.
    if "multifamily" in uses:
        sizes = (entry.get("max_units", 0) for entry in uses.values())
        uses["multifamily"]["min_units"] = max(2, *sizes) + 1
    elif "four_family" in uses and "multifamily" not in table.columns:
        uses["four_family"] = {"name": "Dwelling for four or more families", "product": "apartment", "min_units": 4}
    return uses


def _open_facts(districts: Iterable[DistrictDraft], stand_ins: list[StandIn]) -> Entry:
    """What the table leaves open, as facts that a user can state, and those of them that are presumed."""
    needs = {fact for district in districts for use in district.allowed for fact in district.needs(use)}
    facts = {stand_in.fact: stand_in.entry() for stand_in in stand_ins}
    facts |= {fact: {"label": need.label} for fact, need in NEEDED.items() if fact in needs}
    presumptions = [stand_in.presumption() for stand_in in stand_ins]
    if USE_IS_ALLOWED in needs:
        presumptions.append(ALLOWED_PRESUMPTION)
    return {"facts": facts, "presumptions": presumptions}


def _manifest(id: str, name: str, table: ZoningTable) -> Entry:
    readings = (readings_of(table.cell(row, "effective")) for row in table.rows)
    days = [day.isoformat() for reading in readings if len(set(reading.values())) == 1 for day in reading.values()]
    return {
        "id": id,
        "name": name,
        "draft": "its rules are from a table, and have not been read against the ordinance",
        "ordinance": {
            "title": f"The zoning ordinance of {name}",
            "effective": max(days, default=None),
            "confidence": "provisional",
        },
        "sources": {SOURCE: {"title": f"The table {table.name}"}},
    }


class _Dumper(yaml.SafeDumper):
    """As bundles are written by hand: a rule on each line."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_dict(self, data: Any) -> yaml.MappingNode:
        is_row = bool({"standard", "use", "text"} & data.keys())
        return self.represent_mapping("tag:yaml.org,2002:map", data, flow_style=is_row or None)

    def list_or_its_one_name(self, data: Any) -> yaml.Node:
        return (
            self.represent_data(data[0]) if len(data) == 1 and isinstance(data[0], str) else self.represent_list(data)
        )


_Dumper.add_representer(dict, _Dumper.represent_dict)
_Dumper.add_representer(list, _Dumper.list_or_its_one_name)


def _yaml(document: Entry) -> str:
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=1000)
