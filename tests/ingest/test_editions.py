"""A load moves a name only if its job ends well, says what it replaced, and can be undone."""

import json

import pytest

from groundline.cli.datasets.ingesting import ingest as load_files
from groundline.stack.client import new_request_id
from groundline_contracts.datasets import SourceFile
from groundline_contracts.editions import EditionList, EditionsQuery, Reverted, RevertQuery
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.ingest import DatasetPublished, IngestRequest
from groundline_ingest.handlers.ingest import ingest
from groundline_jurisdictions.demo_data.sales import demo_sales
from groundline_runtime.storage.database import migration_scripts
from tests.support.feeds import at_least, district, write_feed

FAR_SALES = "price,date,sqft,lat,lon\n300000,2024-01-05,1500,47.5112,-122.257\n"


@pytest.fixture(scope="module")
def client(stack):
    with stack.client() as connected:
        yield connected


def sales(name, text, **options):
    files = {"sales": SourceFile(name="sales.csv", text=text)}
    return IngestRequest(request_id=new_request_id(), format="sales", name=name, files=files, options=options)


def editions(client, name):
    [named] = client.ask(EditionsQuery(kind="sales", name=name), EditionList).datasets
    return [(edition.rows, edition.current) for edition in named.editions]


def test_a_load_says_what_it_replaced_and_revert_puts_that_back(stack, client):
    first, second = (
        client.run(sales("editions", text), DatasetPublished) for text in (demo_sales(count=40), FAR_SALES)
    )
    assert (first.replaced, second.replaced.sha256, second.replaced.rows) == (None, first.sha256, 40)
    assert "miles from those that they replace" in second.warnings[0]
    assert editions(client, "editions") == [(1, True), (40, False)]

    assert stack.json("dataset", "revert", "sales", "editions")["sha256"] == first.sha256
    assert client.stores.datasets.newest("sales/editions").rows == 40
    with pytest.raises(InputError, match="no earlier edition"):
        client.ask(RevertQuery(kind="sales", name="editions"), Reverted)
    with stack.http() as http:
        assert http.post("/v1/datasets/sales/editions/revert", json={"to": second.sha256[:8]}).json()["rows"] == 1
        assert http.post("/v1/datasets/sales/edition/revert", json={}).status_code == 404
        [listed] = http.get("/v1/editions", params={"kind": "sales", "name": "editions"}).json()["datasets"]
    assert [edition["current"] for edition in listed["editions"]] == [True, False]


def test_a_cancelled_load_moves_no_name(client):
    good = client.run(sales("cancelled", demo_sales(count=40)), DatasetPublished)
    request, stores = sales("cancelled", FAR_SALES), client.stores
    job = stores.ledger.accept(request)
    assert client.cancel(job.job_id)
    # A worker that had begun the job comes to its end.
    with pytest.raises(GroundlineError, match="already ended"):
        ingest.handle(request, job, stores)
    assert stores.datasets.newest("sales/cancelled").dataset.sha256 == good.sha256
    assert editions(client, "cancelled") == [(40, True)]


def test_another_towns_files_are_refused(client, tmp_path):
    def load(bounds):
        paths = write_feed(tmp_path, [district({"setback_front": at_least(20)}, bounds=bounds)])
        return load_files(client, "ozfs", "one-town", dict(zip(("zoning", "parcels"), paths, strict=True)))

    good = load((-500, -500, 500, 500))
    with pytest.raises(InputError, match="No parcel lies in any of the zoning districts"):
        load((90_000, 90_000, 91_000, 91_000))
    assert client.stores.datasets.newest("jurisdiction/one-town").dataset.sha256 == good.sha256

    with pytest.raises(InputError, match="miles from the jurisdiction") as raised:
        client.run(sales("one-town", FAR_SALES), DatasetPublished)
    assert raised.value.question.option == "force"
    with pytest.raises(InputError, match="miles from the jurisdiction"):
        client.run(sales("one-town", "price,date,sqft,zip\n300000,2024-01-05,1500,98178\n"), DatasetPublished)
    assert "miles from" in client.run(sales("one-town", FAR_SALES, force=True), DatasetPublished).warnings[0]


def test_sales_that_could_be_matched_to_the_parcels_of_their_name_say_if_they_were_not(client, tmp_path):
    paths = write_feed(tmp_path, [district({"setback_front": at_least(20)})])
    load_files(client, "ozfs", "matched-town", dict(zip(("zoning", "parcels"), paths, strict=True)))
    parcel = json.loads(paths[1].read_text())["features"][0]["properties"]["parcel_id"]
    text = f"parcel id,price,date,sqft\n{parcel},300000,2024-01-05,1500\n"

    def is_warned(name, **options):
        loaded = client.run(sales(name, text, **options), DatasetPublished)
        return any("not matched to the jurisdiction's parcels" in warning for warning in loaded.warnings)

    assert is_warned("matched-town")
    assert not is_warned("matched-town", locate="matched-town")
    assert not is_warned("no-such-town")


def test_loads_from_before_editions_were_kept_can_be_reverted(client):
    first, second = (client.run(sales("older", demo_sales(count=n)), DatasetPublished) for n in (30, 31))
    with client.stores.pool.connection() as connection, connection.transaction(force_rollback=True):
        script = migration_scripts()["0140_dataset_editions.sql"].replace("dataset_editions", "recovered")
        connection.execute(script)
        trail = connection.execute("SELECT sha256, replaced FROM recovered WHERE name = 'sales/older'").fetchall()
    assert dict(trail) == {first.sha256: None, second.sha256: first.sha256}
