"""Screens through a real stack."""

import csv
import json
import os
import signal

import pyarrow.parquet
import pyogrio
import pytest
import shapely

from groundline.stack.client import new_request_id
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.screen import (
    CancelScreen,
    ChunkPlanned,
    Rows,
    ScreenProgress,
    ScreenRequest,
    ScreenResults,
    ScreenStatus,
)
from groundline_contracts.study import StudyRequest
from tests.support.feeds import at_most, district, write_feed
from tests.support.stack import stack_up, wait_for

FIXED = [
    "parcel_id",
    "district",
    "lot_sqft",
    "buildable_sqft",
    "method",
    "confidence",
    "max_units",
    "binding_constraint",
]
LOT = "Wise_County_combined_parcel_29180"


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def request(**fields):
    return ScreenRequest(request_id=new_request_id(), jurisdiction="paradise", **fields)


def status(client, job_id):
    return client.ask(ScreenProgress(job_id=job_id), ScreenStatus)


@pytest.fixture(scope="module")
def screened(paradise, tmp_path_factory):
    folder = tmp_path_factory.mktemp("screen")
    outputs = [part for kind in ("csv", "parquet", "gpkg", "html") for part in ("--out", folder / f"rows.{kind}")]
    return paradise.json("screen", "paradise", "--chunk-size", 150, *outputs), folder


def test_the_three_files_hold_the_same_rows_and_the_report_verifies(paradise, screened):
    document, folder = screened
    rows = read_csv(folder / "rows.csv")
    assert (list(rows[0])[:8], len(rows)) == (FIXED, 421)
    assert document["totals"]["screen.units"] == sum(int(row["max_units"]) for row in rows)
    parquet = pyarrow.parquet.read_table(folder / "rows.parquet")
    assert json.loads(parquet.schema.metadata[b"geo"])["primary_column"] == "geometry"
    meta, package = pyogrio.read_arrow(folder / "rows.gpkg")
    for table, column in ((parquet, "geometry"), (package, meta["geometry_name"])):
        assert table["max_units"].to_pylist() == [int(row["max_units"]) for row in rows]
        # A square degree at Paradise is about 1.113e11 sq ft.
        areas = shapely.area(shapely.from_wkb(table[column].to_pylist())) * 1.113e11
        assert areas == pytest.approx([float(row["lot_sqft"]) for row in rows], rel=0.01)
    assert (folder / "rows.html").read_text().count("M") > 421
    # That runs it again in one chunk.
    assert paradise.json("report", "verify", document["report"]["sha256"])["status"] == "intact, recomputed"


@pytest.mark.parametrize(
    ("where", "holds"),
    [
        (
            "max_units >= 1 and scheme_storeys > 1",
            lambda r: int(r["max_units"]) >= 1 and int(r["scheme_storeys"] or 0) > 1,
        ),
        ("district in ('A', 'R-2') and not max_units", None),
        (
            "1 < lot_sqft / 43560 <= 2 or district == \"x' OR '1'='1 %s\"",
            lambda r: 1 < float(r["lot_sqft"]) / 43560 <= 2,
        ),
        ("max(max_units, 2) * 2 > 7 and district not in ['A']", lambda r: int(r["max_units"]) > 3),
        ("district == 5", None),
        ("max_unit > 1", None),
        ("verdict == 'TRUE'", None),
        ("max_units > 1; DROP TABLE screen_rows", None),
        ("lot_sqft * 1e299 * 1e299 > 0", None),
    ],
)
def test_queries(paradise, screened, where, holds):
    document, folder = screened
    query = ScreenResults(screen=document["job_id"], where=where, order_by="-lot_sqft", limit=1000)
    with paradise.client() as client:
        if holds is None:
            with pytest.raises(InputError):
                client.ask(query, Rows)
            return
        found = client.ask(query, Rows)
    expected = sorted(filter(holds, read_csv(folder / "rows.csv")), key=lambda row: -float(row["lot_sqft"]))
    assert [row["parcel_id"] for row in found.rows] == [row["parcel_id"] for row in expected]
    assert found.matched == len(expected) > 0


def test_a_comparison_with_what_is_not_known_is_undecided(paradise, screened):
    """Paradise has no assessed values."""
    found = paradise.json("screens", "query", "paradise", "max_units >= 6 and residual_land_value > assessed_value")
    large = [row for row in read_csv(screened[1] / "rows.csv") if int(row["max_units"]) >= 6]
    assert (found["matched"], found["undecided"]) == (0, len(large))


def test_a_plan_under_a_reform(paradise, data, tmp_path):
    (reform := tmp_path / "reform.yaml").write_text(
        "name: <b>Duplexes</b>\nchanges:\n  - {districts: [R-1], permit: [2_unit], set: {max_height: 45}}\n"
    )
    plan, out = data / "paradise_tx/2_fam.bldg", tmp_path / "rows.csv"
    document = paradise.json("screen", "paradise", "--plan", plan, "--reform", reform, "--out", out)
    rows = read_csv(out)
    assert list(rows[0])[:11] == [*FIXED, "verdict", "fit", "reasons"]
    passing = [row for row in rows if row["verdict"] == "TRUE"]
    assert {(row["district"], row["base_units"], row["units_gained"]) for row in passing} == {("R-1", "0", "2")}
    assert document["totals"]["screen.units_gained"] == 2 * len(passing)
    with open(document["report"]["files"]["html"], encoding="utf-8") as page:  # noqa: PTH123
        assert "<b>Duplexes" not in page.read()


def test_an_id_stays_text_in_the_csv(stack, tmp_path):
    paths = write_feed(tmp_path, [district({"unit_qty": at_most(4)}, code='R,"1"')], parcel_id="=1+1")
    stack.run("ingest", "ozfs", "screen-text", *paths)
    stack.run("screen", "screen-text", "--out", tmp_path / "rows.csv")
    assert [(r["parcel_id"], r["district"], r["max_units"]) for r in read_csv(tmp_path / "rows.csv")] == [
        ("'=1+1", 'R,"1"', "4")
    ]


@pytest.mark.parametrize(
    ("fields", "code"),
    [({"plan": "cotage"}, "unknown_plan"), ({"assumptions": {"loan.rat": 1}}, "unknown_assumption")],
)
def test_a_bad_request_fails_before_any_chunk(paradise, fields, code):
    with paradise.client() as client, pytest.raises(InputError) as refusal:
        client.run(request(**fields), ReportPublished)
    assert refusal.value.code == code


def test_a_study_overtakes_a_screen_which_can_then_be_cancelled(paradise):
    with paradise.client() as client:
        job_id = client.stores.peers.submit(slow := request(chunk_size=1)).job_id
        wait_for(lambda: status(client, job_id).parcels_done)
        client.run(StudyRequest(request_id=new_request_id(), jurisdiction="paradise", parcel_id=LOT), ReportPublished)
        stopped = client.ask(CancelScreen(job_id=job_id), ScreenStatus)
        assert (stopped.status, stopped.chunks, stopped.parcels) == ("cancelled", 421, 421)
        assert 0 < stopped.chunks_done < 421
        with pytest.raises(GroundlineError, match="cancelled"):
            client.run(slow, ReportPublished)


def test_a_screen_resumes_after_its_workers_are_killed_without_redoing_finished_chunks(data, screened, tmp_path):
    workers = "geometry=1,analytics=0,copilot=0,gateway=0"
    with (
        stack_up(tmp_path / "home", "--workers", workers, GROUNDLINE_ACK_SECONDS="1") as stack,
        stack.client() as client,
    ):
        stack.run("ingest", "ozfs", "paradise", *(data / f"paradise_tx/Paradise.{end}" for end in ("zoning", "parcel")))
        job_id = client.stores.peers.submit(request(chunk_size=10)).job_id
        wait_for(lambda: status(client, job_id).chunks_done >= 3)
        for service in ("geometry", "report"):
            os.kill(stack.endpoints["pids"][service][0], signal.SIGKILL)
        with client.stores.pool.connection() as connection:
            query = "SELECT chunk, pending FROM job_messages WHERE job_id = %s AND subject = %s"
            pending = dict(connection.execute(query, [job_id, ChunkPlanned.subject]).fetchall())
            assert set(pending.values()) == {True, False}
            # Were a finished chunk run again, its rows would now be missing or wrong.
            finished = [chunk for chunk, waits in pending.items() if not waits]
            connection.execute("UPDATE parcels SET sides = 'F' WHERE position / 10 = ANY(%s)", [finished])
        stack.run("screens", "resume", job_id, "--out", tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_bytes() == (screened[1] / "rows.csv").read_bytes()


def test_plans_and_assemblage_in_a_study(paradise, tmp_path):
    study = paradise.json("study", "paradise", LOT, "--plans", "--out", tmp_path)
    best = study["site"]["plans"][0]
    assert len(best["placement"]) == 4
    assert study["values"][f"plan.{best['id']}.land.residual_value"]["value"] is not None
    assert f"{best['name']}: placement and checks" in (tmp_path / "report.html").read_text()
    assert paradise.json("plans", "match", "paradise", LOT, "--plan", best["id"]) == [best]

    found = paradise.json(
        "assemble", "paradise", "Wise_County_combined_parcel_20427", "Wise_County_combined_parcel_20428"
    )
    assert found["gain"]["site.lot_area"] == pytest.approx(0, abs=5)
    assert found["gain"]["envelope.area"] > 0
