"""Each of our containers' commands, run as a process with docker-compose.yml's environment, on servers that ask for TLS."""

import asyncio
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace

import httpx
import psycopg
import pytest
import yaml

from benchmarks.faults.traffic import town
from groundline.stack.launcher import servers
from groundline.stack.launcher.home import Home
from groundline.stack.launcher.postgres import postgres
from groundline.stack.launcher.processes import Process, answers_http, free_port, stop_all
from groundline.stack.launcher.programs import ensure_programs
from groundline.stack.launcher.routes import SERVICES
from groundline_contracts.errors import GroundlineError
from groundline_runtime.bus.connection import connect_nats
from groundline_runtime.outages import naming_outages
from groundline_runtime.settings import Settings
from groundline_runtime.storage.database import connect_database
from groundline_runtime.storage.objects import ObjectStore
from tests import ROOT
from tests.support.stack import GROUNDLINE, wait_for


def certificate(programs, folder):
    folder.mkdir(parents=True)
    files = folder / "public.crt", folder / "private.key"
    options = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    openssl = [programs.postgres_bin / "openssl", *options.split(), "-out", files[0], "-keyout", files[1]]
    subprocess.run(openssl, check=True, capture_output=True)
    return files


def answers_https(port, authority):
    with suppress(httpx.HTTPError):
        trust = ssl.create_default_context(cafile=authority)
        return httpx.get(f"https://127.0.0.1:{port}/minio/health/cluster", verify=trust, trust_env=False).is_success
    return False


def as_process(container, edits):
    """A container's command and environment, with this machine's paths and ports in place of the container's."""

    def edited(text):
        return re.sub("|".join(map(re.escape, edits)), lambda match: str(edits[match[0]]), text)

    program, *arguments = map(edited, shlex.split(container["command"]))
    command = [*{"groundline": GROUNDLINE, "python": [sys.executable]}[program], *arguments]
    return command, {name: edited(value) for name, value in container["environment"].items()}


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    home, programs = Home(tmp_path_factory.mktemp("compose")), ensure_programs(Settings())
    subprocess.run([sys.executable, ROOT / "deploy/make_secrets.py", home.root / "env"], check=True)
    secrets = dict(line.split("=") for line in (home.root / "env").read_text().splitlines())
    secrets |= {"POSTGRES_PASSWORD": home.secret("postgres"), "MINIO_PASSWORD": home.secret("minio")}
    text = re.sub(
        r"\$\{(\w+):[?-]([^}]*)\}", lambda m: secrets.get(m[1], m[2] or '""'), (ROOT / "docker-compose.yml").read_text()
    )
    containers = yaml.safe_load(text)["services"]

    authority, key = certificate(programs, home.run / "certs")
    minio, _ = servers.minio(programs.minio, home)
    database, owner_url = postgres(programs.postgres_bin, home)
    data = home.root / "postgres"
    for source, name in ((authority, "server.crt"), (key, "server.key")):
        os.chown(shutil.copy(source, data / name), data.stat().st_uid, data.stat().st_gid)
    (data / "pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 scram-sha-256\n")
    database.command = [*database.command, "--ssl=on"]
    port, monitor = free_port(), free_port()
    config = (
        (ROOT / "deploy/nats.conf").read_text().replace("/data", f'"{home.root}/nats"').replace("0.0.0.0", "127.0.0.1")
    )
    config = config.replace("4222", str(port)).replace("8222", str(monitor))
    (home.root / "nats.conf").write_text(f'{config}tls {{cert_file: "{authority}", key_file: "{key}"}}\n')
    (home.root / "users").mkdir()
    nats = Process(
        "nats",
        [programs.nats, "-c", home.root / "nats.conf"],
        port,
        home.logs / "nats.log",
        lambda: answers_http(monitor, "/healthz"),
    )

    edits = {
        "@nats:4222": f"@127.0.0.1:{port}",
        "@postgres:5432": f"@127.0.0.1:{database.port}",
        "@minio:9000": f"@127.0.0.1:{minio.port}",
    }
    edits |= {
        "nats://": "tls://",
        "http://groundline": "https://groundline",
        "/etc/groundline": home.root / "users",
        "0.0.0.0": "127.0.0.1",
    }
    image = {
        "GROUNDLINE_HOME": str(home.root / "unused"),
        "GROUNDLINE_TLS_CA_FILE": str(authority),
        "OPENBLAS_NUM_THREADS": "1",
    }

    def run(name, *instead):
        command, environment = as_process(containers[name], edits)
        result = subprocess.run(
            [*GROUNDLINE, *instead] if instead else command,
            env=os.environ | image | environment,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    started, workers = [], {}
    try:
        run("nats-users")
        for server in (minio, database, nats):
            server.start()
            started.append(server)
        wait_for(lambda: nats.is_healthy() and database.is_healthy() and answers_https(minio.port, authority), 120)
        with psycopg.connect(owner_url, autocommit=True) as connection:
            connection.execute("CREATE DATABASE groundline")
        run("provision")
        for name in SERVICES:
            own = free_port()
            command, environment = as_process(containers[name], edits | {"8000": own})
            workers[name] = Process(
                name,
                command,
                own,
                home.logs / f"{name}.log",
                lambda own=own: answers_http(own, "/health"),
                image | environment,
            )
            workers[name].start()
        for worker in workers.values():
            wait_for(lambda worker=worker: not worker.alive or worker.is_healthy(), 600)
            assert worker.alive, worker.failure("stopped")
        operator = as_process(containers["provision"], edits)[1]
        urls = {server: operator[f"GROUNDLINE_{server.upper()}_URL"] for server in ("nats", "database", "s3")}
        stranger = certificate(programs, home.root / "stranger")[0]
        yield SimpleNamespace(
            containers=containers, workers=workers, secrets=secrets, run=run, urls=urls, stranger=stranger
        )
    finally:
        stop_all(list(workers.values()))
        stop_all(started)


def test_a_study_goes_through_the_deployed_services(deployed):
    key = {"Authorization": f"Bearer {deployed.secrets['GROUNDLINE_API_TOKEN']}"}
    with httpx.Client(
        base_url=f"http://127.0.0.1:{deployed.workers['gateway'].port}", headers=key, trust_env=False, timeout=60
    ) as http:
        for path, body in (
            ("/v1/ingests", town("town")),
            ("/v1/studies", {"jurisdiction": "town", "parcel_id": "lot-1"}),
        ):
            job = f"/v1/jobs/{http.post(path, json=body).raise_for_status().json()['job_id']}"
            wait_for(lambda job=job: http.get(job).json()["status"] in ("done", "failed"), 300)
            assert http.get(job).json()["error"] is None
        assert http.get(f"/v1/reports/{http.get(job).json()['sha256']}").json()["kind"] == "study"
        assert http.get("/metrics").status_code == 200


def test_no_service_is_given_a_secret_but_its_own(deployed):
    for name in SERVICES:
        given = str(deployed.containers[name]["environment"])
        held = {key for key, secret in deployed.secrets.items() if secret in given}
        tokens = {"GROUNDLINE_METRICS_TOKEN"} | ({"GROUNDLINE_API_TOKEN"} if name == "gateway" else set())
        assert held == {f"GROUNDLINE_{name.upper()}_PASSWORD", *tokens}


def test_the_health_check_the_operators_command_and_a_second_migration_work(deployed):
    script = deployed.containers["geometry"]["healthcheck"]["test"][-1]
    for port, status in ((deployed.workers["geometry"].port, 0), (free_port(), 1)):
        check = [sys.executable, "-c", script.replace("8000", str(port))]
        assert subprocess.run(check, env={"no_proxy": "*"}, capture_output=True).returncode == status
    assert "Migrations applied now: none" in deployed.run("provision")
    assert "takes writes" in deployed.run("provision", "doctor")


@pytest.mark.parametrize(
    "use",
    [lambda s: asyncio.run(connect_nats(s, 2)), connect_database, lambda s: ObjectStore(s).ping()],
    ids=["nats", "database", "s3"],
)
def test_a_server_whose_certificate_is_not_trusted_is_refused(deployed, use):
    with pytest.raises(GroundlineError, match=r"(?i)certificate"), naming_outages():
        use(Settings(tls_ca_file=deployed.stranger).with_urls(deployed.urls))
