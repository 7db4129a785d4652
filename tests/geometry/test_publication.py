"""The publication gate, on the shipped bundles and on spoilt copies of them."""

import json

import pytest
from msgspec.structs import replace

from groundline.demo import town as generator
from groundline_contracts.evidence import Confidence, Kind
from groundline_jurisdictions.bundle.files import read_text
from groundline_jurisdictions.bundle.loader import bundle_files, load_bundle
from groundline_jurisdictions.bundle.ordinance import numbers_in, read_ordinance, write_index
from groundline_jurisdictions.shipped import bundle_folder
from tests.support.bundles import copy_bundles, demo_town, edit

CHAPTER_30 = "richmond_va/ordinance_ch30_sections.jsonl"


def rules_in(folder, *texts):
    return load_bundle(bundle_files(folder), [read_ordinance(path.name, read_text(path)) for path in texts]).rules


def reviewed(**changes):
    """The demo with one golden parcel, so that the gate is quick."""
    rules = demo_town().jurisdiction.rules
    return demo_town().under(replace(rules, review=replace(rules.review, golden=rules.review.golden[:1], **changes)))


def test_the_demo_is_published():
    result = demo_town().gate()
    assert (result.published, result.failed, result.unresolved_citations) == (True, (), ())
    assert result.parcels >= 30 and result.assertions >= 250
    assert result.labelled_by == ("model",) and result.signed_by is None


def test_the_demo_layers_are_what_the_generator_writes():
    for name, text in generator.layers().items():
        assert read_text(bundle_folder("demo") / name) == text
    assert generator.layers(seed=1)["parcels.geojson"] != generator.layers()["parcels.geojson"]
    kinds = {parcel.facts.get("lot_type") for parcel in demo_town().parcels.values()}
    assert kinds >= {"interior", "corner", "through", "flag", "landlocked"}


def test_a_foot_more_on_any_front_side_or_rear_yard_is_caught():
    """A row that one district copies from another is changed in the first, so it is tried there."""
    town, missed, tried = demo_town(), [], 0
    rules = town.jurisdiction.rules
    for district in rules.districts:
        review = replace(rules.review, golden=tuple(g for g in rules.review.golden if g.district == district.code))
        for standard in district.standards:
            is_yard = standard.name in ("setback_front", "setback_side_int", "setback_rear")
            if not (is_yard and standard.bound == "min" and review.golden):
                continue
            for case in (case for case in standard.cases if not case.effect and ";" not in case.citation.text):
                cases = tuple(replace(c, values=(f"{c.values[0]} + 1",)) if c is case else c for c in standard.cases)
                standards = tuple(replace(s, cases=cases) if s is standard else s for s in district.standards)
                changed = replace(rules, districts=(replace(district, standards=standards),), review=review)
                others = tuple(other for other in rules.districts if other is not district)
                tried += 1
                if town.under(replace(changed, districts=changed.districts + others)).gate().published:
                    missed.append((district.code, standard.name, case.when))
    assert tried > 60 and missed == []


def test_a_changed_setback_fails_and_says_where(tmp_path):
    demo, richmond = copy_bundles(tmp_path, "demo", "richmond-va")
    edit(richmond / "districts.yaml", "min: 30, unit: ft, cite: 30-404.5(1)", "min: 31, unit: ft, cite: 30-404.5(1)")
    line = edit(demo / "golden.yaml", "front: 30, side: 9", "front: 30, side: 9")
    result = demo_town().under(rules_in(demo)).gate()
    assert not result.published and len(result.failed) == 2
    assert result.failed[0] == (
        f"{demo}/golden.yaml:{line}: A-201: single_family front is 31 under R-2, Richmond City Code § 30-404.5(1); "
        "Richmond City Code § 30-630.2(a)(1), 30-630.2(b)(1); 30 is recorded."
    )


def test_a_section_that_does_not_exist_is_named_with_its_line(tmp_path):
    (richmond,) = copy_bundles(tmp_path, "richmond-va")
    line = edit(richmond / "districts.yaml", "30-416.6:1", "30-416.6:2")
    rules = rules_in(richmond)
    (unresolved,) = rules.review.unresolved_citations
    assert unresolved.startswith(f"{richmond}/districts.yaml:{line}: 30-416.6:2 is not in the section index.")
    assert not demo_town().under(rules).gate().published


def test_richmond_agrees_with_the_full_text(data):
    rules = rules_in(bundle_folder("richmond-va"), data / CHAPTER_30)
    result = demo_town().under(rules).gate()
    assert (result.published, result.text_checked, result.failed) == (True, True, ())
    sections = read_ordinance("text", read_text(data / CHAPTER_30))
    assert write_index(sections) == read_text(bundle_folder("richmond-va") / "sections.csv") and len(sections) == 603
    # Each district has a division of Article IV, whose heading begins with its code.
    headings = {
        json.loads(row)["breadcrumb"][-1] for row in read_text(data / CHAPTER_30).split("\n") if '"30-4' in row[:20]
    }
    wanted = {heading.split()[3] for heading in headings if heading.endswith("DISTRICT")}
    assert {district.code for district in rules.districts} == wanted and len(wanted) == 38


def test_the_text_catches_a_wrong_number_and_a_changed_or_repealed_section(data, tmp_path):
    (richmond,) = copy_bundles(tmp_path, "richmond-va")
    line = edit(richmond / "districts.yaml", "max: 55, unit: percent", "max: 56, unit: percent")
    rows = [json.loads(row) for row in read_text(data / CHAPTER_30).split("\n") if row]
    for row in rows:
        row["text"] += " No fence is allowed." * (row["section"] in ("30-402.7", "30-100"))
    (tmp_path / "text.jsonl").write_text("\n".join(json.dumps(row) for row in rows if row["section"] != "30-404.7"))
    changed, repealed, number = rules_in(richmond, tmp_path / "text.jsonl").review.faults
    assert "section 30-402.7 has changed" in changed and "section 30-404.7 is no longer" in repealed
    assert number == f"{richmond}/districts.yaml:{line}: 56 does not appear in section 30-412.6."


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("not less than 7½ feet, or 2 1/2 stories", {7.5, 2.5}),
        ("20,000 square feet and a ratio of 0.25", {20_000, 0.25}),
        ("twenty-five feet, one hundred and fifty feet, or five thousand", {25, 150, 5000}),
        ("two and one-half stories on one-third of a 12-foot strip", {2.5, 0.3333, 12}),
        ("ten percent", {10, 0.1, 0.9, 1.1}),
        ("(4) A two-family dwelling in R-6 (see Section 30-412.5, Division 3). (Code 1993, § 32-402.5)", set()),
        ("someone often tends to it", set()),
    ],
)
def test_numbers_are_read_in_digits_and_words_and_references_are_not(text, numbers):
    assert numbers_in(text) == numbers


@pytest.mark.parametrize(
    ("changes", "level", "codes"),
    [
        ({}, Confidence.ESTIMATED, ["unsigned"]),
        ({"signed_by": "A. Planner"}, Confidence.VERIFIED, ["signed"]),
        ({"signed_by": "A. Planner", "faults": ("held",)}, Confidence.PROVISIONAL, ["draft", "signed"]),
        ({"map_date": "2020-01-01"}, Confidence.ESTIMATED, ["unsigned", "stale_map"]),
        ({"map_date": None}, Confidence.ESTIMATED, ["unsigned", "stale_map"]),
    ],
)
def test_what_the_gate_finds_caps_the_rules_and_is_flagged(changes, level, codes):
    town = reviewed(**changes).judged()
    assert [flag.code for flag in town.jurisdiction.flags] == codes
    cited = {
        case.citation.confidence for d in town.jurisdiction.rules.districts for s in d.standards for case in s.cases
    }
    assert cited == {level}
    site, _, values = town.study("K-101")
    assert [flag.code for flag in site.flags][: len(codes)] == codes
    if level is Confidence.PROVISIONAL:
        assert {value.confidence for value in values.values() if value.kind is Kind.RULE} == {level}


def test_a_signature_holds_for_one_version_whatever_its_line_endings(tmp_path):
    demo, richmond = copy_bundles(tmp_path, "demo", "richmond-va")
    (demo / "sign-off.yaml").write_text(f'by: A. Planner\nversion: "{bundle_files(demo).version}"\n')
    (demo / "overlays.yaml").write_bytes(read_text(demo / "overlays.yaml").replace("\n", "\r\n").encode("utf-16"))
    assert rules_in(demo).review.signed_by == "A. Planner"
    edit(richmond / "general.yaml", "deep-set", "distant")
    assert rules_in(demo).review.signed_by is None
