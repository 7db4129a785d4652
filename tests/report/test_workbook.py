"""The workbook's formulas give the engine's figures, as written and as LibreOffice recalculates them."""

import json
import os
import shutil
import subprocess
import zipfile
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
from msgspec.structs import replace

from groundline_report.render.files import render
from tests.compatibility.test_users_home import STUDY
from tests.support.deals import COTTAGE, FLATS, Lot

MIXED = replace(FLATS, podium_stalls=4, shop_area=900.0, demolition_area=2000.0, affordable_share=0.1)
SCHEDULE = {"schedule.design_months": 5, "schedule.construction_months": 20}
LOAN = {"permanent.cash_out": False, "permanent.interest_only_months": 6, "loan.to_cost": 0.5}
# Assumptions, candidates, and what an analyst then types over beside the schedule.
CASES = {
    "rental": (
        {"land.price": 400_000, "mix.one_bed.rent": 2900} | LOAN,
        (MIXED,),
        {"mix.one_bed.rent": 3300, "tax.rate": 0.015},
    ),
    "by area, held on the construction loan": (
        {"land.price": 1_200_000, "permanent.refinance": False, "loan.to_cost": 0.9, "commercial.ground_share": 0.3},
        None,
        {"apartment.rent": 3.6, "mix.studio.share": 0.3},
    ),
    "for sale": ({"apartment.tenure": "for_sale", "affordable.share": 0.1}, (FLATS,), {"apartment.sale_price": 570}),
    "a cottage, in cash": (
        {"loan.all_cash": True, "mix.accessory.rent": 900},
        (COTTAGE,),
        {"mix.accessory.rent": 3500},
    ),
}


def assert_matches(workbook, study):
    sheets = openpyxl.load_workbook(workbook, data_only=True)
    found = {id: figure for _, figure, id, _ in sheets["Pro forma"].values if id in study.values}
    known = {id: study[id] for id in found if study[id] is not None}
    assert {"cost.total", "funding.total", "deal.verdict"} <= known.keys()
    for id, expected in known.items():
        within = 0.25 if "USD" in study.values[id].unit else 1e-7
        assert found[id] == (
            expected if isinstance(expected, str) else pytest.approx(expected, rel=1e-6, abs=within)
        ), id
    assert ("Check", "OK") in [row[:2] for row in sheets["Summary"].values]
    if study.finance.years:
        for row, year in zip(list(sheets["Years"].values)[1:], study.finance.years, strict=True):
            expected = (year.income, year.vacancy, year.expenses, year.noi, year.debt_service, year.cash_flow)
            assert row[1:7] == pytest.approx(expected, abs=0.25)
    if study.finance.sensitivity:
        for row, expected in zip(
            list(sheets["Sensitivity"].values)[4:9], study.finance.sensitivity.land_values, strict=True
        ):
            assert row[1:] == pytest.approx(expected, abs=2)


def test_libreoffice_recalculates_to_the_engines_figures_before_and_after_a_change(tmp_path):
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("LibreOffice (soffice) is not on PATH")
    lot, expected = Lot(tmp_path, assessed_total=500_000), {}
    for name, (terms, candidates, typed) in CASES.items():
        study = lot.study(terms, candidates)
        workbook = render(study.report(), "xlsx")
        assert_matches(BytesIO(workbook), study)
        edits = {"before": {}, "after": typed | SCHEDULE} if name == "rental" else {"after": typed | SCHEDULE}
        for when, changes in edits.items():
            # openpyxl saves no values, so every one that comes back is LibreOffice's.
            edited = openpyxl.load_workbook(BytesIO(workbook))
            inputs = {id.value: cell for _, cell, _, id, *_ in edited["Assumptions"].rows}
            for id, value in changes.items():
                inputs[id].value = value
            edited.save(tmp_path / f"{name} {when}.xlsx")
            expected[f"{name} {when}.xlsx"] = lot.study(terms | changes, candidates)
    office = [
        "soffice",
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        "xlsx",
    ]
    subprocess.run([*office, "--outdir", "done", *expected], cwd=tmp_path, check=True, capture_output=True, timeout=300)
    for name, study in expected.items():
        assert_matches(tmp_path / "done" / name, study)


@pytest.mark.parametrize("scheme", [FLATS, COTTAGE], ids=["no price", "no value for the building that stays"])
def test_a_workbook_is_made_where_the_verdict_is_unknown(tmp_path, scheme):
    study = Lot(tmp_path).study({}, (scheme,))
    sheets = openpyxl.load_workbook(BytesIO(render(study.report(), "xlsx")), data_only=True)
    found = {id: figure for _, figure, id, _ in sheets["Pro forma"].values}
    assert (found["funding.total"], found["returns.irr"]) == (
        pytest.approx(study["funding.total"]),
        "enter a land price",
    )


def test_a_report_of_the_first_release_still_gives_a_live_workbook_of_its_own_figures():
    with zipfile.ZipFile(Path(__file__).parents[1] / "compatibility/v1/users_home.zip") as home:
        report = home.read(f"objects/{STUDY}")
    values, sheets = (
        json.loads(report)["values"],
        openpyxl.load_workbook(BytesIO(render(report, "xlsx")), data_only=True),
    )
    found = {id: figure for _, figure, id, _ in sheets["Pro forma"].values}
    for id in ("land.residual_value", "funding.total", "returns.npv"):
        assert found[id] == pytest.approx(values[id]["value"], abs=0.25)
