"""Removal and pruning, on a stack of their own since they delete."""

import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.faults import traffic
from benchmarks.faults.traffic import shops
from groundline.stack.client import new_request_id
from groundline.stack.operations.backups import back_up
from groundline_contracts.base import decode, encode
from groundline_contracts.commands import command_type
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.ingest import DatasetPublished, IngestRequest
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.removal import Prune, RemoveDataset, RemoveReport
from groundline_contracts.study import StudyRequest
from groundline_runtime.forgetting.pruning import prune
from groundline_runtime.forgetting.removing import remove_dataset, remove_report
from groundline_runtime.storage import discarding
from groundline_runtime.storage.reports import artifacts_of
from groundline_runtime.verification import verify
from tests.support.stack import stack_up, wait_for

SECRET = "Confidential Holdings"


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with stack_up(tmp_path_factory.mktemp("forgetting")) as stack:
        yield stack


@pytest.fixture(scope="module")
def client(own):
    with own.client() as connected:
        yield connected


def run(client, kind, body):
    command = decode(encode(body | {"request_id": new_request_id()}), command_type(kind))
    published = client.run(command, DatasetPublished if kind == "ingest" else ReportPublished)
    wait_for(lambda: not ask(client, "SELECT FROM job_messages WHERE job_id = %s AND pending", published.job_id))
    return published


def town(name, called=None):
    """With content of its own, since names that hold the same content share one dataset."""
    body = traffic.town(name)
    body["files"]["zoning"]["text"] = body["files"]["zoning"]["text"].replace("Faultville", called or name)
    return body


def ask(client, query, *parameters):
    with client.stores.pool.connection() as connection:
        cursor = connection.execute(query, parameters)
        return cursor.fetchall() if cursor.description is not None else None


def study(client, name, price):
    return run(client, "study", {"jurisdiction": name, "parcel_id": "lot-1", "assumptions": {"land.price": price}})


def backed_up(client, folder):
    assert back_up(client.stores, folder / "backup.zip").damaged == []
    with zipfile.ZipFile(folder / "backup.zip") as archive:
        return b"".join(map(archive.read, archive.namelist()))


def holds(backup, text):
    return text.encode() in backup or text.encode().hex().encode() in backup


def test_a_file_loaded_by_mistake_leaves_the_next_backup_and_the_good_edition_stays(own, client, tmp_path):
    good = run(client, "ingest", shops("shops"))
    wrong = shops("shops")["files"]["businesses"]["text"].replace("Invented Cafe", SECRET)
    (tmp_path / "wrong.csv").write_text(wrong)
    edition = own.json("ingest", "businesses", "shops", tmp_path / "wrong.csv")["sha256"][:12]
    report = run(client, "market", {"dataset": "shops"}).sha256
    assert holds(backed_up(client, tmp_path), SECRET)

    removing = ("dataset", "remove", "businesses", "shops", "--edition", edition)
    assert "dataset revert" in own.run(*removing, "--yes", status=2).stderr
    own.run("dataset", "revert", "businesses", "shops")
    said = own.run(*removing).stdout
    assert report[:12] in said and "no longer be recomputed" in said and "Nothing has been removed" in said
    assert holds(backed_up(client, tmp_path), SECRET)

    removal = own.json(*removing, "--with-reports", "--yes")
    assert [one["sha256"] for one in removal["reports"]] == [report]
    assert not holds(backed_up(client, tmp_path), SECRET)
    assert client.stores.datasets.names()["businesses/shops"] == good.sha256
    assert run(client, "market", {"dataset": "shops"}).sha256 != report


def test_a_report_outlives_its_data_and_is_recomputed_once_that_is_loaded_again(own, client):
    def status():
        return verify(client.stores, report, lambda command: client.run(command, ReportPublished)).status

    run(client, "ingest", town("gone"))
    report = study(client, "gone", 1000).sha256
    run(client, "screen", {"jurisdiction": "gone"})
    with own.http() as http:
        removal = http.delete("/v1/datasets/jurisdiction/gone", params={"confirm": True}).raise_for_status().json()
        assert report in [one["sha256"] for one in removal["not_recomputable"]]
        assert http.get(f"/v1/reports/{report}/html").status_code == 200
        assert http.delete("/v1/datasets/jurisdiction/gone").status_code == 404
    assert ask(client, "SELECT (SELECT count(*) FROM parcels) + (SELECT count(*) FROM screen_rows)") == [(0,)]
    assert status() == "intact, not recomputed"
    with pytest.raises(InputError, match="No jurisdiction dataset"):
        study(client, "gone", 1000)
    run(client, "ingest", town("gone"))
    assert status() == "intact, recomputed"


def test_content_that_another_name_shares_stays(client):
    for name in ("twin", "other-twin"):
        run(client, "ingest", town(name, "Twins"))
    assert remove_dataset(client.stores, RemoveDataset(kind="jurisdiction", name="twin", confirm=True)).datasets == ()
    assert "jurisdiction/twin" not in client.stores.datasets.names()
    assert study(client, "other-twin", 1).headline["site.lot_area"] > 0


def test_what_a_waiting_job_needs_stays(client, tmp_path):
    run(client, "ingest", town("busy"))
    (tmp_path / "next.csv").write_text("an upload that a job has yet to read")
    upload = client.upload(tmp_path / "next.csv")
    ask(client, "UPDATE object_writes SET written_at = now() - interval '9 days' WHERE sha256 = %s", upload.sha256)
    # On record and never sent, so they wait for the sweeper, which is told to leave them.
    load = IngestRequest(request_id="waits", format="sales", name="next", files={"sales": upload})
    jobs = [
        client.stores.ledger.accept(one)
        for one in (load, StudyRequest(request_id="too", jurisdiction="busy", parcel_id="lot-1"))
    ]
    ask(client, "UPDATE job_messages SET sent_at = now() + interval '1 hour' WHERE pending")
    with pytest.raises(GroundlineError, match=f"job cancel {jobs[1].job_id}"):
        remove_dataset(client.stores, RemoveDataset(kind="jurisdiction", name="busy", confirm=True))
    prune(client.stores, Prune(older_than_days=0, confirm=True))
    assert client.stores.objects.get(upload.sha256)
    for job in jobs:
        client.cancel(job.job_id)
    # The cancelled load made no dataset, and its file goes all the same.
    remove_dataset(client.stores, RemoveDataset(kind="sales", name="next", confirm=True))
    assert upload.sha256 not in set(client.stores.objects.digests())


def test_without_a_retention_period_only_old_strays_go(own, client):
    run(client, "ingest", town("kept"))
    report = study(client, "kept", 2000).sha256
    old, fresh = client.stores.objects.put(b"an old stray"), client.stores.objects.put(b"an upload of today")
    ask(client, "UPDATE object_writes SET written_at = now() - interval '2 days' WHERE sha256 <> %s", fresh)
    ask(client, "UPDATE reports SET published_at = '2020-01-01'")
    assert own.json("prune", "--yes")["reports"] == []
    stored = set(client.stores.objects.digests())
    assert old not in stored
    assert stored >= {fresh, *artifacts_of(client.stores.pool, report).values()}


def test_retention_keeps_what_was_asked_again_what_is_ticked_and_the_editions_that_they_read(own, client):
    def edition(name):
        return run(client, "ingest", town("aging", name)).sha256

    first, stale = edition("First"), study(client, "aging", 1).sha256
    second, ticked = edition("Second"), study(client, "aging", 2).sha256
    third, wanted = edition("Third"), study(client, "aging", 3).sha256
    own.run("ask", "How big is the lot?", "--jurisdiction", "aging", "--parcel", "lot-1", "--conversation", "old")
    ask(client, "INSERT INTO checklist_ticks (report, item, done) VALUES (%s, 'R01', true)", ticked)
    for table, columns in {
        "reports": "published_at republished_at",
        "jobs": "finished_at",
        "dataset_names": "updated_at",
        "conversation_turns": "asked_at",
    }.items():
        for column in columns.split():
            ask(client, f"UPDATE {table} SET {column} = {column} - interval '40 days'")
    assert study(client, "aging", 3).sha256 == wanted

    with own.http() as http:
        planned = http.post("/v1/prune", json={"older_than_days": 30}).json()
        removal = http.post("/v1/prune", json={"older_than_days": 30, "confirm": True}).json()
    assert removal == planned | {"done": True}
    assert removal["conversations"] == 1
    assert {digest for (digest,) in ask(client, "SELECT sha256 FROM reports")} == {ticked, wanted}
    assert stale not in set(client.stores.objects.digests())
    assert [client.stores.datasets.holds(one) for one in (first, second, third)] == [False, True, True]
    assert own.json("report", "verify", "--all")["statuses"] == {"intact, recomputed": 2}


def test_a_conversation_is_removed_by_name(own):
    own.run("ask", "How many cafes are there?", "--dataset", "shops", "--conversation", "private")
    assert own.json("conversation", "remove", "private", "--yes")["conversations"] == 1
    assert "no conversation" in own.run("conversation", "remove", "private", status=2).stderr


def test_a_crash_after_the_rows_have_gone_is_finished_by_the_next_prune(client, monkeypatch, tmp_path):
    def crash(*_):
        raise RuntimeError("the power went")

    run(client, "ingest", town("crash"))
    report = study(client, "crash", 4321).sha256
    with monkeypatch.context() as patched, pytest.raises(RuntimeError):
        patched.setattr(discarding, "delete_discarded", crash)
        remove_report(client.stores, RemoveReport(sha256=report, confirm=True))
    assert report in set(client.stores.objects.digests())
    assert not holds(backed_up(client, tmp_path), '"land.price":4321')
    prune(client.stores, Prune(confirm=True))
    assert report not in set(client.stores.objects.digests())


def test_a_report_that_is_made_again_while_it_is_pruned_is_whole_or_gone(client):
    run(client, "ingest", town("race"))
    over = threading.Event()

    def keep_pruning():
        removed = 0
        while not over.is_set():
            removed += len(prune(client.stores, Prune(older_than_days=0.5 / 86_400, confirm=True)).reports)
        return removed

    with ThreadPoolExecutor() as threads:
        pruning = threads.submit(keep_pruning)
        try:
            for number in range(24):
                study(client, "race", number % 8)
        finally:
            over.set()
    assert pruning.result() > 0
    named = {digest for (digest,) in ask(client, "SELECT sha256 FROM report_artifacts")}
    assert named <= set(client.stores.objects.digests())
