"""From a city's files to a published, signed bundle, through the command line."""

import csv

from groundline_jurisdictions.shipped import bundle_folder
from tests.support.bundles import edit

ORDINANCE = """
Sec. 1-1. Uses. Houses are permitted. Apartments are permitted only on corner lots with at least 75 feet of frontage.
Sec. 1-2. Lots have 5,000 square feet, and 2,000 for each apartment. Yards are twenty feet in front, five at the side,
ten on a side street and fifteen at the rear. No building is over 35 feet high.
Sec. 1-3. Lots of record need no minimum area.
"""
ON_THE_MAP = """
  - parcel: A-102
    district: R-1
    working: 110 x 202.
    uses:
      single_family: {status: permitted, front: 20, buildable_sqft: (110 - 5 - 5) * (202 - 20 - 15), units: 1}
    other_uses: prohibited
"""


def test_the_guide_leads_from_a_draft_to_a_signed_bundle_and_a_change_undoes_it(stack, tmp_path):
    folder, layers = tmp_path / "my town", bundle_folder("demo")

    def study(*more):
        found = stack.json("study", "guide-town", "A-102", *more)
        codes = {flag["code"] for flag in found["site"]["flags"]} & {"draft", "unsigned", "signed"}
        return codes, found["values"]["use.single_family.min_setback_front"]["confidence"]

    stack.run("jurisdiction", "new", "guide-town", "--name", "Guide: Town", "--out", folder)
    assert "already exists" in stack.run("jurisdiction", "new", "guide-town", "--out", folder, status=2).stderr
    (folder / "ordinance.txt").write_text(ORDINANCE)
    assert stack.json("jurisdiction", "index", folder, "--text", folder / "ordinance.txt")["sections"] == 3
    edit(folder / "jurisdiction.yaml", "draft: its", "# its")
    edit(folder / "jurisdiction.yaml", "confidence: provisional", "confidence: verified")

    gate = stack.json("ingest", "bundle", folder, "--data", layers)["details"]["gate"]
    assert not gate["published"] and gate["failed"][0].startswith("No golden parcel lies on this map")
    assert study("--out", tmp_path / "out") == ({"draft", "unsigned"}, "provisional")
    assert "DRAFT" in (tmp_path / "out/report.html").read_text()

    (folder / "golden.yaml").write_text((folder / "golden.yaml").read_text() + ON_THE_MAP)
    signed = stack.json("jurisdiction", "sign-off", "guide-town", "--by", "Test: Signer")
    assert (signed["published"], signed["text_checked"], signed["signed_by"]) == (True, True, "Test: Signer")
    assert study()[0] == {"signed"}

    line = edit(folder / "districts.yaml", "min: 20,", "min: 22,")
    assert "has changed since it was loaded" in stack.run("uses", "guide-town", "A-102").stderr
    result = stack.json("jurisdiction", "check", "guide-town", status=1)
    assert (
        result["signed_by"] is None and f"guide-town/districts.yaml:{line}: 22 does not appear" in result["failed"][-1]
    )
    listed = {row["id"]: row["state"] for row in stack.json("jurisdiction", "list")["jurisdictions"]}
    assert listed["guide-town"] == "draft" and "richmond-va" in listed and "savannah-ga" not in listed


def test_the_check_says_which_cited_sections_the_text_lacks(stack, tmp_path):
    folder, text = tmp_path / "town", tmp_path / "ordinance.txt"
    stack.run("jurisdiction", "new", "gap-town", "--out", folder)

    def checked_against(ordinance):
        text.write_text(ordinance)
        stack.run("jurisdiction", "index", folder, "--text", text)
        return stack.run("jurisdiction", "check", folder, "--text", text, status=1).stdout

    none = checked_against(ORDINANCE.replace("Sec. 1-", "Sec. 9-"))
    assert "No number was checked." in none and "Each number" not in none
    some = checked_against(ORDINANCE.replace("Sec. 1-3", "Sec. 9-3"))
    assert "looked for in 2 of the 3 cited sections" in some and "lacks them: 1-3." in some


def test_an_undersized_lot_is_conditional_until_the_fact_is_stated(stack):
    studies = [stack.json("study", "demo", "F-102", *more) for more in ((), ("--set", "fact.lot_of_record=yes"))]
    assert [study["finance"]["headline_use"] is None for study in studies] == [True, False]
    open_, stated = (study["values"] for study in studies)
    assert (open_["yield.units"]["value"], open_["yield.units"]["lenient"], open_["cost.total"]["value"]) == (
        0,
        1,
        None,
    )
    assert {"action": "set", "name": "fact.lot_of_record", "options": ["yes", "no"]} in open_["cost.total"]["hints"]
    assert stated["yield.units"]["value"] == 1 and stated["cost.total"]["value"] > 0


def test_a_typed_lot_gets_a_full_study_that_can_be_verified(stack):
    typed = ("--standard", "setback_front=20", "--standard", "side_yard=5", "--standard", "density=20")
    study = stack.json("study-lot", "--width", "132", "--depth", "165 ft", *typed, "--use", "apartment")
    assert [study["values"][id]["value"] for id in ("envelope.area", "yield.units")] == [122 * 145, 10]
    assert study["values"]["use.apartment.min_setback_front"]["chosen_by"] == "user"
    stack.run("report", "verify", study["report"]["sha256"])


def test_a_typed_lot_may_take_a_shipped_districts_rules(stack):
    study = stack.json("study-lot", "--width", "100", "--depth", "125", "--district", "richmond-va", "r-53")
    assert study["values"]["use.multifamily.units"]["value"] == 12_500 // 1250
    assert "30-418.5" in study["values"]["use.multifamily.min_setback_front"]["citation"]


def test_the_audit_agrees_with_a_screen_of_the_same_lots(stack, paradise, tmp_path):
    audit = stack.json("jurisdiction", "audit", "paradise")
    stack.json("screen", "paradise", "--out", tmp_path / "rows.csv")
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text(encoding="utf-8-sig").splitlines()))
    undecided = [row for row in rows if row["max_units"] in ("", "0") and row["lenient_units"] != "0"]
    assert (audit["lots"], audit["usable"], audit["homes"]) == (421, 421 - len(undecided), 0)
    assert undecided and all(row["waits_on"] for row in undecided)
    assert "No record shows a standing home" in stack.run("jurisdiction", "audit", "paradise").stdout
