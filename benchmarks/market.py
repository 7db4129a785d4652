"""Ingest invented business records through the stack, and time filtered metrics over them.

    python -m benchmarks.market [--records 1000000] [--queries 200]

The baseline is the same work done plainly in this process: `csv` into dictionaries, and `statistics` over them.
"""

import argparse
import asyncio
import csv
import random
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import fresh_stack, machine
from groundline.cli.datasets.ingesting import ingest
from groundline.stack.client import StackClient
from groundline_contracts.market import MarketAnalysis, MarketFilters, MarketQuery
from groundline_runtime.bus.connection import Bus, connect_nats
from tests.support.processes import family

HEADINGS = (
    "name",
    "category",
    "address",
    "city",
    "state",
    "zip",
    "latitude",
    "longitude",
    "rating",
    "reviews",
    "website",
    "status",
)
KINDS = {"Mexican Restaurant": "restaurant", "Pizza": "restaurant", "Coffee Shop": "cafe", "Hair Salon": "salon"}
KINDS |= {"Auto Repair": "auto_repair", "Dentist": "medical", "Hotel": "lodging", "Gym": "fitness", "Bakery": "bakery"}
CITIES, ZIPS_PER_CITY = 2000, 5
Row = dict[str, str]


def records(count: int) -> Iterator[tuple[object, ...]]:
    chance, kinds = random.Random(1), list(KINDS)
    for n in range(count):
        town, kind, site = int(CITIES * chance.random() ** 2), chance.choice(kinds), chance.random()
        code = 10_000 + town * ZIPS_PER_CITY + chance.randrange(ZIPS_PER_CITY)
        yield (
            f"Invented {kind} {chance.randrange(10**7)}",
            kind,
            f"{n + 1} {chance.choice(('Oak Street', 'Main St', 'North Bay Avenue'))}",
            f"Town {town}" if n % 3 else f"TOWN {town} ",
            "GA",
            f"{code}-{n % 9999:04}" if n % 4 == 0 else code if n % 50 else "",
            round(31 + town // 50 * 0.1 + chance.random() * 0.1, 6),
            round(-85 + town % 50 * 0.1 + chance.random() * 0.1, 6),
            round(chance.uniform(1, 5), 1) if chance.random() < 0.8 else "",
            int(chance.paretovariate(0.8)) % 20_000 if chance.random() < 0.85 else "N/A",
            f"https://www.invented-{n}.example/" if site < 0.6 else "no" if site < 0.8 else "",
            "open" if chance.random() < 0.9 else "closed",
        )


def some_filters(chance: random.Random) -> MarketFilters:
    """Each filter is on a third of the time, so about one query in eleven has none and covers every record."""
    town = int(CITIES * chance.random() ** 2)
    every = {
        "category": chance.choice(list(KINDS.values())),
        "city": f"Town {town}",
        "zip": str(10_000 + town * ZIPS_PER_CITY),
        "website": chance.choice(("yes", "no", "unknown")),
        "min_rating": chance.choice((3.0, 4.0, 4.5)),
        "min_reviews": chance.choice((1, 5, 50)),
    }
    return MarketFilters(**{name: value for name, value in every.items() if chance.random() < 1 / 3})


def plain_metrics(filters: MarketFilters, rows: list[Row]) -> tuple[int, float | None, float | None, int]:
    def passes(row: Row) -> bool:
        website = "unknown" if not row["website"] else "no" if row["website"] == "no" else "yes"
        return (
            row["status"] == "open"
            and filters.category in (None, KINDS[row["category"]])
            and filters.city in (None, row["city"].strip().title())
            and filters.zip in (None, row["zip"][:5])
            and filters.website in (None, website)
            and (filters.min_rating is None or float(row["rating"] or -1) >= filters.min_rating)
            and (
                filters.min_reviews is None or (row["reviews"] != "N/A" and int(row["reviews"]) >= filters.min_reviews)
            )
        )

    kept = list(filter(passes, rows))
    ratings = [float(row["rating"]) for row in kept if row["rating"]]
    reviews = [int(row["reviews"]) for row in kept if row["reviews"] != "N/A"]
    zips = Counter(row["zip"][:5] for row in kept)
    return (
        len(kept),
        round(statistics.fmean(ratings), 6) if ratings else None,
        statistics.median(reviews) if reviews else None,
        zips[""],
    )


def peak_megabytes(client: StackClient) -> float:
    """The most that any one process of the stack has held in memory, which Linux keeps."""
    state = client.home.state()
    assert state is not None
    records = (Path(f"/proc/{pid}/status").read_text() for pid in family(state.supervisor_pid))
    return max(int(record.split("VmHWM:")[1].split()[0]) for record in records) * 1024 / 1e6


async def timed_queries(client: StackClient, queries: list[MarketFilters]) -> list[tuple[float, MarketAnalysis]]:
    answers = []
    async with await connect_nats(client.stores.settings) as connection:
        bus = Bus(connection, client.stores.objects)
        for filters in queries:
            start = time.perf_counter()
            analysis = await bus.ask(MarketQuery(dataset="bench", filters=filters), MarketAnalysis, 120)
            answers.append((time.perf_counter() - start, analysis))
    return answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1_000_000)
    parser.add_argument("--queries", type=int, default=200)
    arguments = parser.parse_args()
    chance = random.Random(2)
    queries = [some_filters(chance) for _ in range(arguments.queries)]
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "businesses.csv")).open("w", newline="") as file:
            csv.writer(file).writerow(HEADINGS)
            csv.writer(file).writerows(records(arguments.records))
        with fresh_stack("ingest", "analytics") as client:
            start = time.perf_counter()
            published = ingest(client, "businesses", "bench", {"businesses": path})
            ingest_seconds = time.perf_counter() - start
            (cold, _), *answers = asyncio.run(timed_queries(client, [MarketFilters(), *queries]))
            peak = peak_megabytes(client)
        start = time.perf_counter()
        with path.open(newline="") as file:
            rows = list(csv.DictReader(file))
        read_seconds, megabytes = time.perf_counter() - start, path.stat().st_size / 2**20
    plain_seconds = []
    for filters, (_, analysis) in list(zip(queries, answers, strict=True))[:10]:
        start = time.perf_counter()
        expected = plain_metrics(filters, rows)
        plain_seconds.append(time.perf_counter() - start)
        found = analysis.metrics
        mean = None if found.rating.mean is None else round(found.rating.mean, 6)
        assert (found.count, mean, found.reviews.median, found.by_zip["unknown"]) == expected, filters
    seconds = sorted(elapsed for elapsed, _ in answers)
    median, p95 = statistics.median(seconds), seconds[int(0.95 * (len(seconds) - 1))]
    print(f"the largest process held {peak:.0f} MB")
    print(f"ingest: {published.rows:,} locations ({megabytes:.0f} MB) in {ingest_seconds:.1f} s")
    print(
        f"  {ingest_seconds / read_seconds:.1f} times as long as csv.DictReader takes only to read the file ({read_seconds:.1f} s)"
    )
    print(
        f"queries over NATS: median {median * 1000:.1f} ms, p95 {p95 * 1000:.1f} ms, worst {seconds[-1] * 1000:.1f} ms"
    )
    print(f"  the first, which loads the dataset: {cold:.2f} s")
    ours = sum(elapsed for elapsed, _ in answers[: len(plain_seconds)])
    print(
        f"  {sum(plain_seconds) / ours:.0f} times as fast as a plain loop, with equal results on {len(plain_seconds)} queries"
    )


if __name__ == "__main__":
    main()
