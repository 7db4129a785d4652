"""Projects over HTTP, on a home of their own, which is restarted."""

from benchmarks.faults.traffic import town
from groundline.client import Client
from groundline_contracts.base import decode, encode
from groundline_contracts.ingest import DatasetPublished, IngestRequest
from tests.support.gateway import client_with
from tests.support.stack import stack_up, workers_only


def test_a_project_is_its_owners_outlasts_pruning_and_a_restart_and_opens_for_others_once_shared(tmp_path):
    with stack_up(tmp_path, *workers_only("gateway", "ingest", "geometry", "finance", "report")) as stack:
        with Client.local(tmp_path) as client, stack.http() as admin:
            client.run(decode(encode(town("town") | {"request_id": "town"}), IngestRequest), DatasetPublished)
            kept, spare = (client.study("town", lot)[0] for lot in ("lot-1", "lot-2"))
            keys = (
                admin.post("/v1/keys", json={"name": "a key", "scope": scope}) for scope in ("write", "write", "read")
            )
            tokens = [key.json()["token"] for key in keys]
        owner, other, reader = (client_with(stack, token) for token in tokens)
        url = "/v1/projects/" + owner.post("/v1/projects", json={"name": "Mine", "kind": "site"}).json()["project_id"]
        saving = f"{url}/scenarios"
        assert owner.post(saving, json={"name": "Base", "report": spare}).status_code == 200
        assert owner.post(saving, json={"name": "Base", "report": kept}).json()["code"] == "scenario_exists"
        assert owner.post(saving, json={"name": "Base", "report": kept, "replace": True}).status_code == 200
        assert owner.post(saving, json={"name": "None", "report": "0" * 64}).status_code == 422
        assert (other.get(url).status_code, other.get("/v1/projects").json()) == (404, [])
        owner.post(url, json={"shared": True, "notes": "Call the owner"})
        assert [other.post(url, json={"name": "Theirs"}).status_code, other.delete(url).status_code] == [403, 403]
        assert [report["sha256"] for report in stack.json("prune", "--older-than", "0", "--yes")["reports"]] == [spare]

    with stack_up(tmp_path, *workers_only("gateway")) as stack, client_with(stack, tokens[2]) as reader:
        project = reader.get(url).json()
        assert (project["name"], project["notes"], project["editable"]) == ("Mine", "Call the owner", False)
        assert [(scenario["name"], scenario["report"]) for scenario in project["scenarios"]] == [("Base", kept)]
        assert stack.json("project", "remove", project["project_id"], "--yes")["done"]
        assert (reader.get(url).status_code, reader.get(f"/v1/reports/{kept}").status_code) == (404, 200)
