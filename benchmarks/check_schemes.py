"""Measure the schemes on every lot of a city with the tests' checker: `python -m benchmarks.check_schemes CITY`.

Lots are laid out a chunk at a time, as in a screen, and drawn as in a study. Of each option on each lot, the scheme that
pays most is measured; `--runners-up` measures the others too.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import shapely

from benchmarks.harness import DATA
from groundline_contracts.parcels import Parcel
from groundline_contracts.schemes import Option
from groundline_finance.deal.schemes import price_schemes
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_geometry.capacity.yields import Claim, Yields
from groundline_geometry.layout.brief import Brief
from groundline_geometry.layout.candidates import Candidates
from groundline_geometry.lots.shapes import outline_of
from groundline_geometry.screening.yields import layout_of
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Jurisdiction, Terms
from groundline_jurisdictions.shipped import bundle_folder
from tests.support.scheme_checker import Drawn, violations_of
from tests.support.screens import load_bundle, load_feed, money_choices

_CHUNK = 2500
CITIES = {
    "alexandria": lambda: load_bundle(bundle_folder("alexandria-va"), DATA / "alexandria_va"),
    "cambridge": lambda: load_bundle(bundle_folder("cambridge-ma"), DATA / "cambridge_ma"),
    "paradise": lambda: load_feed([DATA / "paradise_tx/Paradise.zoning", DATA / "paradise_tx/Paradise.parcel"]),
}


def check(
    parcels: Sequence[Parcel], jurisdiction: Jurisdiction, assumptions: Mapping[str, str], runners_up: bool = False
) -> Counter[str]:
    """Prints each violation, and returns the counts."""
    terms = Terms.of(jurisdiction.rules, assumptions)
    yields = Yields(Batch(parcels, shapely.from_wkb([each.wkb for each in parcels]), jurisdiction), terms)
    layout, uses = layout_of(yields, Brief(terms.choices), drawn=True), [use.id for use in jurisdiction.rules.uses]
    schemes = layout.columns()
    chosen = range(len(schemes["row"]))
    if not runners_up:
        chosen = _best_of_each_option(schemes, DealChoices.of(money_choices(assumptions, jurisdiction)))
    fits = [Candidates(laid, layout.standing) for laid in layout.laid]
    plans = [(fit, number) for fit in fits for number in np.flatnonzero(fit.laid.figures["worthwhile"]).tolist()]
    drawings, lots = [], yields.batch.lots
    for place in chosen:
        (fit, number), lot = plans[place], schemes["row"][place]
        if (candidate := fit[number]).placed:
            capacity = yields.each[uses.index(candidate.use), lot][["units", "floor_area"]].item()
            outline = outline_of(lots.shapes[lot])
            drawings.append(Drawn(candidate, parcels[lot], outline, lots.sides[lot], capacity, terms.choices))
    found = violations_of(drawings, jurisdiction, terms)
    for drawn, sentences in zip(drawings, found, strict=True):
        for sentence in sorted(set(sentences)):
            print(f"{drawn.parcel.parcel_id} {drawn.candidate.id}: {sentence}", flush=True)
    with_capacity = set(np.flatnonzero((yields.claims == Claim.BUILDABLE).any(axis=0)))
    tally = {"lots": len(parcels), "with a capacity": len(with_capacity)}
    tally["of those with no scheme"] = len(with_capacity - set(schemes["row"]))
    return Counter(tally | {"schemes drawn": len(drawings), "with a violation": sum(map(bool, found))})


def _best_of_each_option(schemes: Mapping[str, np.ndarray], choices: DealChoices) -> Iterator[int]:
    """What a standing building is worth is the same for every scheme of an option, so it is left out."""
    priced = price_schemes({**schemes, "deal.standing_value": np.zeros(len(schemes["row"]))}, choices)
    seen = set[tuple[int, Option]]()
    for place in priced.best_first(schemes["row"]).tolist():
        if (key := (schemes["row"][place], schemes["option"][place])) not in seen:
            seen.add(key)
            yield place


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("city", choices=CITIES)
    parser.add_argument("--sample", type=int, metavar="LOTS", help="check only so many lots, drawn with a fixed seed")
    parser.add_argument("--runners-up", action="store_true")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    arguments = parser.parse_args()
    assumptions = dict(pair.split("=", 1) for pair in arguments.set)
    jurisdiction, parcels = CITIES[arguments.city]()
    if arguments.sample:
        parcels = random.Random(0).sample(parcels, min(arguments.sample, len(parcels)))
    tally = Counter[str]()
    for start in range(0, len(parcels), _CHUNK):
        tally.update(check(parcels[start : start + _CHUNK], jurisdiction, assumptions, arguments.runners_up))
        print("; ".join(f"{count:,} {what}" for what, count in tally.items()), flush=True)
    return int(tally["with a violation"] > 0)


if __name__ == "__main__":
    sys.exit(main())
