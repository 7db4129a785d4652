"""What the runtime promises any handler, on real servers."""

import os
import signal
import time

import pytest
from nats.js.errors import APIError

from benchmarks.faults.faults import refusing_writes
from groundline_contracts.base import encode
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.jobs import Progress, Query, ReportPublished
from groundline_runtime.bus.streams import COMMANDS, STEPS, STREAM_FULL
from groundline_runtime.ledger import records
from groundline_runtime.ledger.jobs import Key, Message
from tests.support.stack import wait_for
from tests.support.toy import Double, Play, Played
from tests.support.wire import PREFIX, Wire

RETRIES = 'groundline_retries_total{subject="groundline.v1.cmd.play"}'


def run(toy, request_id, **fields):
    return toy.stores.peers.run(Play(request_id=request_id, **fields), ReportPublished)


def submit(toy, request_id, **fields):
    return toy.stores.peers.submit(Play(request_id=request_id, **fields)).job_id


def wire(toy):
    return Wire(toy.stores.settings.url("nats"))


def queued(toy, stream):
    return toy.stores.peers.on_bus(lambda bus: bus.jetstream.stream_info(stream)).state.messages


def test_bad_input_fails_at_once_with_its_own_error(toy):
    with pytest.raises(InputError, match="The toy refuses"):
        run(toy, "refused", act="refuse")
    assert toy.runs("refused") == 1


def test_work_stops_at_its_deadline_or_soon_after_its_cancellation(toy):
    with pytest.raises(GroundlineError, match="stopped after 2 s"):
        run(toy, "endless", act="compute")
    job_id = submit(toy, "called-off", act="compute")
    wait_for(lambda: toy.runs("called-off"))
    assert toy.stores.peers.cancel(job_id)
    stopped = toy.stack.home / "called-off.stopped"
    assert wait_for(lambda: stopped.exists() and stopped.read_text()) == "cancelled"


def test_a_value_that_postgresql_cannot_hold_is_not_retried(toy):
    with pytest.raises(InputError, match="cannot be stored"):
        run(toy, "unstorable", act="store a NUL")
    assert toy.runs("unstorable") == 1


def test_a_passing_fault_is_retried_counted_and_logged_without_secrets(toy):
    before = toy.metric(RETRIES)
    outcome = run(toy, "flaky", act="fail", times=3)
    assert toy.runs("flaky") == 4
    assert toy.metric(RETRIES) == before + 3
    failures = [line for line in toy.logs() if line.get("request_id") == "flaky" and line["level"] == "WARNING"]
    assert [line["job_id"] for line in failures] == [outcome.job_id] * 3
    assert "postgresql://***@db/toys" in failures[0]["exception"]
    assert "hunter2" not in toy.worker.log.read_text()


def test_a_lasting_fault_ends_in_a_dead_letter_that_an_operator_can_read(toy):
    job_id = submit(toy, "broken", act="fail", times=99)
    assert toy.outcome(job_id)["error"]["code"] == "dead_letter"
    assert toy.runs("broken") == 4
    letter = toy.stack.json("dead-letters", "show", job_id)
    assert letter["error"] == "RuntimeError: could not reach postgresql://***@db/toys"
    assert letter["payload"] == '{"request_id":"broken","act":"fail","times":99}'
    assert toy.metric('groundline_dead_letters_total{subject="groundline.v1.cmd.play"}') >= 1


def test_a_message_that_kills_its_worker_takes_no_other_with_it(toy):
    bystander = submit(toy, "bystander", act="wait")
    wait_for(lambda: toy.runs("bystander"))
    poison = submit(toy, "poison", act="crash")
    wait_for(lambda: toy.runs("bystander") > 1, 120)
    toy.release("bystander")
    later = submit(toy, "later")
    assert toy.outcome(poison)["error"]["code"] == "dead_letter"
    # Until one retry is on record, a redelivery that NATS 2.9 numbers as a first delivery is not counted.
    assert toy.runs("poison") >= 4
    assert "error" not in toy.outcome(bystander) | toy.outcome(later)


def test_a_long_handler_runs_once_reports_progress_and_can_be_cancelled(toy):
    job_id = submit(toy, "long", act="wait")
    assert wait_for(lambda: toy.stores.ledger.state(job_id).progress) == Progress(phase="waiting", done=1, total=2)
    wait_for(lambda: toy.metric('groundline_queue_lag{subject="groundline.v1.cmd.play"}') == 1)
    # These commands outlast the time after which a silent worker's message is given to another.
    assert toy.stack.json("job", "show", job_id[:10])["waiting_on"] == {Play.subject: 1}
    with wire(toy) as client:
        client.subscribe(PREFIX + "evt.>")
        assert toy.stack.json("job", "cancel", job_id)["cancelled"]
        assert client.expect("evt.job.failed", "long")["error"]["code"] == "cancelled"
    wait_for(lambda: queued(toy, COMMANDS) == 0)
    assert not toy.stores.peers.cancel(job_id)
    assert toy.outcome(job_id)["error"]["code"] == "cancelled"


def test_a_flood_of_repeats_uses_up_no_deliveries(toy):
    with wire(toy) as client:
        for _ in range(8):
            client.publish(Play.subject, encode(Play(request_id="repeated", act="fail", times=2)))
        client.flush()
    assert run(toy, "repeated", act="fail", times=2).kind == "play"


def test_a_handler_can_run_a_job_and_ask_a_query_all_in_one_trace(toy):
    outcome = run(toy, "delegating", act="delegate")
    assert outcome.headline["text"] == "xxxxxx"

    def traced():
        ours = [s for s in toy.collector.spans if any(a.value.string_value == outcome.job_id for a in s.attributes)]
        trace = [s for s in toy.collector.spans if ours and s.trace_id == ours[0].trace_id]
        return trace if len(ours) == 2 and len(trace) >= 5 else None

    trace = wait_for(traced)
    assert {span.name for span in trace} == {Play.subject, Played.subject, Double.subject}
    assert sum(not span.parent_span_id for span in trace) == 1


def test_bodies_too_large_for_the_bus_travel_through_the_object_store(toy):
    assert run(toy, "large", padding=3_000_000).headline["length"] == 3_000_000
    assert toy.stores.peers.ask(Double(text="y" * 900_000), str) == "y" * 1_800_000
    with pytest.raises(InputError, match="the limit is 1,000,000"):
        toy.stores.peers.ask(Double(text="y" * 1_100_000), str)


def test_a_failed_or_unanswered_query_is_a_typed_error(toy):
    class Unheard(Query, frozen=True):
        subject = PREFIX + "query.toy.unheard"

    with pytest.raises(GroundlineError, match="log has the cause"):
        toy.stores.peers.ask(Double(text="fail"), str)
    with pytest.raises(GroundlineError, match=r"No service answered the query toy\.unheard"):
        toy.stores.peers.ask(Unheard(), str)


@pytest.mark.parametrize("payload", [b"\xff\x00", b'{"job": 7}', b'{"job": {"job_id": "\\u0000"}}', b"[" * 100_000])
def test_a_malformed_step_is_set_aside_and_blocks_nothing(toy, payload):
    before = records.count_dead_letters(toy.stores.pool)
    with wire(toy) as client:
        client.publish(Played.subject, payload)
        client.flush()
    wait_for(lambda: records.count_dead_letters(toy.stores.pool) > before and queued(toy, STEPS) == 0)
    newest = records.dead_letters(toy.stores.pool)[0]
    assert (newest.job_id, records.find_dead_letter(toy.stores.pool, str(newest.id))[1]) == (None, payload)


def test_a_job_whose_stored_step_cannot_be_read_still_ends(toy):
    job = toy.stores.ledger.accept(Play(request_id="skewed"))
    from_the_future = Message(job.job_id, Played.subject, 0, encode({"job": job, "text": ["a", "list"]}))
    toy.stores.ledger.complete(Key(job.job_id, Play.subject, 0), [from_the_future])
    assert toy.outcome(job.job_id)["error"]["code"] == "dead_letter"
    assert "$.text" in records.find_dead_letter(toy.stores.pool, job.job_id)[0].error


def test_the_first_outcome_stored_is_the_only_one(toy):
    ledger, chunks = toy.stores.ledger, "groundline.v1.work.unconsumed"
    job_id = ledger.accept(Play(request_id="racing", act="wait")).job_id
    ledger.complete(Key(job_id, Play.subject, 0), [Message(job_id, chunks, n, b"{}") for n in (0, 1)])
    first, second = (Message(job_id, PREFIX + event, 0, b"{}") for event in ("evt.job.failed", "evt.report.published"))
    assert ledger.complete(Key(job_id, chunks, 0), [first]) == [first]
    assert ledger.complete(Key(job_id, chunks, 0), [second]) == [first]
    assert ledger.complete(Key(job_id, chunks, 1), [second]) == []
    assert ledger.state(job_id)[:2] == ("failed", first)


def test_an_outage_of_the_object_store_costs_one_delivery_however_long(toy):
    with refusing_writes(toy.stores.settings):
        job_id = submit(toy, "patient", act="store")
        wait_for(lambda: toy.runs("patient"))
        time.sleep(1.5)  # four deliveries would be used up in a third of a second
        assert toy.stores.ledger.state(job_id).status == "running"
    assert "error" not in toy.outcome(job_id)


def test_no_stale_connection_is_used_after_postgresql_restarts(toy):
    held = [toy.stores.pool.getconn() for _ in range(4)]
    for connection in held:
        toy.stores.pool.putconn(connection)
    old = toy.stack.endpoints["server_pids"]["postgres"]
    os.kill(old, signal.SIGINT)
    wait_for(lambda: toy.stack.endpoints["server_pids"]["postgres"] != old)
    assert run(toy, "afterwards").kind == "play"


def test_health_names_the_server_that_is_away_while_the_worker_stays_live(toy):
    minio = toy.stack.endpoints["server_pids"]["minio"]
    os.kill(minio, signal.SIGSTOP)
    try:
        health = toy.get("/health")
    finally:
        os.kill(minio, signal.SIGCONT)
    assert (health.status_code, toy.get("/live").status_code) == (503, 200)
    assert "the object store" in health.text


def test_sigterm_finishes_the_work_in_hand(toy):
    job_id = submit(toy, "draining", act="wait")
    wait_for(lambda: toy.runs("draining"))
    stopping = toy.worker.popen
    stopping.terminate()
    wait_for(lambda: not toy.worker.is_healthy())
    assert stopping.poll() is None
    toy.release("draining")
    assert "error" not in toy.outcome(job_id)
    assert toy.runs("draining") == 1


def test_a_full_queue_refuses_publishers_and_loses_nothing_accepted(toy):
    async def publish(bus):
        await bus.jetstream.publish(Play.subject, encode(Play(request_id="one too many")))

    os.kill(toy.worker.popen.pid, signal.SIGSTOP)
    try:
        jobs = [submit(toy, f"queued-{n}") for n in range(30)]
        assert queued(toy, COMMANDS) == 20
        with pytest.raises(APIError) as refusal:
            toy.stores.peers.on_bus(publish)
    finally:
        os.kill(toy.worker.popen.pid, signal.SIGCONT)
    assert refusal.value.err_code == STREAM_FULL
    assert all("error" not in toy.outcome(job_id) for job_id in jobs)
