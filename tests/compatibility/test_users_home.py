"""A home that a user of 0.1.0 filled opens whole. That release made the backup, from the bundle beside it."""

import zipfile

import httpx
import pytest

from groundline.client import Client
from groundline_contracts.base import sha256
from tests.compatibility.record import RECORDED
from tests.support.stack import stack_up

BACKUP = RECORDED / "users_home.zip"
# What the release printed as the home was filled. The key opens nothing but this invented home.
STUDY = "f6db1595a4651400e7a97c66409f42f7824f1b2d1382387025840d49456dd7e7"
SCREEN = "cdd3e6dca4b0cc0da84e3062b947f8934dffff07bb9a8ace4bb822cce8b4f814"
RESEARCH = "69bb02512ab7806472eedfcb4219e2f5ce2ea33249b334fd9e36affcccb6f170"
READ_KEY = "gl_c7ebdd28ff8c_02fe92764f4b3a298507a9eb9ba1555ad67e37282cb5a6d1c7bf1cda8e2f6dc4"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with stack_up(tmp_path_factory.mktemp("released")) as stack:
        assert stack.json("restore", BACKUP)["reports"] == 5
        yield stack


@pytest.fixture(scope="module")
def client(home):
    with Client.local(home.home) as connected:
        yield connected


def test_every_stored_file_of_every_report_is_served_unchanged(client):
    with zipfile.ZipFile(BACKUP) as archive:
        artifacts = [line.split("\t") for line in archive.read("tables/report_artifacts.tsv").decode().splitlines()]
    assert {extension for _, extension, _ in artifacts} == {"json", "html", "csv", "pdf", "xlsx", "geojson", "dxf"}
    for report, extension, digest in artifacts:
        assert sha256(client.file(report, extension)) == digest


def test_a_stored_study_renders_in_formats_that_it_never_had(client):
    assert client.file(STUDY, "pdf").startswith(b"%PDF")
    assert client.file(STUDY, "xlsx").startswith(b"PK")
    assert b"envelope" in client.file(STUDY, "geojson")


def test_the_stored_rules_and_sales_serve_new_work(home, client):
    _, report = client.study("my-town", "6 Invented St")
    assert report.values["envelope.area"].value == pytest.approx((60 - 5 - 5) * (100 - 20 - 15), abs=0.1)
    assert report.values["yield.units"].value == 1
    assert "sales/my-town" in report.datasets
    assert home.json("backtest", "my-town")["n"] == 12
    assert client.market("cafes").metrics.count == 12


def test_the_stored_screen_is_queried(client):
    rows = client.screen_rows(SCREEN, "max_units == 1 and buildable_sqft > 3249").rows
    assert sorted(row["parcel_id"] for row in rows) == [f"lot-{number}" for number in range(1, 7)]


def test_the_tick_and_its_note_are_kept(client):
    done = [(item.requirement.id, item.note) for item in client.checklist(RESEARCH).items if item.done]
    assert done == [("R01", "Filed on Monday")]


def test_the_key_still_reads_and_still_may_not_write(home):
    headers = {"Authorization": f"Bearer {READ_KEY}"}
    with httpx.Client(base_url=home.endpoints["http"], headers=headers, trust_env=False) as http:
        assert http.get(f"/v1/reports/{STUDY}").status_code == 200
        assert http.post("/v1/studies", json={"jurisdiction": "my-town", "parcel_id": "lot-1"}).status_code == 403


def test_the_conversation_remembers_its_lot_and_price(home):
    assert "$120,000" in home.json("ask", "What is the IRR?", "--conversation", "first")["answer"]


def test_the_users_bundle_loads_unchanged(home):
    assert home.json("ingest", "bundle", RECORDED / "my-town")["rows"] == 6


def test_every_report_verifies(home):
    verified = home.json("report", "verify", "--all")
    assert verified["failed"] == []
    assert verified["reports"] >= 5
