"""An upstream system: ask for a study of each parcel over NATS, and send again until each is accepted.

    python examples/upstream_publisher.py NATS_URL JURISDICTION PARCEL...

NATS_URL is `nats` in the home's endpoints.json. This needs only nats-py.
"""

import argparse
import asyncio
import json
import sys
import uuid

import nats

PREFIX = "groundline.v1."
CLIENT = "example-upstream"
ATTEMPTS, SECONDS = 10, 5


async def publish(url, jurisdiction, parcels, batch):
    """Returns whether every request was accepted."""
    # An id made from the batch and the parcel lets a crashed run be started again without doubling the work.
    requests = {f"{batch}:{parcel}": parcel for parcel in parcels}
    replies = {request_id: asyncio.get_running_loop().create_future() for request_id in requests}

    async def hear(message):
        event = json.loads(message.data)
        reply = replies.get(event["request_id"])
        if event.get("client") == CLIENT and reply and not reply.done():
            reply.set_result(event)

    async with await nats.connect(url) as connection:
        # Subscribe before publishing. A repeated request is answered by its outcome, which also proves acceptance.
        for subject in ("job.accepted", "request.rejected", "report.published", "job.failed"):
            await connection.subscribe(f"{PREFIX}evt.{subject}", cb=hear)
        for _ in range(ATTEMPTS):
            for request_id, parcel in requests.items():
                if not replies[request_id].done():
                    body = {
                        "client": CLIENT,
                        "request_id": request_id,
                        "jurisdiction": jurisdiction,
                        "parcel_id": parcel,
                    }
                    await connection.publish(f"{PREFIX}cmd.study", json.dumps(body).encode())
            _, unanswered = await asyncio.wait(replies.values(), timeout=SECONDS)
            if not unanswered:
                break

    events = {id: reply.result() if reply.done() else {"error": "no answer"} for id, reply in replies.items()}
    for request_id, event in events.items():
        result = {"job_id": event["job_id"]} if "job_id" in event else {"error": event["error"]}
        print(json.dumps({"request_id": request_id} | result))
    return all("job_id" in event for event in events.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("url")
    parser.add_argument("jurisdiction")
    parser.add_argument("parcels", nargs="+")
    parser.add_argument("--batch", default=uuid.uuid4().hex[:8], help="the same batch gives the same jobs")
    given = parser.parse_args()
    sys.exit(not asyncio.run(publish(given.url, given.jurisdiction, given.parcels, given.batch)))
