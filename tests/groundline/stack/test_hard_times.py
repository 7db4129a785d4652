"""A stack left running, a power cut, a small disk that fills, and a platform that cannot run it."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from benchmarks.faults.traffic import shops
from groundline.platforms import refusal
from groundline.stack.launcher.processes import free_port
from groundline_contracts.base import decode, encode
from groundline_contracts.ingest import DatasetPublished, IngestRequest
from tests.support.stack import Stack, stack_up, wait_for, workers_only


def test_a_detached_stack_starts_after_a_power_cut_and_runs_until_down(tmp_path):
    stack = Stack(tmp_path)
    stack.run("key", "list")
    # The lock file of a server that died with the machine, whose id another of that user's processes now has.
    folder = tmp_path / "postgres"
    account = {"user": folder.stat().st_uid} if os.geteuid() == 0 else {}
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, **account) as stranger:
        lock = folder / "postmaster.pid"
        lock.write_text(f"{stranger.pid}\n{folder}\n1700000000\n{free_port()}\n\n127.0.0.1\n")
        os.chown(lock, folder.stat().st_uid, -1)
        try:
            assert stack.json("up", "--detach", "--port", "0", *workers_only("gateway"))["http"]
            assert stack.json("status")["running"]
            assert "groundline down" in stack.run("up", "--detach", status=1).stderr
        finally:
            assert stack.json("down") == {"stopped": True}
    assert stack.json("down") == {"stopped": False}
    assert not stack.json("status")["running"]


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if (
        not shutil.which("mount")
        or subprocess.run(["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", disk], capture_output=True).returncode
    ):
        pytest.skip("run as root on Linux, which may mount a small disk")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_small_disk_serves_and_a_full_one_is_named_and_survived(small_disk, tmp_path):
    load = decode(encode(shops("shops") | {"request_id": "accepted"}), IngestRequest)
    with stack_up(small_disk / "home", *workers_only("ingest")) as stack, stack.client() as client:
        stack.run("backup", tmp_path / "backup.zip")
        client.stores.ledger.accept(load)
        with suppress(OSError), (small_disk / "filler").open("wb", buffering=0) as filler:
            while filler.write(bytes(1 << 20)):
                pass
        (dead,) = stack.endpoints["pids"]["ingest"]
        os.kill(dead, signal.SIGKILL)
        # The bus fails to store this.
        client.stores.peers.submit(load)
        assert "is full" in stack.json("status", status=1)["disk"]
        (small_disk / "filler").unlink()
        wait_for(lambda: stack.endpoints["pids"]["ingest"] != [dead])
        assert client.stores.peers.run(load, DatasetPublished).rows == 12


def test_what_a_killed_worker_leaves_is_deleted_by_the_next_and_a_living_ones_is_not(tmp_path):
    script = """
import sys, tempfile
from groundline_runtime.worker.scratch import own_scratch_folder
with own_scratch_folder():
    print(tempfile.mkstemp()[1], flush=True)
    sys.stdin.read()"""

    def worker():
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        process = subprocess.Popen([sys.executable, "-c", script], env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes)
        return process, tmp_path / process.stdout.readline().strip()

    (killed, left), (living, in_use) = worker(), worker()
    killed.kill()
    killed.communicate()
    assert left.exists()
    worker()[0].communicate()
    assert (left.exists(), in_use.exists()) == (False, True)
    living.communicate()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("system", "machine", "python", "words"),
    [
        ("Windows", "AMD64", (3, 12), "WSL"),
        ("Darwin", "x86_64", (3, 12), "Intel"),
        ("Linux", "x86_64", (3, 15), "3.11 to 3.14"),
        ("Linux", "aarch64", (3, 10), "3.11 to 3.14"),
    ],
)
def test_a_platform_that_cannot_run_it_is_told_why(system, machine, python, words):
    assert words in refusal(system, machine, python)
    assert refusal("Darwin", "arm64", (3, 13)) == refusal("Linux", "x86_64", (3, 11)) == ""
