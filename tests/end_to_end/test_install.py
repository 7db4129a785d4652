"""The demo, outside the checkout, from what an installer really puts on disk."""

import json
import os
import subprocess
import sys

import pytest

from tests import ROOT


def test_the_demo_runs_from_a_wheel_built_out_of_a_git_url(tmp_path):
    """pip clones the URL and builds the wheel, so a file that is uncommitted or left out of the wheel is missed."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    pip, target = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"], tmp_path / "site"
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    subprocess.run(
        [*pip, "wheel", "--no-deps", "--no-build-isolation", f"git+{ROOT.as_uri()}@{commit}"], cwd=tmp_path, check=True
    )
    subprocess.run([*pip, "install", "--no-deps", "--target", target, *tmp_path.glob("*.whl")], check=True)
    # The target comes before the checkout on the path, and supplies every one of our packages.
    environment = os.environ | {"PYTHONPATH": str(target), "GROUNDLINE_HOME": str(tmp_path / "home")}
    ours = {path.name for pattern in ("*/groundline_*", "services/*/groundline_*") for path in ROOT.glob(pattern)}
    assert ours | {"groundline"} <= {path.name for path in target.iterdir()}
    demo = subprocess.run(
        [target / "bin/groundline", "demo", "--json", "--out", "out"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
    )
    assert demo.returncode == 0, demo.stderr.decode()
    assert json.loads(demo.stdout)["values"]["yield.units"]["value"] > 0
    assert "invented" in (tmp_path / "out/report.html").read_text()
    assert (tmp_path / "out/report.pdf").read_bytes().startswith(b"%PDF")
