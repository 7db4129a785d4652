"""Starting, mending and stopping a stack. The tests share one home, as a user's commands do."""

import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from benchmarks.faults.traffic import town
from groundline.stack.launcher import servers
from groundline.stack.launcher.home import Home
from groundline.stack.launcher.processes import Process, free_port, stop_all
from groundline_contracts.editions import EditionList, EditionsQuery
from groundline_contracts.errors import GroundlineError
from groundline_contracts.zoning import GateQuery, GateResult
from tests.support.processes import alive, family
from tests.support.stack import Cli, stack_up, wait_for, workers_only
from tests.support.wire import PREFIX, Wire

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

# Holds a temporary stack until its standard input closes.
HOLD = "import sys; from groundline.stack.client import connect\nwith connect(): print(flush=True); sys.stdin.read()"
# Waits on a job that no worker is there to do.
WAIT = """
from groundline.stack.client import connect
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.study import StudyRequest
import sys
with connect() as client:
    request = StudyRequest(request_id=sys.argv[1], jurisdiction="a", parcel_id="b")
    client.run(request, ReportPublished, lambda _: print(flush=True))"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("a home, with spaces")


def start(home, *scripts):
    """All at once, so that they also race to start the stack."""
    options = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | {
        "env": Cli(home).environment,
        "text": True,
    }
    processes = [subprocess.Popen([sys.executable, "-c", *script], **options) for script in scripts]
    for process in processes:
        assert process.stdout.readline(), process.stderr.read()
    return processes


def test_up_replaces_what_dies_or_hangs_and_refills_a_wiped_bus(home):
    variables = {"GROUNDLINE_HUNG_SECONDS": "4", "GROUNDLINE_STALL_SECONDS": "1", "GROUNDLINE_ACK_SECONDS": "2"}
    with stack_up(home, *workers_only("ingest", "ingest"), **variables) as stack:
        assert (home / "endpoints.json").stat().st_mode & 0o777 == 0o600
        assert "already running" in stack.run("up", "--port", "0", status=1).stderr
        killed, paused = stack.endpoints["pids"]["ingest"]
        os.kill(killed, signal.SIGKILL)
        os.kill(paused, signal.SIGSTOP)
        assert not all(worker["healthy"] for worker in stack.json("status", status=1)["workers"])
        wait_for(lambda: not {killed, paused} & set(stack.endpoints["pids"]["ingest"]))
        assert not alive(paused)

        with Wire(stack.endpoints["nats"]) as client:
            client.subscribe(PREFIX + "evt.>")
            client.publish(PREFIX + "cmd.ingest", {"request_id": "before"} | town("before"))
            client.expect("evt.dataset.published", "before")
        server = stack.endpoints["server_pids"]["nats"]
        os.kill(server, signal.SIGSTOP)
        # At one stroke, since the server may still finish a write as it stops.
        (home / "nats").rename(home / "lost")
        os.kill(server, signal.SIGKILL)
        wait_for(lambda: stack.endpoints["server_pids"]["nats"] != server)
        with stack.client() as operator:

            async def outcomes(bus):
                streams = await bus.jetstream.streams_info()
                return sum(s.state.messages for s in streams if s.config.name == "GROUNDLINE_OUTCOMES")

            assert wait_for(lambda: operator.stores.peers.on_bus(outcomes))
        with Wire(stack.endpoints["nats"]) as client:
            client.subscribe(PREFIX + "evt.>")
            client.publish(PREFIX + "cmd.ingest", {"request_id": "after"} | town("after"))
            assert client.expect("evt.dataset.published", "after")["name"] == "after"
        processes = family(stack.process.pid)
        stack.process.send_signal(signal.SIGINT)
        assert stack.process.wait(60) == 0
    assert not [pid for pid in processes if alive(pid)]
    assert not (home / "endpoints.json").exists()


def test_a_command_waits_for_a_worker_that_is_being_started_again_and_not_for_one_that_is_absent(home):
    with stack_up(home, *workers_only("ingest")) as stack, stack.client() as client:
        killed = stack.endpoints["pids"]["ingest"][0]
        os.kill(killed, signal.SIGKILL)
        wait_for(lambda: stack.endpoints["pids"]["ingest"] != [killed])
        assert isinstance(client.ask(EditionsQuery(), EditionList, timeout=120), EditionList)
        with pytest.raises(GroundlineError, match="No service answered"):
            client.ask(GateQuery(jurisdiction="nowhere"), GateResult, timeout=3600)


def test_no_process_outlives_up_when_it_is_killed(home):
    with stack_up(home, *workers_only("gateway")) as stack:
        assert httpx.get(stack.endpoints["http"] + "/health", trust_env=False).status_code == 200
        processes = family(stack.process.pid)
        assert len(processes) > 5
        stack.process.kill()
        wait_for(lambda: not any(map(alive, processes)), 30)
    assert stack.json("status")["running"] is False
    assert not (home / "endpoints.json").exists()


def test_the_bus_keeps_its_port_from_run_to_run_unless_that_is_taken(tmp_path):
    def port():
        return servers.nats(Path("nats-server"), Home(tmp_path))[0].port

    first = port()
    assert port() == first
    with socket.create_server(("127.0.0.1", first)):
        assert port() != first


def test_a_long_log_is_trimmed_under_its_running_process(tmp_path):
    (log := tmp_path / "a.log").touch()
    os.truncate(log, 50_000_001)
    process = Process(
        "a", ["sh", "-c", "trap 'echo after; exit' TERM; echo; while sleep 0.01; do :; done"], 0, log, bool
    )
    process.start()
    wait_for(lambda: log.stat().st_size > 50_000_001)
    process.trim_log()
    stop_all([process])
    assert (log.read_text(), log.with_suffix(".old").stat().st_size) == ("after\n", 50_000_002)


def test_a_busy_port_is_refused_before_anything_starts(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in cli.run("up", "--port", port, status=1).stderr
    assert not (cli.home / "postgres").exists()


def test_commands_share_a_temporary_stack_which_ends_with_the_last_even_if_that_is_killed(home):
    first, second = start(home, [HOLD], [HOLD])
    supervisor = Home(home).state().supervisor_pid
    first.communicate()
    assert first.returncode == 0
    assert Cli(home).json("doctor")["ok"]
    assert Home(home).state().supervisor_pid == supervisor
    processes = family(supervisor)
    second.kill()
    second.communicate()
    wait_for(lambda: not any(map(alive, processes)))


def test_an_interrupt_cancels_the_job_and_a_stopped_stack_keeps_it(home):
    interrupted, abandoned = start(home, [WAIT, "interrupted"], [WAIT, "abandoned"])
    interrupted.send_signal(signal.SIGINT)
    interrupted.communicate()
    os.kill(Home(home).state().supervisor_pid, signal.SIGTERM)
    assert "is on record, and goes on when the stack next starts" in abandoned.communicate()[1]
    statuses = {job["request_id"]: job["status"] for job in Cli(home).json("job", "list")["jobs"]}
    assert (statuses["interrupted"], statuses["abandoned"]) == ("failed", "queued")


def test_a_worker_that_cannot_start_says_why_in_plain_words(home, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\nif 'groundline_ingest' in sys.orig_argv:\n"
        "    import groundline_runtime.worker.process as worker\n"
        "    async def fail(*_): raise RuntimeError('the kernels are broken')\n"
        "    worker.declare_streams = fail\n"
    )
    cli = Cli(home, {"PYTHONPATH": os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))})
    said = cli.run("up", "--port", "0", *workers_only("ingest"), status=1).stderr
    assert "ingest stopped as it started: RuntimeError: the kernels are broken\n" in said
    assert not Home(home).is_running()


@pytest.mark.parametrize(
    ("server", "url", "name"),
    [
        ("DATABASE", "postgresql://user:hunter2@127.0.0.1:{}/db", "PostgreSQL"),
        ("S3", "http://user:hunter2@127.0.0.1:{}/bucket", "the object store"),
    ],
)
def test_a_server_given_by_url_that_is_away_is_named_and_its_password_is_not(stack, cli, server, url, name):
    cli.variables = {f"GROUNDLINE_{key.upper()}_URL": value for key, value in Home(stack.home).state().urls.items()}
    cli.variables[f"GROUNDLINE_{server}_URL"] = url.format(free_port())
    result = cli.run("--json", "job", "list", status=1)
    assert json.loads(result.stdout)["error"]["message"].startswith(f"Could not use {name}")
    assert "hunter2" not in result.stdout + result.stderr + (cli.home / "logs/supervisor.log").read_text()


def test_servers_given_by_url_are_used_and_none_is_started(stack, cli):
    cli.variables = {f"GROUNDLINE_{key.upper()}_URL": value for key, value in Home(stack.home).state().urls.items()}
    cli.variables["GROUNDLINE_CACHE"] = str(cli.home / "no programs")
    assert cli.json("status")["running"]
    assert "jobs" in cli.json("job", "list")
    assert {path.name for path in cli.home.iterdir()}.isdisjoint({"postgres", "objects", "nats", "no programs"})


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"GROUNDLINE_ACK_SECONDS": "soon"}, "GROUNDLINE_ACK_SECONDS"),
        ({"GROUNDLINE_TLS_CA_FILE": "/no/such"}, "TLS_CA_FILE"),
    ],
)
def test_a_bad_setting_is_named(cli, variables, words):
    cli.variables = variables
    assert words in cli.run("status", status=2).stderr
