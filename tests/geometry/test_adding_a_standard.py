"""The two lines that the architecture page shows are all that a new standard needs."""

import json
import re
import subprocess
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

from msgspec.structs import replace

ROOT = Path(__file__).parents[2]
# The table that each of the page's lines goes into, by module.
TABLES = {
    "groundline_jurisdictions.vocabulary": "\nSTANDARDS = {\n",
    "groundline_geometry.capacity.constraints": "\n_ALL = (\n",
}
PLAN = {
    "bldg_info": {"width": 40, "depth": 50, "height_top": 24},
    "level_info": [{"level": n, "gross_fl_area": 2000} for n in (1, 2)],
    "unit_info": [{"fl_area": 900, "bedrooms": 2, "qty": 4}],
}


def add_the_lines_on_import():
    page = (ROOT / "docs/reference/architecture.md").read_text("utf-8").partition("### Adding a standard")[2]
    lines = dict(zip(TABLES, re.findall(r"```\n(.*\n) *```", page), strict=False))
    as_written = SourceFileLoader.get_code

    def with_the_line(loader, name):
        if name not in TABLES:
            return as_written(loader, name)
        return compile(loader.get_source(name).replace(TABLES[name], TABLES[name] + lines[name]), loader.path, "exec")

    SourceFileLoader.get_code = with_the_line


def results(folder):
    from groundline_ingest.ozfs.building import read_building
    from tests.support.feeds import at_most, district, write_feed
    from tests.support.screens import load_feed, screen, study

    jurisdiction, parcels = load_feed(write_feed(folder, [district({"fl_area_per_foot": at_most(30)})]))
    parcels = [replace(parcel, facts=parcel.facts | {"lot_width": 100.0}) for parcel in parcels]
    (folder / "plan.bldg").write_text(json.dumps(PLAN))
    *_, values = study(jurisdiction, parcels[0])
    (row,) = screen(jurisdiction, parcels)
    (planned,) = screen(jurisdiction, parcels, plan=read_building(folder / "plan.bldg"))
    return {
        "ceilings": [value.value for id, value in values.items() if id.endswith(".width_ratio")],
        "largest scheme": max(value.value for id, value in values.items() if id.endswith("scheme.floor_area")),
        "binding": row["binding_constraint"],
        "plan": [planned["verdict"], planned["reasons"]],
    }


def test_a_study_a_screen_and_a_plan_all_follow_the_new_standard(tmp_path):
    """It runs in a process of its own, since the tables are read on import."""
    command = [sys.executable, "-m", "tests.geometry.test_adding_a_standard", str(tmp_path)]
    found = json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)
    # The lot is 100 ft wide, so it may have 3,000 sq ft. The plan has 4,000.
    assert {round(ceiling) for ceiling in found["ceilings"]} == {3000}
    assert 0 < found["largest scheme"] <= 3001
    assert found["binding"] == "width_ratio"
    assert found["plan"] == ["FALSE", "fl_area_per_foot"]


if __name__ == "__main__":
    add_the_lines_on_import()
    print(json.dumps(results(Path(sys.argv[1]))))
