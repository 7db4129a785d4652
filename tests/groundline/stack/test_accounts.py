"""The suite runs as one account. Where that is root, this runs the launcher as an ordinary user too."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from groundline.stack.launcher.programs import ensure_programs, nss_wrapper
from groundline_runtime.settings import Settings
from tests.support.feeds import district, write_feed

# As in a container, the system has no name for this user.
USER = {"user": 54321, "group": 54321, "extra_groups": [], "cwd": "/"}


def python_for_user(environment):
    """Root's own Python may lie under its private home."""
    for python in (sys.executable, shutil.which(f"python3.{sys.version_info.minor}", path=os.defpath)):
        try:
            subprocess.run(
                [python, "-c", "import groundline.stack.client"],
                env=environment,
                check=True,
                capture_output=True,
                **USER,
            )
        except (OSError, TypeError, subprocess.CalledProcessError):
            continue
        return python
    return pytest.skip("no other account can run this installation")


@pytest.mark.skipif(os.geteuid() != 0, reason="the whole suite is running as an ordinary user")
def test_an_ordinary_user_loads_a_feed_with_the_programs_that_root_installed():
    ensure_programs(Settings())
    nss_wrapper(Settings())
    with tempfile.TemporaryDirectory(dir="/tmp") as home:
        feed = write_feed(Path(home), [district({})])
        os.chown(home, USER["user"], USER["group"])
        libraries = os.pathsep.join(
            path for path in sys.path if not path.startswith(sys.base_prefix + "/lib/python") or "-packages" in path
        )
        environment = {
            "HOME": home,
            "PATH": os.defpath,
            "PYTHONPATH": libraries,
            "GROUNDLINE_CACHE": str(Settings().cache),
        }
        command = [python_for_user(environment), "-m", "groundline", "ingest", "ozfs", "mine", *feed, "--json"]
        result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600, **USER)
        assert result.returncode == 0, result.stderr
        assert json.loads(result.stdout)["rows"] == 1
        assert Path(home, ".local/share/groundline/postgres").stat().st_uid == USER["user"]
