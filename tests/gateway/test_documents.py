"""The OpenAPI and AsyncAPI documents: valid, compatible with the committed one, and true of the running gateway."""

import copy
import json
import os

import jsonschema
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from groundline.client import Client
from groundline.demo.loading import PARCEL
from groundline_gateway.specifications.asyncapi import asyncapi_document
from groundline_gateway.specifications.openapi import openapi_document
from tests import ROOT
from tests.gateway.openapi_changes import breaking_changes

COMMITTED = json.loads((ROOT / "docs/openapi.json").read_text())
OPERATIONS = [(method, path) for path, methods in openapi_document()["paths"].items() for method in methods]
FUZZ_EXAMPLES = int(os.environ.get("GROUNDLINE_FUZZ_EXAMPLES", 8))
MEND = "After a compatible change, run: python -m groundline_gateway.specifications.openapi > docs/openapi.json"


def test_nothing_in_the_committed_document_is_broken_and_every_route_is_in_it():
    assert breaking_changes(COMMITTED, openapi_document()) == []
    assert [(method, path) for method, path in OPERATIONS if method not in COMMITTED["paths"].get(path, {})] == [], MEND


def study_body(document):
    return document["paths"]["/v1/studies"]["post"]["requestBody"]["content"]["application/json"]["schema"]


def job(document):
    return document["components"]["schemas"]["JobStatus"]


@pytest.mark.parametrize(
    ("change", "found"),
    [
        (lambda d: d["paths"].pop("/v1/studies"), "gone"),
        (lambda d: d["paths"]["/v1/reports"]["get"].update(security=[{"key": ["admin"]}]), "wider scope"),
        (lambda d: study_body(d)["required"].append("sales"), "sales: now required"),
        (lambda d: study_body(d)["properties"]["parcel_id"].update(maxLength=5), "parcel_id: allows less"),
        (lambda d: study_body(d)["properties"]["parcel_id"].update(type="integer"), "parcel_id: changed type"),
        (lambda d: job(d)["properties"].pop("sha256"), "sha256: gone"),
        (lambda d: job(d)["properties"]["status"]["enum"].append("paused"), "status: changed its choices"),
        (lambda d: job(d)["properties"].update(extra={"type": "string"}), None),
        (lambda d: study_body(d)["properties"].update(extra={"type": "string"}), None),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(change, found):
    change(changed := copy.deepcopy(COMMITTED))
    breaks = breaking_changes(COMMITTED, changed)
    assert any(found in each for each in breaks) if found else breaks == []


def test_the_asyncapi_document_describes_what_a_publisher_sends():
    document = asyncapi_document()
    channel = document["channels"]["cmd.study"]
    validator = jsonschema.Draft202012Validator(document | channel["messages"]["StudyRequest"]["payload"])
    assert channel["address"] == "groundline.v1.cmd.study"
    assert validator.is_valid({"request_id": "1", "jurisdiction": "demo", "parcel_id": "K-1", "assumptions": {"a": 1}})
    assert not validator.is_valid({"request_id": "1", "jurisdiction": "demo"})
    assert document["operations"]["evt.report.published"]["action"] == "send"


@pytest.fixture(scope="module")
def served(demo):
    with Client.local(demo.home) as client:
        schema = schemathesis.openapi.from_dict(client.http.get("/openapi.json").json())
        report, _ = client.study("demo", PARCEL, {"land.price": 111_111})
    schema.validate()
    return schema, {
        "jurisdiction": "demo",
        "dataset": "demo",
        "bundle": "savannah-ga",
        "parcel_id": PARCEL,
        "sha256": report,
    }


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_schemathesis_finds_no_server_error(demo, served, method, path):
    schema, real = served
    operation, modes = schema[path][method], list(schemathesis.GenerationMode)
    is_job = "202" in openapi_document()["paths"][path][method]["responses"]
    headers = {"Authorization": f"Bearer {demo.endpoints['token']}"}

    @settings(max_examples=FUZZ_EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]), st.booleans())
    def fuzz(case, use_real_names):
        # Made-up names stop at a 404, so half the cases name things that exist.
        for part in (case.path_parameters, case.query, None if is_job else case.body):
            if use_real_names and isinstance(part, dict):
                part.update({name: real[name] for name in real.keys() & part.keys()})
        checks = [not_a_server_error, content_type_conformance, response_schema_conformance]
        case.call_and_validate(base_url=demo.endpoints["http"], headers=headers, checks=checks, timeout=120)

    fuzz()
