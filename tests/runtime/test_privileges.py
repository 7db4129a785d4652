"""Each service's NATS user, database role and key to the object store can do its own work, and no other's."""

import json
import subprocess
import sys
from io import BytesIO

import psycopg
import pytest
from minio import S3Error

from groundline.stack.launcher.database_roles import table_writers
from groundline.stack.launcher.home import Home, signed_in
from groundline.stack.launcher.routes import SERVICES, routes_of
from groundline.stack.launcher.s3_keys import grant_keys
from groundline_contracts.errors import GroundlineError
from groundline_runtime.settings import Settings
from groundline_runtime.storage.objects import ObjectStore
from tests.support.wire import PREFIX, Wire

_DISCOVER = """
import json, sys
from groundline_runtime.worker.handlers import Answer, Stage, discover
found = {name: discover(f"groundline_{name}.handlers") for name in sys.argv[1:]}
print(json.dumps({
    name: [sorted(h.kind.subject for h in handlers if isinstance(h, kind)) for kind in (Stage, Answer)]
    for name, handlers in found.items()
}))"""


@pytest.fixture
def url_of(launched):
    home = Home(launched.home)

    def url_of(server, service):
        user, secret = {
            "nats": (service, "nats"),
            "database": (f"groundline_{service}", "postgres"),
            "s3": (f"groundline-{service}", "minio"),
        }[server]
        return signed_in(home.state().urls[server], user, home.secret(f"{secret}-{service}"))

    return url_of


def test_the_subjects_read_from_the_source_are_those_that_each_service_handles():
    workers = [service for service in SERVICES if service != "gateway"]
    handled = json.loads(subprocess.check_output([sys.executable, "-c", _DISCOVER, *workers]))
    assert handled == {name: [sorted(routes_of(name).consumes), sorted(routes_of(name).answers)] for name in workers}


def test_each_service_connects_as_itself(launched):
    with launched.client() as operator, operator.stores.pool.connection() as connection:
        users = {user for (user,) in connection.execute("SELECT usename FROM pg_stat_activity")}
    assert users >= {f"groundline_{service}" for service in SERVICES}


def test_the_server_probes_a_services_silent_connection(url_of):
    with psycopg.connect(url_of("database", "ingest")) as connection:
        assert connection.execute("SHOW tcp_keepalives_idle").fetchall() == [("30",)]


def test_every_table_has_exactly_one_writer(launched):
    query = """
        SELECT tablename, ARRAY(SELECT s FROM unnest(%s::text[]) s
            WHERE has_table_privilege('groundline_' || s, tablename, 'INSERT, UPDATE, TRUNCATE'))
        FROM pg_tables WHERE schemaname = 'public'"""
    with launched.client() as operator, operator.stores.pool.connection() as connection:
        writers = dict(connection.execute(query, [list(SERVICES)]).fetchall())
    assert (writers["parcels"], writers["reports"], writers["api_keys"]) == (["ingest"], ["report"], ["gateway"])
    shared = {table: list(SERVICES) for table in ("jobs", "job_messages", "dead_letters", "object_writes")} | {
        "migrations": [],
        "spatial_ref_sys": [],
    }
    assert writers == {table: [service] for table, service in table_writers().items()} | shared


@pytest.mark.parametrize(
    "statement",
    ["SELECT FROM api_keys", "DELETE FROM jobs WHERE false", "DELETE FROM reports WHERE false", "CREATE TABLE mine ()"],
)
def test_a_role_is_refused_what_is_not_its_own(url_of, statement):
    with psycopg.connect(url_of("database", "finance")) as connection:
        connection.execute("SELECT FROM parcels LIMIT 1")
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            connection.execute(statement)


@pytest.mark.parametrize(
    ("service", "subject"),
    [
        ("gateway", PREFIX + "evt.report.published"),
        ("copilot", PREFIX + "evt.finance.analysed"),
        ("ingest", PREFIX + "evt.site.analysed"),
        ("finance", "$JS.API.CONSUMER.MSG.NEXT.GROUNDLINE_COMMANDS.cmd-study"),
        ("report", "$JS.API.STREAM.PURGE.GROUNDLINE_STEPS"),
    ],
)
def test_a_service_cannot_do_anothers_part_on_the_bus(url_of, service, subject):
    with Wire(url_of("nats", service)) as client:
        client.publish(subject, {})
        client.subscribe("_GROUNDLINE.geometry.>")
        client.subscribe(PREFIX + "query.geometry.versions")
        client.subscribe(f"_GROUNDLINE.{service}.mine")
    assert [error.split()[3] for error in client.errors] == ["Publish", "Subscription", "Subscription"]


def test_a_services_key_adds_and_reads_objects_and_does_nothing_else(url_of):
    settings = Settings().with_urls({"s3": url_of("s3", "finance")})
    finance, copilot = ObjectStore(settings), ObjectStore(Settings().with_urls({"s3": url_of("s3", "copilot")}))
    in_parts = bytes(6 << 20)
    digest = finance.put(in_parts)
    for refused in (
        lambda: finance.client.remove_object(finance.bucket, finance.key(digest)),
        lambda: finance.client.put_object(finance.bucket, "elsewhere", BytesIO(), 0),
        lambda: finance.client.make_bucket("another"),
        lambda: finance.client.delete_bucket_policy(finance.bucket),
        lambda: copilot.put(b"an answer"),
    ):
        with pytest.raises(S3Error, match="AccessDenied"):
            refused()
    with pytest.raises(GroundlineError, match="an administrator's key"):
        grant_keys(settings, {"finance": "a secret of its own choosing"})
    assert copilot.get(digest) == in_parts
