"""Each mistake in a bundle is reported with its file, its line and the nearest valid name."""

import json

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence
from groundline_jurisdictions.bundle.files import BundleFiles, read_text
from groundline_jurisdictions.bundle.loader import bundle_files, load_bundle
from groundline_jurisdictions.bundle.ordinance import read_ordinance
from groundline_jurisdictions.bundle.schema import FILES, SCHEMA_FILE, json_schema
from groundline_jurisdictions.bundle.starter import starter_files
from groundline_jurisdictions.shipped import shipped_bundles
from tests.support.bundles import demo_town

STARTER = starter_files("town", "Town")


def changed(file, old, new):
    assert old in STARTER[file]
    return BundleFiles("town", STARTER | {file: STARTER[file].replace(old, new, 1)})


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("districts.yaml", "setback_front", "setback_frnt", "Did you mean 'setback_front'?"),
        ("districts.yaml", "  standards:", "  standard:", "Did you mean 'standards'?"),
        ("districts.yaml", "{use: single_family", "{use: single_famly", "Did you mean 'single_family'?"),
        ("districts.yaml", "status: permitted, cite", "status: permited, cite", "Did you mean 'permitted'?"),
        ("districts.yaml", "lot_frontage >=", "frontage >=", "Did you mean 'lot_frontage'?"),
        ("districts.yaml", "'corner'", "'Corner'", "Did you mean 'corner'?"),
        ("districts.yaml", "lot_frontage >= 75", "height >= 75", "no variable or fact 'height'"),
        ("districts.yaml", "lot_frontage >= 75", "open('x')", "not part of the language"),
        ("districts.yaml", "min: 20, unit: ft", "min: 20, unit: m", "cannot be in 'm': write 'ft'"),
        ("districts.yaml", "min: 20, unit: ft", "min: 20", "needs a `unit`"),
        ("districts.yaml", "min: 20, unit: ft", "min: 20 ft, unit: ft", "Give the number alone"),
        ("districts.yaml", "min: 20,", "min: -20,", "cannot be negative"),
        ("districts.yaml", "min: 5000,", "min: 5,000,", "put a value that holds a comma in quotes"),
        ("districts.yaml", "min: 20, unit: ft, cite: 1-2", "min: 20, unit: ft", "needs `cite`"),
        ("districts.yaml", "min: 20,", "min: 20, min: 25,", "'min' is given twice"),
        ("districts.yaml", "setback_rear", "setback_front", "always governs before this one"),
        ("districts.yaml", "min: 15, unit: ft", "same_as: R-2", "no earlier district or standard 'R-2'"),
        ("districts.yaml", "  name: Residential", "\tname: Residential", "Indent with spaces"),
        ("general.yaml", "{standard: lot_size,", "{districts: R1, standard: lot_size,", "Did you mean 'R-1'?"),
        ("overlays.yaml", "effect: flag", "effect: flags", "Did you mean 'flag'?"),
        ("uses.yaml", "product: house", "product: houses", "Did you mean 'house'?"),
        ("uses.yaml", "lot_of_record: {", "lot_width: {", "built-in variable"),
        ("jurisdiction.yaml", "code: district", "cdoe: district", "Did you mean 'code'?"),
        ("golden.yaml", "units: 1", "units: lot_width", "no variable or fact 'lot_width'"),
        ("golden.yaml", "multifamily: {", "multi_family: {", "Did you mean 'multifamily'?"),
    ],
)
def test_a_mistake_is_pointed_at(file, old, new, message):
    line = STARTER[file][: STARTER[file].index(old)].count("\n") + 1
    with pytest.raises(InputError) as refusal:
        load_bundle(changed(file, old, new))
    found = [text for text in refusal.value.message.splitlines() if text.startswith(f"town/{file}:{line}: ")]
    assert found and message in found[0], refusal.value.message


@given(st.sampled_from(list(FILES)), st.floats(0, 1), st.integers(0, 12), st.text(" \n:-{}[],'\"&*!|#a1.", max_size=4))
def test_a_damaged_file_loads_or_is_refused_with_a_line(file, where, cut, insert):
    text = STARTER[file]
    start = int(where * len(text))
    try:
        rules = load_bundle(BundleFiles("town", STARTER | {file: text[:start] + insert + text[start + cut :]})).rules
    except InputError as error:
        assert error.message.startswith("town/") and ".yaml:" in error.message
    else:
        assert rules.review.version != BundleFiles("town", STARTER).version or text[start : start + cut] == insert


def test_aliases_cannot_expand_without_limit():
    uses = "[" + ", ".join(["a"] * 200) + "]"
    rows = f"[&row {{use: {uses}, cite: x}}" + ", *row" * 200 + "]"
    text = f"R-0: &d {{name: x, cite: x, uses: {rows}}}\n" + "".join(f"R-{n}: *d\n" for n in range(1, 200))
    with pytest.raises(InputError, match="more than 200,000 values"):
        load_bundle(BundleFiles("town", STARTER | {"districts.yaml": text}))


def test_codes_and_sections_stay_as_they_are_written():
    rules = load_bundle(
        changed("districts.yaml", "R-1:\n  name: Residential\n  cite: 1-1", "NO:\n  name: x\n  cite: 4.10")
    ).rules
    assert (rules.districts[0].code, rules.districts[0].citation.text) == ("NO", "Zoning Ordinance § 4.10")


def test_other_units_are_converted():
    rules = load_bundle(changed("districts.yaml", "min: 5000, unit: sq ft", "min: 0.25, unit: acres")).rules
    _, _, values = demo_town().under(rules).study_drawn("R-1", 100, 200, lot_of_record=False)
    assert values["use.single_family.min_lot_size"].value == 10_890


def test_a_setback_that_is_left_out_is_no_limit_and_provisional():
    files = changed("districts.yaml", "{standard: setback_rear,", "{standard: setback_rear, for: multifamily,")
    texts = files.texts | {"sections.csv": "section,url,sha256\n1-1,,a\n1-2,,b\n1-3,,c\n"}
    texts["jurisdiction.yaml"] = texts["jurisdiction.yaml"].replace("confidence: provisional", "confidence: verified")
    _, _, values = demo_town().under(load_bundle(BundleFiles("town", texts)).rules).study_drawn("R-1", 100, 200)
    rear, front = (values[f"use.single_family.min_setback_{side}"] for side in ("rear", "front"))
    assert (rear.value, rear.confidence, front.confidence) == (0, Confidence.PROVISIONAL, Confidence.ESTIMATED)


def test_a_misnamed_file_is_not_passed_over(tmp_path):
    for name, text in STARTER.items():
        (tmp_path / name.replace("overlays.yaml", "overlay.yml")).write_text(text)
    with pytest.raises(InputError, match=r"Did you mean 'overlays\.yaml'"):
        bundle_files(tmp_path)


def test_plain_text_is_split_at_its_headings():
    text = (
        "Contents\nSec. 4.10. Yards.\nTen feet, as Section 5 says.\n## Section 5 Height\n35 feet.\n§ 6-1(a) Parking\n"
    )
    sections = read_ordinance("text", text.replace("6-1(a)", "6-1"))
    assert {id: section.text for id, section in sections.items()} == {
        "4.10": "Yards. Ten feet, as Section 5 says.",
        "5": "Height 35 feet.",
        "6-1": "Parking",
    }


def test_the_json_schema_is_current_and_agrees_with_the_loader():
    assert read_text(SCHEMA_FILE) == json_schema(), "run: python -m groundline_jurisdictions.bundle.schema"
    definitions = json.loads(json_schema())["$defs"]

    def errors(name, text):
        document = json.loads(json.dumps(yaml.safe_load(text), default=str))
        validator = jsonschema.Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": definitions})
        return [error.message for error in validator.iter_errors(document)]

    for name in FILES:
        assert errors(name, STARTER[name]) == []
        for folder in shipped_bundles().values():
            assert not (folder / name).exists() or errors(name, read_text(folder / name)) == [], folder / name
    assert errors("districts.yaml", STARTER["districts.yaml"].replace("unit: ft", "units: ft"))
