"""Measure every scheme on every lot of a city with the tests' checker: `python -m benchmarks.check_schemes CITY`."""

import argparse
import random
import sys
from collections import Counter

from benchmarks.harness import DATA
from groundline_jurisdictions.shipped import bundle_folder
from tests.support.lots import laid_out
from tests.support.scheme_checker import violations
from tests.support.screens import load_bundle, load_feed

CITIES = {
    "alexandria": lambda: load_bundle(bundle_folder("alexandria-va"), DATA / "alexandria_va"),
    "cambridge": lambda: load_bundle(bundle_folder("cambridge-ma"), DATA / "cambridge_ma"),
    "paradise": lambda: load_feed([DATA / "paradise_tx/Paradise.zoning", DATA / "paradise_tx/Paradise.parcel"]),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("city", choices=CITIES)
    parser.add_argument("--sample", type=int, metavar="LOTS", help="check only so many lots, drawn with a fixed seed")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    arguments = parser.parse_args()
    assumptions = dict(pair.split("=", 1) for pair in arguments.set)
    jurisdiction, parcels = CITIES[arguments.city]()
    parcels = random.Random(0).sample(parcels, min(arguments.sample or len(parcels), len(parcels)))
    tally = Counter[str]()
    for parcel in parcels:
        site, values = laid_out(parcel, jurisdiction, assumptions)
        tally["lots with a capacity and no scheme"] += bool(site.shortfalls and not site.candidates)
        for candidate in site.candidates or ():
            found = set(violations(candidate, site, values, parcel, jurisdiction, assumptions))
            tally["schemes drawn"] += bool(candidate.shapes)
            tally["with a violation"] += bool(found)
            for violation in sorted(found):
                print(f"{parcel.parcel_id} {candidate.id}: {violation}")
    print(f"{len(parcels):,} lots: " + "; ".join(f"{count:,} {what}" for what, count in tally.items()))
    return int(tally["with a violation"] > 0)


if __name__ == "__main__":
    sys.exit(main())
