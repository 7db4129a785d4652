"""What one row of a dimensional table says of one use: its limits, its prose, and its blanks."""

import re
from dataclasses import dataclass, field
from statistics import median

from groundline_ingest.tables.areas import LOT, SQUARE_FEET, unit_in_heading
from groundline_ingest.zoning_tables.fields import DIMENSIONS
from groundline_ingest.zoning_tables.figures import Figure, figures_in, states_no_limit
from groundline_ingest.zoning_tables.layout import Row, ZoningTable
from groundline_ingest.zoning_tables.uses import plain


@dataclass
class Limits:
    # By standard, in the bundle's unit. None where the table says that there is no limit.
    stated: dict[str, float | None] = field(default_factory=dict)
    # Each standard that is given in words, and the words.
    prose: list[tuple[str, str]] = field(default_factory=list)
    # The standards that have a column, and nothing in it.
    blank: list[str] = field(default_factory=list)


class LimitReader:
    def __init__(self, table: ZoningTable) -> None:
        """Units are judged from all the rows, before any are filtered out."""
        self.table = table
        # By column, the unit of a figure that states none, where that is not the bundle's.
        self.units = {
            heading: unit
            for columns in table.columns.values()
            for name in columns.keys() & DIMENSIONS.keys()
            for heading in columns[name]
            if (unit := self._unit_of(name, heading))
        }

    def _unit_of(self, name: str, heading: str) -> str | None:
        figures = (figure for row in self.table.rows for figure in figures_in(row.get(heading, ""), self.table.decimal))
        bare = [number for number, unit in figures if not unit and number > 0]
        unit = DIMENSIONS[name].unit
        if not bare:
            return None
        if unit == "sq ft":
            said = unit_in_heading(heading) or ("acres" if median(bare) < LOT.least and name != "unit_size" else None)
            return None if said == "square feet" else said
        if unit == "ft":
            return "m" if re.search(r"\b(m|met(er|re)s)\b", plain(heading)) else None
        return "fraction" if unit == "percent" and max(bare) <= 1 else None

    def limits(self, row: Row, use: str) -> Limits:
        """A column for the one use comes before a column for all."""
        found, table = Limits(), self.table
        for name in DIMENSIONS:
            own, general = (table.columns.get(each, {}).get(name, []) for each in (use, None))
            for heading in [h for h in own if h in row] or [h for h in general if h in row]:
                self._read(found, name, heading, row[heading])
            in_words = (h for each in (use, None) for h in table.in_words.get(each, {}).get(name, ()))
            found.prose += [(name, row[heading]) for heading in in_words if heading in row]
            if (own or general) and name not in found.stated and name not in dict(found.prose):
                found.blank.append(name)
        found.blank = [name for name in found.blank if name not in found.stated]
        return found

    def _read(self, found: Limits, name: str, heading: str, cell: str) -> None:
        if states_no_limit(cell):
            found.stated.setdefault(name, None)
            return
        figures = figures_in(cell, self.table.decimal)
        # An atlas fills a column with 0 or less where it has no figure. Nothing could be built under such a maximum.
        if figures and (figures[0].number < 0 or (figures[0].number == 0 and DIMENSIONS[name].bound == "max")):
            return
        names = [
            {"storeys": "stories", "ft": "height"}.get(f.unit, name) if name in ("height", "stories") else name
            for f in figures
        ]
        values = [self._scaled(each, heading, figure) for each, figure in zip(names, figures, strict=True)]
        if not values or None in values:
            found.prose.append((name, cell))
            return
        for each, value in zip(names, values, strict=True):
            # Of two columns for one standard, such as parking for small and large flats, the stricter is taken.
            stricter = max if DIMENSIONS[each].bound == "min" else min
            found.stated[each] = stricter(n for n in (found.stated.get(each), value) if n is not None)

    def _scaled(self, name: str, heading: str, figure: Figure) -> float | None:
        """None where the unit is not of this standard, or the figure is past belief."""
        dimension, unit = DIMENSIONS[name], figure.unit or self.units.get(heading, "")
        scale = (dimension.scales | {"": 1.0, "fraction": 100.0}).get(unit)
        if scale is None:
            return None
        value = round(figure.number * scale, 0 if dimension.scales is SQUARE_FEET else 4)
        is_too_small = dimension.scales is SQUARE_FEET and 0 < figure.number * scale < LOT.least
        return None if value > dimension.most or is_too_small else value
