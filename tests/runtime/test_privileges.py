"""Each service's NATS user and database role can do its own work, and no other's."""

import json
import subprocess
import sys

import psycopg
import pytest

from groundline.launcher.database_roles import table_writers
from groundline.launcher.home import Home
from groundline.launcher.routes import SERVICES, routes_of
from tests.support.wire import PREFIX, Wire

_DISCOVER = """
import json, sys
from groundline_runtime.handlers import Answer, Stage, discover
found = {name: discover(f"groundline_{name}.handlers") for name in sys.argv[1:]}
print(json.dumps({
    name: [sorted(h.kind.subject for h in handlers if isinstance(h, kind)) for kind in (Stage, Answer)]
    for name, handlers in found.items()
}))"""


@pytest.fixture
def url_of(stack):
    if len(stack.endpoints["server_pids"]) < 3:
        pytest.skip("servers given by URL have users of their own")
    home = Home(stack.home)

    def url_of(server, service):
        scheme, _, address = home.state().urls[server].partition("://")
        user, secret = (service, "nats") if server == "nats" else (f"groundline_{service}", "postgres")
        return f"{scheme}://{user}:{home.secret(f'{secret}-{service}')}@{address.rpartition('@')[2]}"

    return url_of


def test_the_subjects_read_from_the_source_are_those_that_each_service_handles():
    workers = [service for service in SERVICES if service != "gateway"]
    handled = json.loads(subprocess.check_output([sys.executable, "-c", _DISCOVER, *workers]))
    assert handled == {name: [sorted(routes_of(name).consumes), sorted(routes_of(name).answers)] for name in workers}


def test_each_service_connects_as_itself(stack, url_of):
    with stack.client() as operator, operator.stores.pool.connection() as connection:
        users = {user for (user,) in connection.execute("SELECT usename FROM pg_stat_activity")}
    assert users >= {f"groundline_{service}" for service in SERVICES}


def test_every_table_has_exactly_one_writer(stack, url_of):
    query = """
        SELECT tablename, ARRAY(SELECT s FROM unnest(%s::text[]) s
            WHERE has_table_privilege('groundline_' || s, tablename, 'INSERT, UPDATE, DELETE, TRUNCATE'))
        FROM pg_tables WHERE schemaname = 'public'"""
    with stack.client() as operator, operator.stores.pool.connection() as connection:
        writers = dict(connection.execute(query, [list(SERVICES)]).fetchall())
    assert (writers["parcels"], writers["reports"], writers["api_keys"]) == (["ingest"], ["report"], ["gateway"])
    shared = {table: list(SERVICES) for table in ("jobs", "job_messages", "dead_letters")} | {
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
