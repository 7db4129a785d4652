"""What v1 promised still holds. docs/reference/compatibility.md says what to do when one of these fails."""

import copy
import json

import jsonschema
import pytest

from groundline_contracts import subjects
from groundline_contracts.base import decode, encode
from groundline_contracts.jobs import Command
from tests.compatibility.record import RECORDED, SCHEMAS, migration_hashes
from tests.compatibility.schemas import breaks, contracts, current_schemas

PUBLISHED = json.loads(SCHEMAS.read_text())
SAMPLES = {
    subjects.PREFIX + path.stem: path.read_bytes().rstrip() for path in sorted((RECORDED / "messages").iterdir())
}


def holds(new, old):
    """Whether `new` is `old` with at most some fields added."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_no_change_breaks_the_published_schemas():
    assert breaks(PUBLISHED, json.loads(json.dumps(current_schemas()))) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda s: s["$defs"]["StudyRequest"]["required"].append("costs"),
        lambda s: s["$defs"]["StudyRequest"]["properties"]["parcel_id"].update(maxLength=5),
        lambda s: s["$defs"]["ReportPublished"]["properties"].pop("headline"),
        lambda s: s["$defs"]["Failure"]["properties"].update(code={"type": "integer"}),
        lambda s: s["messages"].pop(subjects.CMD_MARKET),
    ],
    ids=["newly required", "tighter", "field gone", "type changed", "message gone"],
)
def test_a_breaking_change_is_noticed(change):
    change(changed := copy.deepcopy(PUBLISHED))
    assert breaks(PUBLISHED, changed)


def test_there_is_a_sample_of_every_public_message():
    assert set(SAMPLES) >= {
        subjects.CMD_INGEST,
        subjects.CMD_STUDY,
        subjects.CMD_SCREEN,
        subjects.CMD_MARKET,
        *subjects.PUBLIC_EVENTS,
    }


@pytest.mark.parametrize("subject", SAMPLES)
def test_a_recorded_message_fits_its_schema_and_is_still_read_whole(subject):
    sample, kind = SAMPLES[subject], contracts()[subject]
    jsonschema.validate(
        json.loads(sample),
        PUBLISHED["messages"][subject] | {"$defs": PUBLISHED["$defs"]},
        cls=jsonschema.Draft202012Validator,
    )
    again = encode(decode(sample, kind))
    assert holds(json.loads(again), json.loads(sample))
    # The ledger knows a repeated request by these bytes.
    assert again == sample or not issubclass(kind, Command)


def test_no_released_migration_has_been_edited():
    released = json.loads((RECORDED / "migrations.json").read_text())
    assert {name: migration_hashes().get(name) for name in released} == released
