"""The fault run in its short form: every kind of fault once."""

import json
import random

from benchmarks.faults.audit import judge
from benchmarks.faults.faults import FAULTS
from benchmarks.faults.run import plan, run
from benchmarks.faults.traffic import Request, Traffic


def test_nothing_is_lost_doubled_or_changed(tmp_path):
    result = run(tmp_path, jobs=8 * len(FAULTS), faults=len(FAULTS), seed=1)
    assert {promise: broken for promise, broken in result.problems.items() if broken} == {}
    assert result.objects_rehashed > result.jobs


def test_the_seed_fixes_the_faults_and_a_long_run_strikes_every_target():
    assert plan(100, random.Random(7)) == plan(100, random.Random(7)) != plan(100, random.Random(8))
    assert set(plan(120, random.Random(7), fill_disk=True)) == {
        (kind, aim) for kind, aims in FAULTS.items() for aim in aims
    }


def test_the_audit_notices_each_broken_promise():
    def outcome(**fields):
        return "subject", json.dumps(fields).encode()

    recorded = {
        "lost": (None, None),
        "unheard": outcome(sha256="a"),
        "doubled": outcome(sha256="b", artifacts={"json": "altered", "html": "whole"}),
        "failed": outcome(error={"code": "dead_letter"}),
        "stray": outcome(),
    }
    traffic = Traffic([], None)
    traffic.requests = {id: Request(id, "study", {}) for id in recorded if id != "stray"}
    traffic.to_reject = {"bad": "too_large"}
    for id, (subject, payload) in (
        ("doubled", recorded["doubled"]),
        ("doubled", outcome()),
        ("failed", recorded["failed"]),
    ):
        traffic.outcomes[id].add((subject, "event id", payload))
    assert judge(traffic, recorded, lambda _: "whole")[0] == {
        "lost": ["lost"],
        "never heard": ["unheard"],
        "two outcomes": ["doubled"],
        "heard otherwise than recorded": ["doubled"],
        "jobs nobody asked for": ["stray"],
        "wrong outcome": ["failed"],
        "not rejected": ["bad"],
        "same request, other bytes": ["{}"],
        "bad hash": ["altered"],
    }
