"""A study beside its screen row for every lot of Cambridge: `python -m benchmarks.verdicts [EVERY] [--local]`.

`--local` adds HUD's rents by ZIP and the sales in the assessor's table. It exits 1 if any lot differs.
"""

import sys
import time
from collections import Counter
from collections.abc import Sequence

import shapely

from benchmarks.harness import DATA, machine
from groundline_contracts.datasets import Dataset
from groundline_contracts.parcels import Parcel
from groundline_finance.comps.book import SalesBook
from groundline_finance.local.market import LocalMarket
from groundline_finance.local.rents import RentBook
from groundline_ingest.rents.dataset import read_rents
from groundline_ingest.sales.dataset import read_sales
from groundline_jurisdictions.shipped import bundle_folder
from tests.support.screens import deal_of, load_bundle, screen, study


def local_market(parcels: Sequence[Parcel]) -> LocalMarket:
    centres = [shapely.from_wkb(parcel.wkb).centroid for parcel in parcels]
    lots = [
        (parcel.parcel_id, centre.x, centre.y, parcel.facts) for parcel, centre in zip(parcels, centres, strict=True)
    ]
    sales = read_sales(DATA / "cambridge_ma/property_db_fy2022_sample_8000.csv.gz", {}, lots).sales
    rents = read_rents(DATA / "rents/hud_safmr_fy2026_by_zip.csv.gz", {}).rents
    return LocalMarket(
        SalesBook(Dataset(kind="sales", sha256="1" * 64, source="The assessor's table"), sales),
        [RentBook(Dataset(kind="rents", sha256="2" * 64, source="HUD"), rents)],
    )


def main(every: int, is_local: bool) -> int:
    print(machine())
    jurisdiction, parcels = load_bundle(bundle_folder("cambridge-ma"), DATA / "cambridge_ma")
    market = local_market(parcels) if is_local else LocalMarket()
    parcels = parcels[::every]
    screen(jurisdiction, parcels[:: max(len(parcels) // 50, 1)], market)
    start = time.process_time()
    rows = screen(jurisdiction, parcels, market)
    screened, differing = time.process_time(), 0
    for parcel, row in zip(parcels, rows, strict=True):
        _, finance, values = study(jurisdiction, parcel, market=market)
        # A comparable's adjustment is rounded to the dollar, and can round the other way in a batch.
        wrong = {
            name: (row[name], found) for name, found in deal_of(finance, values).items() if _differ(row[name], found)
        }
        if wrong:
            differing += 1
            print(parcel.parcel_id, wrong)
    screen_ms, study_ms = (1000 * seconds / len(rows) for seconds in (screened - start, time.process_time() - screened))
    print(
        f"{differing:,} of {len(rows):,} lots differ. CPU a lot: {screen_ms:.2f} ms screened, {study_ms:.1f} ms studied"
    )
    for name in ("deal_verdict", "price_basis", "revenue_basis", "scheme_option"):
        print(name, dict(Counter(row[name] for row in rows).most_common()))
    return int(differing > 0)


def _differ(one: object, other: object) -> bool:
    return abs(one - other) > 2 if isinstance(one, float) and isinstance(other, float) else one != other


if __name__ == "__main__":
    sys.exit(main(int(next((word for word in sys.argv[1:] if word.isdecimal()), 1)), "--local" in sys.argv))
