"""Where psycopg's and the S3 client's own behaviour is not what the runtime needs."""

import http.client
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from urllib.parse import urlsplit

import psycopg
import pytest
from minio.error import MinioException

from groundline.stack.launcher.home import Home, signed_in
from groundline.stack.operations.status import read_status
from groundline_contracts.base import sha256
from groundline_contracts.errors import GroundlineError, InputError
from groundline_runtime.outages import naming_outages
from groundline_runtime.settings import Settings
from groundline_runtime.storage import database
from groundline_runtime.storage.database import connect_database, migrate, open_pool
from groundline_runtime.storage.objects import ObjectStore
from groundline_runtime.telemetry.logs import without_secrets
from tests.support.stack import wait_for

SLOW_DOWN = 503, b"<Error><Code>SlowDown</Code></Error>"


@pytest.fixture
def settings(stack, tmp_path):
    return Settings(home=tmp_path).with_urls(Home(stack.home).state().urls)


@contextmanager
def behind_a_proxy(settings, interfere, query=""):
    """The real store, but for the requests that `interfere(method, path)` answers with a status and a body."""
    store = urlsplit(settings.url("s3"))

    class Proxy(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = [("Content-Type", "application/xml")]
            if answer := interfere(self.command, self.path):
                status, data = answer
            else:
                with closing(http.client.HTTPConnection(store.hostname, store.port)) as upstream:
                    upstream.request(self.command, self.path, body, dict(self.headers))
                    response = upstream.getresponse()
                    status, data = response.status, response.read()
                    headers += [("ETag", response.getheader("ETag", ""))]
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(data)

        do_GET = do_PUT = do_POST = do_HEAD = do_DELETE = relay

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://{store.username}:{store.password}@127.0.0.1:{proxy.server_port}{store.path}{query}"
        try:
            yield ObjectStore(settings.with_urls({"s3": url}))
        finally:
            proxy.shutdown()


def test_a_store_that_asks_us_to_slow_down_is_tried_again(settings):
    refusals = {"PUT": [SLOW_DOWN] * 2, "GET": [SLOW_DOWN]}
    with behind_a_proxy(settings, lambda method, _: refusals[method] and refusals[method].pop()) as objects:
        assert objects.get(objects.put(b"patience")) == b"patience"
    assert refusals == {"PUT": [], "GET": []}


def test_an_error_inside_a_200_does_not_pass_for_a_finished_upload(settings):
    def fail_at_the_end(method, path):
        return method == "POST" and "uploadId" in path and (200, b"<Error><Code>InternalError</Code></Error>")

    with behind_a_proxy(settings, fail_at_the_end) as objects, pytest.raises(MinioException):
        objects.put(b"in parts" * 700_000)


def test_a_region_in_the_url_spares_the_request_for_it(settings):
    paths = []
    with behind_a_proxy(settings, lambda _, path: paths.append(path), "?region=us-east-1") as objects:
        digest = objects.put(b"placed")
    assert paths == [f"/groundline/sha256/{digest}"]


def test_a_listing_is_followed_over_its_pages(settings):
    stored = {"1" * 64, "2" * 64}
    first_page = f"""<ListBucketResult><Name>groundline</Name><IsTruncated>true</IsTruncated>
        <NextContinuationToken>next</NextContinuationToken><Contents><Key>sha256/{"0" * 64}</Key></Contents>
        </ListBucketResult>"""
    rest = "".join(f"<Contents><Key>sha256/{digest}</Key></Contents>" for digest in stored)

    def page(_, path):
        last = f"<ListBucketResult><Name>groundline</Name>{rest}</ListBucketResult>"
        return "list-type" in path and (200, (last if "token=next" in path else first_page).encode())

    with behind_a_proxy(settings, page) as paged:
        assert set(paged.digests()) == {"0" * 64, *stored}


def test_a_file_that_changes_as_it_is_uploaded_is_refused_and_stores_nothing(settings, tmp_path):
    (path := tmp_path / "sales.csv").write_bytes(first := os.urandom(100))
    objects = ObjectStore(settings)
    upload = objects.client.put_object

    def edit_then_upload(*arguments, **options):
        path.write_bytes(os.urandom(100))
        return upload(*arguments, **options)

    objects.client.put_object = edit_then_upload
    with pytest.raises(InputError, match=r"sales\.csv changed"):
        objects.put_file(path)
    with pytest.raises(GroundlineError, match="holds nothing"):
        objects.get(sha256(first))


def test_an_altered_object_leaves_no_file(settings, tmp_path):
    objects = ObjectStore(settings)
    objects.client.put_object(objects.bucket, key := objects.key(digest := sha256(b"true")), BytesIO(b"false"), 5)
    try:
        with pytest.raises(GroundlineError, match="has been changed"):
            objects.get_file(digest, tmp_path / "report.pdf")
    finally:
        objects.client.remove_object(objects.bucket, key)
    assert not (tmp_path / "report.pdf").exists()


def test_a_secret_may_hold_the_slash_and_plus_that_s3_puts_in_them():
    url = "https://AKIA:ab/cd+ef@127.0.0.1:9/reports"
    objects = ObjectStore(Settings(s3_url=url))
    assert (objects.bucket, objects.address.secret_key) == ("reports", "ab/cd+ef")
    assert without_secrets(f"could not reach {url}") == "could not reach https://***@127.0.0.1:9/reports"


@pytest.mark.parametrize("rest", ["key@127.0.0.1/b12", "k:s3cret@127.0.0.1:port/b12", "k:s3cret@127.0.0.1/b12/folder"])
def test_a_bad_url_is_named_without_its_secret(rest):
    with pytest.raises(InputError, match="GROUNDLINE_S3_URL must read") as refusal:
        ObjectStore(Settings(s3_url=f"http://{rest}"))
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("statement", "value"),
    [
        ("SELECT %s::text", "a\0b"),
        ("SELECT %s::jsonb", '"a\\u0000b"'),
        ("SELECT %s::integer", 1 << 40),
        ("INSERT INTO dataset_names (name, sha256) VALUES (%s, '')", os.urandom(4000).hex()),
    ],
    ids=["NUL", "NUL in JSON", "out of range", "too long to index"],
)
def test_what_postgresql_cannot_hold_is_bad_input_and_not_an_outage(settings, statement, value):
    with (
        connect_database(settings) as connection,
        pytest.raises(InputError, match="cannot be stored"),
        naming_outages(),
    ):
        connection.execute(statement, [value])


@pytest.mark.parametrize("prepare", [True, False])
def test_prepared_statements_can_be_turned_off_for_a_pooler(settings, prepare):
    with (
        open_pool(settings.model_copy(update={"prepare_statements": prepare})) as pool,
        pool.connection() as connection,
    ):
        for n in range(10):
            connection.execute("SELECT %s::integer", [n])
        assert bool(connection.execute("SELECT FROM pg_prepared_statements").rowcount) == prepare


def test_a_standby_is_not_connected_to(settings):
    read_only = settings.url("database") + "?options=-c%20default_transaction_read_only%3Don"
    with pytest.raises(psycopg.OperationalError, match="read-only"):
        connect_database(settings.with_urls({"database": read_only}))


def test_status_gives_the_cause_that_the_pool_would_hide(settings):
    wrong = settings.with_urls({"database": signed_in(settings.url("database"), "groundline", "mistyped")})
    assert "password authentication failed" in read_status(wrong).servers["PostgreSQL"]


def test_a_migration_that_waits_for_its_lock_lets_the_work_behind_it_through(settings, monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT_MS", 100)
    monkeypatch.setattr(database, "migration_scripts", lambda: {"0001.sql": "ALTER TABLE work ADD note text"})
    with connect_database(settings) as worker, ThreadPoolExecutor() as threads:
        worker.execute("CREATE SCHEMA apart CREATE TABLE work (); SET lock_timeout = '10s'")
        apart = settings.with_urls({"database": settings.url("database") + "?options=-c%20search_path%3Dapart"})
        with connect_database(settings) as backup, backup.transaction():
            backup.execute("SELECT FROM apart.work")
            migrating = threads.submit(migrate, apart)
            wait_for(lambda: worker.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)
            worker.execute("INSERT INTO apart.work DEFAULT VALUES")
        assert migrating.result() == ["0001.sql"]
        worker.execute("DROP SCHEMA apart CASCADE")
