"""A downstream system: act once on each published report, including those published while it was away.

    python examples/downstream_subscriber.py NATS_URL --name NAME --ledger FILE [--until-idle SECONDS]

NATS_URL is `nats` in the home's endpoints.json. This needs only nats-py.
"""

import argparse
import asyncio
import json
import sqlite3
from contextlib import closing

import nats

STREAM, SUBJECT = "GROUNDLINE_OUTCOMES", "groundline.v1.evt.report.published"


def record(ledger, event):
    """Returns whether the event is new. One may arrive more than once, and its job id tells."""
    with ledger:
        row = (event["job_id"], event["request_id"], event["sha256"], json.dumps(event["headline"]))
        return ledger.execute("INSERT OR IGNORE INTO reports VALUES (?, ?, ?, ?)", row).rowcount == 1


async def subscribe(url, name, ledger, until_idle):
    ledger.execute("CREATE TABLE IF NOT EXISTS reports (job_id PRIMARY KEY, request_id, sha256, headline)")
    async with await nats.connect(url, max_reconnect_attempts=-1) as connection:
        while True:
            try:
                await read_until_idle(connection, name, ledger, until_idle or 5)
            except (TimeoutError, nats.errors.Error):
                if until_idle:
                    raise
                await asyncio.sleep(1)  # NATS is away
            if until_idle:
                return


async def read_until_idle(connection, name, ledger, seconds):
    # The server remembers a durable consumer's place under its name. If it has lost that, this makes the consumer again.
    consumer = await connection.jetstream().pull_subscribe(SUBJECT, durable=name, stream=STREAM)
    try:
        while True:
            for message in await consumer.fetch(100, timeout=seconds):
                # A publisher can have the server's own replies sent here. They have no such header.
                is_event = "Groundline-Event-Id" in (message.headers or {})
                if is_event and record(ledger, event := json.loads(message.data)):
                    print(json.dumps({key: event[key] for key in ("request_id", "sha256", "headline")}), flush=True)
                # Only once it is recorded: a crash before this line means a second delivery, and no loss.
                await message.ack()
    except TimeoutError:
        return
    finally:
        await consumer.unsubscribe()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("url")
    parser.add_argument("--name", required=True, help="this subscriber's name; processes that share one share the work")
    parser.add_argument("--ledger", required=True, help="an SQLite file of what has been handled")
    parser.add_argument("--until-idle", type=float, metavar="SECONDS", help="stop after this long with no event")
    given = parser.parse_args()
    with closing(sqlite3.connect(given.ledger)) as opened:
        asyncio.run(subscribe(given.url, given.name, opened, given.until_idle))
