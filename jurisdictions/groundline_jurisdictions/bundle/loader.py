"""Read a bundle: its rules, and all that the publication check can learn without a map."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from groundline_contracts.errors import InputError
from groundline_jurisdictions.bundle.citations import Citations
from groundline_jurisdictions.bundle.files import INDEX, SIGN_OFF, BundleFiles, parent_folder, read_folder
from groundline_jurisdictions.bundle.golden import gaps, golden_parcels
from groundline_jurisdictions.bundle.ordinance import Section, read_index
from groundline_jurisdictions.bundle.rows import Rows
from groundline_jurisdictions.bundle.rule_set import Written, rule_set
from groundline_jurisdictions.bundle.schema import FILES, Adjoins, Manifest, SignOff
from groundline_jurisdictions.bundle.yaml_reader import Reader, one_of
from groundline_jurisdictions.model import Review, RuleSet
from groundline_jurisdictions.shipped import MANIFEST, shipped_bundles

_MOST_SECTIONS_NAMED = 10


@dataclass(frozen=True)
class Bundle:
    manifest: Manifest
    rules: RuleSet
    # The facts that the zoning map decides.
    adjoins: dict[str, Adjoins]


def read_manifest(label: str, text: str) -> Manifest:
    reader = Reader()
    manifest = reader.read(f"{label}/{MANIFEST}", text, Manifest)
    reader.raise_mistakes()
    assert manifest is not None
    return manifest


def bundle_files(folder: Path) -> BundleFiles:
    """A folder's files, with those of the bundle that it takes its rules from."""
    texts = read_folder(folder)
    id = read_manifest(str(folder), texts[MANIFEST]).rules_from
    if id is None:
        return BundleFiles(str(folder), texts)
    if (parent := parent_folder(folder, id)) is None:
        line = texts[MANIFEST].partition("\nrules_from")[0].count("\n") + 2
        mend = one_of(id, shipped_bundles())
        raise InputError(
            "bad_bundle", f"{folder}/{MANIFEST}:{line}: no bundle {id!r} is shipped or beside this one.{mend}"
        )
    return BundleFiles(str(folder), texts, BundleFiles(str(parent), read_folder(parent)))


def load_bundle(files: BundleFiles, ordinances: Sequence[Mapping[str, Section]] = ()) -> Bundle:
    """Raises `InputError` listing each mistake. What only keeps the bundle a draft goes into its `Review`.

    Each of `ordinances` is a text to hold the citations to.
    """
    reader = Reader()
    folders = written_folders(reader, files)
    manifest = folders[-1].manifest
    if folders[0].manifest.rules_from:
        why = (
            "this bundle's rules are taken by another, so it cannot take rules itself"
            if files.parent
            else "that bundle was not given"
        )
        reader.mistake(folders[0].manifest, "rules_from", f"{why}.")
        reader.raise_mistakes()
    rules = rule_set(reader, folders)
    rows = Rows(reader, folders[-1].citations, [id for folder in folders for id in folder.uses.uses], frozenset())
    recorded = _read(reader, files, "golden.yaml") if "golden.yaml" in files.texts else None
    inherited = [id for folder in folders[:-1] for id in folder.uses.uses]
    golden = golden_parcels(rows, recorded, rules, inherited) if recorded else ()
    signature = _read(reader, files, SIGN_OFF) if SIGN_OFF in files.texts else None
    reader.raise_mistakes()
    texts = [_text_of(folder, ordinances) for folder in folders]
    text_gap = _text_gap(folders, texts) if ordinances else None
    review = Review(
        version=files.version,
        signed_by=signature.by if signature and signature.version == files.version else None,
        golden=golden,
        unresolved_citations=tuple(cite for folder in folders for cite in folder.citations.unresolved),
        faults=(*gaps(golden), *_faults(reader, folders, texts)),
        text_checked=all(texts) and text_gap is None,
        text_gap=text_gap,
        text_date=max(filter(None, (folder.manifest.ordinance.effective for folder in folders)), default=None),
        map_date=manifest.map.date,
    )
    _refuse_stray_texts(folders, ordinances)
    facts = {name: fact for folder in folders for name, fact in folder.uses.facts.items()}
    return Bundle(manifest, replace(rules, review=review), {name: f.adjoins for name, f in facts.items() if f.adjoins})


def written_folders(reader: Reader, files: BundleFiles) -> list[Written]:
    """The rules as they are written: those of the bundle that this one takes rules from, and then its own."""
    return [_written(reader, each) for each in (files.parent, files) if each]


def _read(reader: Reader, files: BundleFiles, name: str) -> Any:
    return reader.read(f"{files.label}/{name}", files.texts.get(name, ""), FILES.get(name, SignOff))


def _written(reader: Reader, files: BundleFiles) -> Written:
    manifest, *rest = (_read(reader, files, name) for name in FILES if name != "golden.yaml")
    reader.raise_mistakes()
    index = read_index(f"{files.label}/{INDEX}", files.texts.get(INDEX, ""))
    return Written(manifest, Citations(manifest, index), *rest)


def _text_of(folder: Written, ordinances: Sequence[Mapping[str, Section]]) -> Mapping[str, Section] | None:
    """The first that has any of the folder's sections."""
    return next((text for text in ordinances if text.keys() & folder.citations.index.keys()), None)


def _text_gap(folders: list[Written], texts: list[Mapping[str, Section] | None]) -> str | None:
    """What was checked and what was not, where the text does not cover all that the rules cite."""
    missing = [id for folder, text in zip(folders, texts, strict=True) for id in folder.citations.beyond(text or {})]
    if not missing:
        return None
    cited = sum(len(folder.citations.cited) for folder in folders)
    found = cited - len(missing)
    checked = (
        f"Numbers were looked for in {found:,} of the {cited:,} cited sections." if found else "No number was checked."
    )
    named = ", ".join(missing[:_MOST_SECTIONS_NAMED])
    if len(missing) > _MOST_SECTIONS_NAMED:
        named += f" and {len(missing) - _MOST_SECTIONS_NAMED:,} more"
    return f"{checked} Cited but not checked, because the text or the section index lacks them: {named}."


def _faults(reader: Reader, folders: list[Written], texts: list[Mapping[str, Section] | None]) -> Iterator[str]:
    for folder, text in zip(folders, texts, strict=True):
        if folder.manifest.draft:
            yield f"{reader.at(folder.manifest, 'draft')}: it is held as a draft: {folder.manifest.draft}"
        if text:
            yield from folder.citations.against(text)


def _refuse_stray_texts(folders: Sequence[Written], ordinances: Sequence[Mapping[str, Section]]) -> None:
    indexed = {section for folder in folders for section in folder.citations.index}
    for text in ordinances:
        if indexed.isdisjoint(text):
            problem = f"The text's sections ({', '.join(list(text)[:3])}...) are not those of the bundle's index."
            remedy = f"If it is the right text, make {INDEX} with `groundline jurisdiction index`."
            raise InputError("bad_ordinance", f"{problem} {remedy}")
