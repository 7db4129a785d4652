"""Where nats-py's and FastStream's own behaviour is not what delivery needs."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from groundline.stack.launcher.processes import Process, free_port, stop_all
from groundline.stack.launcher.programs import ensure_programs
from groundline.stack.launcher.provision import provision
from groundline_contracts.base import encode
from groundline_contracts.errors import GroundlineError
from groundline_runtime.bus.connection import connect_options
from groundline_runtime.bus.streams import COMMANDS, STEPS, declare_consumer, durable_of
from groundline_runtime.settings import Settings
from tests.support.stack import wait_for
from tests.support.toy import Double, Play
from tests.support.wire import PREFIX, Wire

AS_THE_GATEWAY = """
import asyncio
from groundline_runtime.bus.connection import Settings, connect_nats
async def main():
    await connect_nats(Settings(), vital=True)
    print(flush=True)
    await asyncio.sleep(120)
asyncio.run(main())"""


@pytest.mark.parametrize(
    "headers",
    [b"NATS/1.0\r\nStatus: new\r\n\r\n", b"NATS/1.0 404\r\n\r\n", b"NATS/1.0 \xff\xff\xff\r\n\r\n", b"\r\n"],
    ids=["a header named Status", "a status line", "not UTF-8", "too short"],
)
def test_a_publishers_headers_do_not_hide_its_request(toy, headers):
    with Wire(toy.stores.settings.url("nats"), seconds=20) as client:
        client.subscribe(PREFIX + "evt.>")
        client.publish(Play.subject, encode(Play(request_id=headers.hex())), headers)
        assert client.expect("evt.report.published", headers.hex())["kind"] == "play"


def test_a_thousand_messages_waiting_to_be_retried_do_not_block_the_next(toy):
    subject = PREFIX + "work.retried"

    async def pull_past_them(bus):
        await declare_consumer(bus.jetstream, subject, Settings(ack_seconds=600))
        for _ in range(1000):
            await bus.client.publish(subject, b"failing")
        await bus.jetstream.publish(subject, b"sound")
        consumer = await bus.jetstream.pull_subscribe_bind(durable_of(subject), STEPS)
        try:
            while (messages := await consumer.fetch(1001, timeout=5))[-1].data != b"sound":
                for message in messages:
                    await message.nak(delay=600)
        finally:
            await bus.jetstream.delete_consumer(STEPS, durable_of(subject))
            await bus.jetstream.purge_stream(STEPS, subject=subject)
        return messages[-1].metadata.sequence.consumer

    assert toy.stores.peers.on_bus(pull_past_them) == 1001


def test_a_slow_answer_is_told_from_a_missing_service(toy):
    with pytest.raises(GroundlineError, match=r"toy\.double was not answered within 0\.1 s"):
        toy.stores.peers.ask(Double(text="wait for slow"), str, timeout=0.1)
    toy.release("slow")


def test_a_stopping_worker_finishes_its_queries_and_leaves_new_ones_to_others(toy):
    stopping, ask = toy.worker.popen, toy.stores.peers.ask
    with ThreadPoolExecutor() as threads:
        in_hand = threads.submit(ask, Double(text="wait for leaving"), str)
        wait_for(lambda: toy.runs("leaving"))
        stopping.terminate()

        def unheard():
            try:
                ask(Double(text="new"), str, timeout=10)
            except GroundlineError as error:
                return error.message

        try:
            assert wait_for(unheard).startswith("No service answered")
        finally:
            toy.release("leaving")
        assert in_hand.result() == "wait for leaving" * 2
    stopping.wait(60)


def test_pulls_do_not_pile_up_while_nats_is_away(toy):
    """Each surplus pull would bring a message that waits, with no heartbeat, behind the one in hand."""
    with toy.without("nats"):
        time.sleep(1.2)  # over two pulls' time
    assert "error" not in toy.outcome(toy.stores.peers.submit(Play(request_id="back")).job_id)
    consumer = toy.stores.peers.on_bus(lambda bus: bus.jetstream.consumer_info(COMMANDS, durable_of(Play.subject)))
    assert consumer.num_waiting <= 3


def test_a_service_whose_password_is_changed_ends_so_as_to_be_started_afresh(toy):
    environment = os.environ | {"GROUNDLINE_NATS_URL": toy.stores.settings.url("nats")}
    gateway = subprocess.Popen([sys.executable, "-c", AS_THE_GATEWAY], env=environment, stdout=subprocess.PIPE)
    assert gateway.stdout.readline()
    config, worker = toy.stack.home / "run/nats.conf", toy.worker.popen
    original, server = config.read_text(), toy.stack.endpoints["server_pids"]["nats"]
    changed = json.loads(original)
    changed["authorization"]["users"][0]["password"] = "another"
    try:
        config.write_text(json.dumps(changed))
        os.kill(server, signal.SIGHUP)
        wait_for(lambda: worker.poll() is not None, 30)
        assert gateway.wait(30) == -signal.SIGTERM
    finally:
        config.write_text(original)
        os.kill(server, signal.SIGHUP)
        worker.kill()
        gateway.kill()
        gateway.communicate()


def test_a_server_whose_messages_are_too_small_is_refused_at_once(toy, tmp_path):
    (tmp_path / "nats.conf").write_text(f"listen: 127.0.0.1:{(port := free_port())}\nmax_payload: 512KB\n")
    command = [ensure_programs(Settings()).nats, "-c", tmp_path / "nats.conf"]
    (server := Process("nats", command, port, tmp_path / "log", bool)).start()
    try:
        with pytest.raises(GroundlineError, match=r"524,288 bytes.*max_payload"):
            provision(toy.stores.settings.with_urls({"nats": f"nats://127.0.0.1:{port}"}), {})
    finally:
        stop_all([server])


def test_a_token_is_not_put_in_the_subjects_of_replies():
    assert "s3cret" not in connect_options(Settings(nats_url="nats://s3cret@127.0.0.1:4222"))["inbox_prefix"]
