"""The one column matcher. A heading proposes a column for a field, and its cells must bear that out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from groundline_contracts.errors import InputError, Question, did_you_mean
from groundline_contracts.hints import Hinted, to_give
from groundline_ingest.tables.cells import Column, cell_text, id_texts, texts
from groundline_ingest.tables.fields import Field, Span
from groundline_ingest.tables.headings import terms, words

# How well a heading names a field: one of the degrees below, then which alias, then how much else it says.
Rank = tuple[int, int, int]
_SAME, _CONTAINED, _SCATTERED, _VAGUE = range(4)

_CHECKED_CELLS = 300
_LONGEST_HEADING = 9
# A Shapefile cuts its headings to this many characters.
_SHAPEFILE_HEADING = 10
# Between the headings of a field that spans columns.
_PLUS = "+"
# A heading of only these words does not say whose address it is part of.
_POSTAL = frozenset(("address", "street", "line", "1", "2", "3", "city", "state", "zip", "code"))


@dataclass
class Matching:
    # The heading of each field that the table has. One that spans columns reads `BLOCK+LOT`.
    columns: dict[str, str] = field(default_factory=dict)
    # For each such heading, its columns and the text that joins their cells.
    joined: dict[str, tuple[tuple[str, ...], str]] = field(default_factory=dict)
    # By field, the column that states its unit.
    units: dict[str, str] = field(default_factory=dict)
    # By field, further columns that say the same thing, the best first.
    spares: dict[str, list[str]] = field(default_factory=dict)
    # The important fields that were not found, and the columns that their cells ruled out.
    warnings: list[str] = field(default_factory=list)

    def parts(self, heading: str) -> tuple[str, ...]:
        """The file's own columns behind a heading."""
        return self.joined[heading][0] if heading in self.joined else (heading,)

    def column(self, heading: str, read: Callable[[str], Column]) -> Column:
        """A heading's cells, given a way to read the file's own columns."""
        if heading not in self.joined:
            return read(heading)
        parts, joiner = self.joined[heading]
        return _join([read(part) for part in parts], joiner)

    def used(self) -> set[str]:
        headings = [*self.columns.values(), *self.units.values(), *(h for some in self.spares.values() for h in some)]
        return {part for heading in headings for part in self.parts(heading)}

    def taken(self) -> dict[str, str]:
        """What to show the user, by field."""
        return {
            name: " or ".join([heading, *self.spares.get(name, ())])
            + (f", in the unit of {self.units[name]}" if name in self.units else "")
            for name, heading in self.columns.items()
        }


def sample_of(columns: Mapping[str, Iterable[object]]) -> pa.Table:
    """A sample for `match_columns` from plain cells, such as a map layer's first features."""
    return pa.table({heading: pa.array(map(cell_text, cells), pa.string()) for heading, cells in columns.items()})


def guess_columns(sample: pa.Table, fields: Sequence[Field], named: Mapping[str, str]) -> dict[str, str]:
    return match_columns(sample, fields, named).columns


def match_columns(sample: pa.Table, fields: Sequence[Field], named: Mapping[str, str]) -> Matching:
    """Find each field's column. `named` is the user's word, and is never second-guessed; "" there means no column."""
    matcher = _Matcher(sample, fields)
    named = {field_named(name, fields): column for name, column in named.items()}
    for each in fields:
        if named.get(each.name):
            matcher.take_named(each, named[each.name])
    open_fields = [each for each in fields if each.name not in named]
    matcher.take_by_heading(open_fields, vague=False)
    matcher.take_spans(open_fields)
    matcher.take_by_heading(open_fields, vague=True)
    matcher.take_by_cells(open_fields)
    matcher.take_units(fields)
    matcher.take_spares(open_fields)
    found = matcher.found
    if missing := next((each for each in fields if each.required and each.name not in found.columns), None):
        raise missing_column(missing.name, sample.column_names, matcher.ruled_out(missing))
    for each in open_fields:
        if each.name not in found.columns and (ruled_out := matcher.ruled_out(each)) + each.if_missing:
            said = f"No column seems to hold {each.name}.{ruled_out} {each.if_missing}".strip()
            found.warnings.append(Hinted(said, to_give(f"map.{each.name}")))
    found.columns = {each.name: found.columns[each.name] for each in fields if each.name in found.columns}
    return found


def missing_column(name: str, headings: Sequence[str], ruled_out: str = "") -> InputError:
    message = f"No column seems to hold {name}.{ruled_out} {_listing(headings)}"
    return InputError("missing_column", message, Question.of(f"map.{name}", headings))


class _Matcher:
    def __init__(self, sample: pa.Table, fields: Sequence[Field]) -> None:
        self.sample, self.found = sample, Matching()
        self.headings: list[str] = sample.column_names
        self.vocabulary = _vocabulary(tuple(fields))
        # Columns that are parts of a span, whether or not the span was taken. A tax lot's number is no lot area.
        self.parts: set[str] = set()
        self.cells = cache(lambda heading: _checked(sample[heading]))

    def free(self) -> list[str]:
        used = self.found.used() | self.parts
        return [heading for heading in self.headings if heading not in used]

    def proposals(self, wanted: Field, headings: Iterable[str]) -> list[tuple[Rank, str]]:
        """The columns whose headings name a field and whose cells agree, the best first. Empty ones come last."""
        ranked = sorted((rank, heading) for heading in headings if (rank := self._rank(wanted, heading)))
        accepts, prefers = wanted.accepts or bool, wanted.prefers
        filled = [(rank, heading) for rank, heading in ranked if self.cells(heading) and accepts(self.cells(heading))]
        if stricter := wanted.accepts_vague:
            filled = [(rank, heading) for rank, heading in filled if rank[0] != _VAGUE or stricter(self.cells(heading))]
        if prefers and len(filled) > 1:
            # The field's best claim goes to the column that it prefers.
            ranks, order = zip(*filled, strict=True)
            filled = list(zip(ranks, sorted(order, key=lambda heading: -prefers(self.cells(heading))), strict=True))
        return filled + [(rank, heading) for rank, heading in ranked if not self.cells(heading)]

    def _rank(self, wanted: Field, heading: str) -> Rank | None:
        rank = _rank(wanted, heading, self.vocabulary)
        said = terms(heading, self.vocabulary)
        if rank and wanted.doubted_after and _POSTAL.issuperset(said):
            earlier = (terms(h, self.vocabulary) for h in reversed(self.headings[: self.headings.index(heading)]))
            subject = next((before for before in earlier if not _POSTAL.issuperset(before)), ())
            if not set(subject).isdisjoint(wanted.doubted_after):
                return _VAGUE, len(wanted.vague), len(said)
        return rank

    def take_named(self, wanted: Field, given: str) -> None:
        parts = given.split(_PLUS) if given not in self.headings else [given]
        headings = [heading_named(part.strip(), self.headings, f"map.{wanted.name}") for part in parts]
        self._take(wanted, headings, wanted.spans[0].joiner if wanted.spans else " ")

    def _take(self, wanted: Field, headings: Sequence[str], joiner: str = "") -> None:
        self.found.columns[wanted.name] = _PLUS.join(headings)
        if len(headings) > 1:
            self.found.joined[_PLUS.join(headings)] = tuple(headings), joiner

    def take_by_heading(self, fields: Sequence[Field], vague: bool) -> None:
        """The best claim of any field on any column is met first."""
        free = self.free()
        claims = sorted(
            (not self.cells(heading), rank, order, preference, heading)
            for order, wanted in enumerate(fields)
            if wanted.name not in self.found.columns
            for preference, (rank, heading) in enumerate(self.proposals(wanted, free))
            if vague or (rank[0] != _VAGUE and self.cells(heading))
        )
        for _, _, order, _, heading in claims:
            if fields[order].name not in self.found.columns and heading not in self.found.columns.values():
                self._take(fields[order], [heading])

    def take_spans(self, fields: Sequence[Field]) -> None:
        for wanted in fields:
            single = self.found.columns.get(wanted.name)
            for span in wanted.spans:
                if parts := self._parts_of(span, [*self.free(), *filter(None, [single])]):
                    cells = _checked(_join([self.sample[part] for part in parts], span.joiner))
                    is_better = single is None or self._outdoes(wanted, cells, single, parts)
                    if is_better and (wanted.accepts or bool)(cells):
                        self._take(wanted, parts, span.joiner)
                    self.parts.update(parts)
                    break

    def _outdoes(self, wanted: Field, cells: list[str], single: str, parts: Sequence[str] = ()) -> bool:
        """Whether these cells suit a field better than those of the column that its heading won."""
        if single in parts and len(set(cells)) > 1.2 * len(set(self.cells(single))):
            return True
        return wanted.prefers is not None and wanted.prefers(cells) > wanted.prefers(self.cells(single))

    def _parts_of(self, span: Span, headings: list[str]) -> list[str]:
        parts: list[str] = []
        for part in span.parts:
            found = [h for _, h in self.proposals(part, headings) if h not in parts and self.cells(h)]
            if part.required and not found:
                return []
            parts += found[:1]
        return parts if len(parts) > 1 else []

    def _recognised(self, wanted: Field) -> list[str]:
        recognises = wanted.recognises
        if recognises is None:
            return []
        allowed = (h for h in self.free() if not _bars(wanted, h, self.vocabulary))
        return [heading for heading in allowed if self.cells(heading) and recognises(self.cells(heading))]

    def take_by_cells(self, fields: Sequence[Field]) -> None:
        for wanted in fields:
            taken = self.found.columns.get(wanted.name)
            if taken and not (wanted.prefers and taken in self.headings and self.cells(taken)):
                continue
            like = [h for h in self._recognised(wanted) if not taken or self._outdoes(wanted, self.cells(h), taken)]
            if len(like) == 1 or (like and wanted.has_spares):
                self._take(wanted, [max(like, key=lambda h: (wanted.prefers or len)(self.cells(h)))])

    def take_units(self, fields: Sequence[Field]) -> None:
        """A column of units goes to the field that its heading names, and else to the nearest."""
        claims = []
        for wanted in fields:
            heading = self.found.columns.get(wanted.name)
            if wanted.unit_cells is None or heading not in self.headings:
                continue
            place, own = self.headings.index(heading), set(terms(heading, self.vocabulary))
            others = {term for h in self.found.columns.values() for term in terms(h, self.vocabulary)} - own
            for other in self.free():
                said = set(terms(other, self.vocabulary))
                # A unit more often follows its figure than precedes it.
                distance = abs(self.headings.index(other) - place - 0.1)
                is_its_own = (distance < 2 or own & said) and not said & others
                if is_its_own and self.cells(other) and wanted.unit_cells(self.cells(other)):
                    claims.append((-len(own & said), distance, wanted.name, other))
        for _, _, name, other in sorted(claims):
            if other not in self.found.units.values():
                self.found.units.setdefault(name, other)

    def take_spares(self, fields: Sequence[Field]) -> None:
        for wanted in fields:
            if wanted.has_spares and wanted.name in self.found.columns:
                proposed = [heading for _, heading in self.proposals(wanted, self.free()) if self.cells(heading)]
                every = dict.fromkeys([*proposed, *sorted(self._recognised(wanted))])
                if spares := [heading for heading in every if (wanted.prefers or len)(self.cells(heading))]:
                    self.found.spares[wanted.name] = spares

    def ruled_out(self, wanted: Field) -> str:
        """A sentence on the column that has the field's very name, and was not taken."""
        for heading in self.free():
            if (
                (rank := _rank(wanted, heading.rstrip("12"), self.vocabulary))
                and rank[0] == _SAME
                and self.cells(heading)
            ):
                examples = ", ".join(repr(cell[:30]) for cell in list(dict.fromkeys(self.cells(heading)))[:3])
                return f" Column {heading!r} is headed so, but its cells ({examples}) do not bear that out."
        return ""


def _checked(column: Column) -> list[str]:
    present = texts(column).drop_null()
    return list(present[:: max(1, len(present) // _CHECKED_CELLS)].to_pylist())


def _join(columns: list[Column], joiner: str) -> Column:
    whole, *rest = (id_texts(column) for column in columns)
    for part in rest:
        whole = pc.coalesce(pc.binary_join_element_wise(whole, part, joiner), whole, part)
    return whole


@lru_cache(maxsize=32)
def _vocabulary(fields: tuple[Field, ...]) -> frozenset[str]:
    """The words into which a run-together heading may be cut."""
    every = [*fields, *(part for each in fields for span in each.spans for part in span.parts)]
    return frozenset(w for f in every for text in (f.name, *f.aliases, *f.vague, *f.unless) for w in words(text))


@lru_cache(maxsize=1024)
def _aliases(wanted: Field) -> list[tuple[str, tuple[str, ...]]]:
    return [("".join(words(alias)), terms(alias)) for alias in (wanted.name, *wanted.aliases)]


def _bars(wanted: Field, heading: str, vocabulary: frozenset[str]) -> set[str]:
    return {*words(heading), *terms(heading, vocabulary)}.intersection(wanted.unless)


def _rank(wanted: Field, heading: str, vocabulary: frozenset[str]) -> Rank | None:
    spelt = "".join(words(heading))
    said = terms(heading, vocabulary)
    aliases = _aliases(wanted)
    for n, (alias_spelt, alias) in enumerate(aliases):
        is_cut_short = len(heading) == _SHAPEFILE_HEADING and len(spelt) > 7 and alias_spelt[:-1].startswith(spelt)
        if spelt == alias_spelt or sorted(said) == sorted(alias) or (is_cut_short and said[-1] not in vocabulary):
            return _SAME, n, spelt != alias_spelt
    for n, vague in enumerate(wanted.vague):
        if said == terms(vague):
            return _VAGUE, n, 0
    if len(said) > _LONGEST_HEADING:
        return None
    bars = _bars(wanted, heading, vocabulary)
    runs = {"".join(some[a:b]) for some in (words(heading), said) for b in range(len(some) + 1) for a in range(b)}
    ranks = [
        (_CONTAINED if alias_spelt in runs or "".join(alias) in runs else _SCATTERED, n, len(said))
        for n, (alias_spelt, alias) in enumerate(aliases)
        # "Page" bars "deed page number", but not "prior book page", where it is the alias's own word.
        if len(alias_spelt) > 2 and (alias_spelt in runs or set(alias) <= set(said)) and bars <= set(alias)
    ]
    if not bars and wanted.is_named_by and wanted.is_named_by(" ".join(said)):
        ranks.append((_VAGUE, len(wanted.vague), len(said)))
    return min(ranks, default=None)


def headings_known(row: Sequence[str], fields: Sequence[Field], named: Mapping[str, str]) -> int:
    """How many of a row's cells are exactly the heading of a field."""
    known = _spellings(tuple(fields)) | {"".join(words(column)) for column in named.values()}
    return len({"".join(words(cell)) for cell in row if len(cell) < 80} & known - {""})


@lru_cache(maxsize=32)
def _spellings(fields: tuple[Field, ...]) -> set[str]:
    return {"".join(words(alias)) for each in fields for alias in (each.name, *each.aliases, *each.vague)}


def field_named(given: str, fields: Sequence[Field]) -> str:
    """A field may be called by any of its aliases, such as `lat`."""
    names = [each.name for each in fields]
    if given in names:
        return given
    for each in fields:
        if (rank := _rank(each, given, frozenset())) and rank[0] == _SAME:
            return each.name
    mend = f"{did_you_mean(given, names)} The fields are: {', '.join(names)}."
    raise InputError("unknown_field", f"There is no field {given!r} to map a column to.{mend}")


def heading_named(given: str, headings: list[str], option: str | None = None) -> str:
    """The column that a user means, whatever its case and punctuation. `option` is where they named it."""
    alike = [heading for heading in headings if "".join(words(heading)) == "".join(words(given))]
    if given in headings or len(alike) == 1:
        return given if given in headings else alike[0]
    message = f"The file has no column {given!r}.{did_you_mean(given, headings)} {_listing(headings)}"
    raise InputError("unknown_column", message, Question.of(option, headings) if option else None)


def _listing(headings: Sequence[str]) -> str:
    more = ", ..." if len(headings) > 60 else ""
    return f"The columns are: {', '.join(heading[:40] for heading in headings[:60])}{more}."
