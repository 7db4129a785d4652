"""The deployment files, against their tools where those are installed, and against the product."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import kubernetes_validate
import pytest
import yaml
from prometheus_client import REGISTRY

from groundline.stack.launcher.routes import SERVICES, routes_of
from groundline_runtime.bus.streams import durable_of, stream_of
from groundline_runtime.telemetry import metrics
from tests import ROOT

DEPLOY = ROOT / "deploy"


def tool(name):
    return shutil.which(name) or pytest.skip(f"install {name}, and put it on PATH")


def manifests():
    documents = [d for path in sorted((DEPLOY / "kubernetes").iterdir()) for d in yaml.safe_load_all(path.read_text())]
    return [item for document in documents for item in document.get("items", [document])]


def test_compose_refuses_to_start_without_secrets_and_is_valid_with_them(tmp_path):
    secrets = tmp_path / "env"
    secrets.touch()
    command = [tool("docker-compose"), "--env-file", secrets, "config", "--format", "json"]
    assert "required variable" in subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stderr
    subprocess.run([sys.executable, DEPLOY / "make_secrets.py", secrets], check=True)
    services = json.loads(subprocess.check_output(command, cwd=ROOT))["services"]
    assert {name for name, service in services.items() if "healthcheck" not in service} == {"nats-users", "provision"}
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", ())} == {"127.0.0.1"}
    assert not {"ports", "container_name"} & set(services["geometry"])


def test_making_secrets_again_keeps_those_that_exist(tmp_path):
    secrets = tmp_path / "env"
    secrets.write_text("POSTGRES_PASSWORD=mine")
    for _ in range(2):
        subprocess.run([sys.executable, DEPLOY / "make_secrets.py", secrets], check=True)
    names, values = zip(*(line.split("=") for line in secrets.read_text().splitlines()), strict=True)
    assert values[0] == "mine"
    assert len(set(names)) == len(set(values)) == len(names) > len(SERVICES)


def test_the_manifests_match_the_kubernetes_schemas():
    built_in = [manifest for manifest in manifests() if manifest["kind"] != "ScaledObject"]
    for manifest in built_in:
        kubernetes_validate.validate(manifest, "1.33", strict=True)
    pods = {m["metadata"]["name"]: m["spec"]["template"]["spec"] for m in built_in if m["kind"] == "Deployment"}
    assert {name: pod["containers"][0]["command"][2] for name, pod in pods.items()} == {
        s: f"groundline_{s}" for s in SERVICES
    }


def test_each_autoscaler_watches_consumers_of_its_own_service():
    scalers = {
        m["spec"]["scaleTargetRef"]["name"]: m["spec"]["triggers"] for m in manifests() if m["kind"] == "ScaledObject"
    }
    assert set(scalers) == {"geometry", "finance"}
    for service, triggers in scalers.items():
        watched = {(trigger["metadata"]["stream"], trigger["metadata"]["consumer"]) for trigger in triggers}
        assert watched <= {(stream_of(subject), durable_of(subject)) for subject in routes_of(service).consumes}


def test_alerts_and_panels_read_series_that_exist_and_each_alert_is_in_the_runbook():
    alerts, dashboard = ((DEPLOY / name).read_text() for name in ("prometheus/alerts.yml", "grafana/dashboard.json"))
    assert metrics.QUEUE_LAG.describe()[0].name in dashboard
    served = {family.name for family in REGISTRY.collect()}
    assert {
        re.sub("_(total|bucket|count)$", "", name) for name in re.findall(r"groundline_\w+", alerts + dashboard)
    } <= served
    runbook = (ROOT / "docs/operating/runbook.md").read_text()
    assert not [alert for alert in re.findall(r"alert: (\w+)", alerts) if f"`{alert}`" not in runbook]


def test_promtool_accepts_the_configuration_the_alerts_and_the_panels(tmp_path):
    promtool = tool("promtool")
    subprocess.run([promtool, "check", "config", "--syntax-only", DEPLOY / "prometheus/prometheus.yml"], check=True)
    subprocess.run([promtool, "test", "rules", Path(__file__).parent / "alerts_test.yml"], check=True)
    panels = json.loads((DEPLOY / "grafana/dashboard.json").read_text())["panels"]
    rules = [{"record": f"panel{panel['id']}", "expr": panel["targets"][0]["expr"]} for panel in panels]
    (tmp_path / "panels.yml").write_text(yaml.dump({"groups": [{"name": "panels", "rules": rules}]}))
    subprocess.run([promtool, "check", "rules", tmp_path / "panels.yml"], check=True)
