"""Backup and restore, starting from the home that v1 stored."""

import json
import zipfile
from io import BytesIO

import pytest

from groundline.stack.client import connect
from groundline.stack.operations import backups
from groundline_contracts.base import decode
from groundline_contracts.errors import InputError
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.study import StudyRequest
from groundline_runtime.settings import Settings
from tests.compatibility.record import RECORDED
from tests.support.stack import Cli

HOME = RECORDED / "home.zip"
SERVICES = ("geometry", "finance", "analytics", "report")


def reports(client):
    with client.stores.pool.connection() as connection:
        return dict(connection.execute("SELECT sha256, kind FROM reports").fetchall())


def altered(target, edit):
    with zipfile.ZipFile(HOME) as source, zipfile.ZipFile(target, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, edit(name, source.read(name)))
    return target


def test_a_stored_home_restores_verifies_takes_new_work_and_survives_another_backup(tmp_path):
    first, second, saved = Cli(tmp_path / "first"), Cli(tmp_path / "second"), tmp_path / "saved.zip"
    with connect(*SERVICES, settings=Settings(home=first.home)) as client:
        for damaged in ("objects/", "tables/parcels"):
            broken = altered(
                tmp_path / "broken.zip", lambda name, data, part=damaged: data[:-9] if name.startswith(part) else data
            )
            with pytest.raises(InputError, match="is damaged"):
                backups.restore(client.stores, broken)
        assert first.json("restore", HOME)["reports"] == 3
        assert sorted(reports(client).values()) == ["market", "screen", "study"]
        verified = first.json("report", "verify", "--all")
        assert (verified["reports"], verified["failed"]) == (3, [])
        # Older engines made them. `test_pinned_reports.py` holds today's engines to their bytes.
        assert verified["statuses"] == {"intact, not recomputed": 3}
        with pytest.raises(InputError, match="already holds data"):
            backups.restore(client.stores, HOME)

        repeated = client.run(
            decode((RECORDED / "messages/cmd.study.json").read_bytes(), StudyRequest), ReportPublished
        )
        assert repeated.sha256 == json.loads((RECORDED / "messages/evt.report.published.json").read_text())["sha256"]
        new = client.run(StudyRequest(request_id="new", jurisdiction="town", parcel_id="lot-7"), ReportPublished)
        kept = reports(client)
        assert first.json("backup", saved)["reports"] == len(kept)

        objects = client.stores.objects
        objects.client.put_object(objects.bucket, objects.key(new.sha256), BytesIO(b"{}"), 2)
        assert backups.back_up(client.stores, tmp_path / "partial.zip").damaged == [new.sha256]
    assert saved.stat().st_mode & 0o777 == 0o600

    with connect(*SERVICES, settings=Settings(home=second.home)) as client:
        backups.restore(client.stores, saved)
        assert reports(client) == kept
        objects = client.stores.objects
        assert dict(objects.sizes())[new.sha256] < len(objects.get(new.sha256)) / 2
        assert second.json("report", "verify", new.sha256)["status"] == "intact, recomputed"


def test_what_is_not_a_backup_or_is_from_a_later_version_is_refused(cli, tmp_path):
    (tmp_path / "cut.zip").write_bytes(HOME.read_bytes()[:-200])
    assert "is not a whole backup" in cli.run("restore", tmp_path / "cut.zip", status=2).stderr
    later = altered(
        tmp_path / "later.zip", lambda name, data: data.replace(b"0001_", b"9999_") if name == "manifest.json" else data
    )
    assert "newer Groundline" in cli.run("restore", later, status=2).stderr
    assert "--force" in cli.run("backup", later, status=2).stderr
