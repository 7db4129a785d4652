"""Put a bundle's uses, districts, general rules and overlays together as a `RuleSet`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from groundline_contracts.evidence import Confidence
from groundline_contracts.site import UseStatus
from groundline_jurisdictions.bundle.citations import Citations
from groundline_jurisdictions.bundle.money import local_money
from groundline_jurisdictions.bundle.rows import Branch, Rows, joined, standards_of
from groundline_jurisdictions.bundle.schema import (
    DistrictEntry,
    FactEntry,
    GeneralFile,
    Manifest,
    OverlayEntry,
    PresumptionRow,
    StandardRow,
    UseEntry,
    UsesFile,
    many,
)
from groundline_jurisdictions.bundle.yaml_reader import Reader
from groundline_jurisdictions.facts import all_facts
from groundline_jurisdictions.governing import can_be_relaxed_unstated
from groundline_jurisdictions.model import (
    Activity,
    Case,
    District,
    Fact,
    Nonconforming,
    Overlay,
    Permission,
    Presumption,
    RuleSet,
    UseType,
)
from groundline_jurisdictions.vocabulary import BUILT_IN_FACTS, LOT_VARIABLES, VARIABLES

_SETBACKS = ("setback_front", "setback_side_int", "setback_side_ext", "setback_rear")
_OF_THE_LOT = LOT_VARIABLES | BUILT_IN_FACTS


@dataclass(frozen=True)
class Written:
    """One folder's rules, as they are written."""

    manifest: Manifest
    citations: Citations
    uses: UsesFile
    districts: dict[str, DistrictEntry]
    general: GeneralFile
    overlays: dict[str, OverlayEntry]


def rule_set(reader: Reader, folders: Sequence[Written]) -> RuleSet:
    """A later folder adds to an earlier one, and replaces any use, fact, district or overlay of the same name."""
    uses = {id: entry for folder in folders for id, entry in folder.uses.uses.items()}
    facts = {name: entry for folder in folders for name, entry in folder.uses.facts.items()}
    for name in facts.keys() & (VARIABLES - BUILT_IN_FACTS):
        reader.mistake(facts[name], None, f"{name} is a built-in variable: give the fact another name.")
    parcels = folders[-1].manifest.layers.parcels
    columns = frozenset({*facts, *(parcels.facts if parcels else ())})
    own_facts = tuple(_fact(reader, name, entry) for name, entry in facts.items())
    known = all_facts(own_facts)
    options = {name: fact.options for name, fact in known.items() if fact.options}
    rows = [Rows(reader, folder.citations, uses, columns, options) for folder in folders]
    # The first that holds governs, so a later folder's come first.
    presumed = [row for folder in reversed(folders) for row in folder.uses.presumptions]
    builder = _Districts([(each, folder.general) for each, folder in zip(rows, folders, strict=True)])
    builder.codes = [code for folder in folders for code in folder.districts]
    districts: dict[str, District] = {}
    overlays: dict[str, Overlay] = {}
    for each, folder in zip(rows, folders, strict=True):
        districts |= {code: builder.district(each, code, entry) for code, entry in folder.districts.items()}
        overlays |= {code: _overlay(each, code, entry, builder.branches) for code, entry in folder.overlays.items()}
    everywhere = [each.omission(row) for each, file in builder.general for row in file.not_encoded if not row.districts]
    return RuleSet(
        name=folders[-1].manifest.name,
        uses=tuple(use for id, entry in uses.items() if (use := _sized_use(id, entry))),
        activities=tuple(Activity(id=id, name=entry.name) for id, entry in uses.items() if not entry.product),
        facts=own_facts,
        presumptions=tuple(_presumption(rows[-1], row, known) for row in presumed),
        districts=tuple(districts.values()),
        overlays=tuple(overlays.values()),
        not_encoded=tuple(everywhere),
        money=local_money(reader, folders[-1].manifest),
    )


class _Districts:
    def __init__(self, general: list[tuple[Rows, GeneralFile]]) -> None:
        self.general = general
        self.codes: list[str] = []
        # What each district so far says for itself, which later ones may take.
        self.branches: dict[str, list[Branch]] = {}
        self.listed: dict[str, dict[str, Permission]] = {}

    def district(self, rows: Rows, code: str, entry: DistrictEntry) -> District:
        branches = _branches(rows, entry.standards, self.branches)
        self.branches[code] = list(branches)
        omissions = [rows.omission(row) for row in entry.not_encoded]
        for shared, file in self.general:
            for row in file.standards:
                only = shared.known(row, "districts", row.districts, self.codes, "district")
                excepted = shared.known(row, "excepted", row.excepted, self.codes, "district")
                if (code in only or not row.districts) and code not in excepted:
                    branches += list(shared.branches(row, branches, self.branches))
            for omission in file.not_encoded:
                if code in shared.known(omission, "districts", omission.districts, self.codes, "district"):
                    omissions.append(shared.omission(omission))
        stated = {branch[:2] for branch in branches if branch.case.effect != "relax"}
        branches = [branch for branch in branches if branch[:2] in stated or can_be_relaxed_unstated(branch.name)]
        # A setback that the bundle leaves out may have been missed, so its absence is never sure.
        silence = replace(rows.cite(entry), confidence=Confidence.PROVISIONAL)
        no_limit = Case(values=("0",), note="The bundle gives none, which is read as no limit", citation=silence)
        settled = {branch[:2] for branch in branches if not branch.case.when and not branch.case.effect}
        branches += [Branch(name, "min", no_limit) for name in _SETBACKS if (name, "min") not in settled]
        return District(
            code=code,
            name=entry.name,
            citation=rows.cite(entry),
            permissions=self._permissions(rows, code, entry),
            standards=standards_of(branches),
            not_encoded=tuple(omissions),
            nonconforming=tuple(self._nonconforming(code)),
        )

    def _nonconforming(self, code: str) -> Iterator[Nonconforming]:
        for rows, file in self.general:
            for row in file.nonconforming:
                if not row.districts or code in rows.known(row, "districts", row.districts, self.codes, "district"):
                    when = rows.formula(row, "when", row.when, _OF_THE_LOT)
                    yield Nonconforming(may=row.may, text=row.text, when=when, citation=rows.cite(row))

    def _permissions(self, rows: Rows, code: str, entry: DistrictEntry) -> tuple[Permission, ...]:
        own, listed = rows.cite(entry), {}
        for other in rows.known(entry, "uses_from", many(entry.uses_from), self.listed, "earlier district"):
            listed = {use: replace(p, citation=joined(own, p.citation)) for use, p in self.listed[other].items()}
        listed = self.listed[code] = listed | rows.permissions(entry.uses)
        requires = tuple(each.precondition(row, None) for each, file in self.general for row in file.requires)
        status, citation = UseStatus.NOT_ENCODED, own
        for each, file in self.general:
            if file.unlisted_uses:
                status = UseStatus(file.unlisted_uses.status)
                citation = joined(each.cite(file.unlisted_uses), own)
        return tuple(
            replace(listed[use], requires=listed[use].requires + requires)
            if use in listed
            else Permission(use=use, status=status, citation=citation)
            for use in rows.uses
        )


def _branches(
    rows: Rows, written: Sequence[StandardRow], others: dict[str, list[Branch]], amends: bool = False
) -> list[Branch]:
    found: list[Branch] = []
    for row in written:
        for branch in list(rows.branches(row, found, others, amends)):
            case = branch.case
            earlier = [b.case for b in found if b[:2] == branch[:2] and not b.case.effect]
            if not case.effect and any(set(other.when) <= set(case.when) for other in earlier):
                mend = "Put the narrower row first, or give this one an `effect`."
                rows.reader.mistake(
                    row, None, f"an earlier row for {branch.name} always governs before this one. {mend}"
                )
            found.append(branch)
    return found


def _overlay(rows: Rows, code: str, entry: OverlayEntry, districts: dict[str, list[Branch]]) -> Overlay:
    return Overlay(
        code=code,
        name=entry.name,
        citation=rows.cite(entry),
        effect=entry.effect,
        standards=standards_of(_branches(rows, entry.standards, districts, amends=True)),
        permissions=tuple(rows.permissions(entry.uses).values()),
        note=entry.note,
        not_encoded=tuple(rows.omission(row) for row in entry.not_encoded),
    )


def _sized_use(id: str, entry: UseEntry) -> UseType | None:
    if entry.product is None:
        return None
    return UseType(
        id=id,
        name=entry.name,
        product=entry.product,
        min_units=entry.min_units,
        max_units=entry.max_units,
        needs_subdivision=entry.needs_subdivision,
        party_walls=entry.party_walls,
        exception=entry.exception,
    )


def _fact(reader: Reader, name: str, entry: FactEntry) -> Fact:
    form: Literal["truth", "number", "text"] = "number"
    if entry.options:
        form = "text"
    elif entry.unit is None:
        form = "truth"
    if entry.unit is not None and entry.options:
        reader.mistake(entry, "unit", "a fact takes a `unit` or `options`, and not both.")
    elif form != "truth" and (entry.exempts or entry.adjoins):
        field = "options" if entry.options else "unit"
        reader.mistake(entry, field, f"a fact with `exempts` or `adjoins` is yes or no, so it takes no `{field}`.")
    if entry.options:
        if entry.default not in (None, *entry.options):
            reader.mistake(entry, "default", "the default must be one of the `options`.")
    elif entry.default is not None and type(entry.default) is not (bool if form == "truth" else float):
        reader.mistake(entry, "default", "the default is a number where the fact has a `unit`, and else yes or no.")
    return Fact(
        name=name,
        label=entry.label,
        form=form,
        options=entry.options,
        unit=entry.unit or "",
        low=entry.low,
        high=entry.high,
        default=entry.default,
        exempts=entry.exempts,
        from_lot_lines=entry.adjoins is not None,
    )


def _presumption(rows: Rows, row: PresumptionRow, facts: Mapping[str, Fact]) -> Presumption:
    # A lot's measures are taken from its shape, and never presumed.
    presumable = [name for name in facts if name not in LOT_VARIABLES or name == "abuts_alley"]
    value = str(row.value)
    if rows.known(row, "fact", row.fact, presumable, "fact that can be presumed named"):
        fact = facts[row.fact]
        if fact.default is not None:
            rows.reader.mistake(row, "fact", f"{fact.name} has a default, so it is never open to be presumed.")
        if fact.form == "text":
            value = repr(word := value.strip("'\""))
            rows.known(row, "value", word, fact.options or [word], fact.name.replace("_", " "))
        elif not isinstance(row.value, str) and isinstance(row.value, bool) != (fact.form == "truth"):
            rows.reader.mistake(row, "value", f"{fact.name} is {'yes or no' if fact.form == 'truth' else 'a number'}.")
        elif not isinstance(row.value, str) and not fact.low <= row.value <= fact.high:
            rows.reader.mistake(row, "value", f"{fact.name} runs from {fact.low:g} to {fact.high:g}.")
    formula = rows.formula(row, "value", value, _OF_THE_LOT)
    when = rows.formula(row, "when", row.when, _OF_THE_LOT)
    return Presumption(fact=row.fact, value=formula or "0", when=when, basis=row.basis)
