"""The adjustment grid for one subject, whose weighted sum is its value."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from groundline_contracts.evidence import Unknown
from groundline_contracts.hints import to_load, to_set
from groundline_contracts.sales import PropertyKind
from groundline_contracts.units import FEET_PER_MILE
from groundline_contracts.valuation import Comparable, CompsGrid, Element
from groundline_finance.comps.book import SalesBook
from groundline_finance.comps.market import FEWEST_SALES, Market
from groundline_finance.comps.sales import DAY, EAST, NORTH, Floats, Places, day_text, element_of
from groundline_finance.comps.selection import FEWEST_COMPARABLES, SIZE_FACTOR, Limits

_WEIGHT_STEPS = 10_000


class Subject(NamedTuple):
    kind: str
    day: int
    # Longitude and latitude.
    point: tuple[float, float]
    facts: Mapping[str, float]


def market_for(book: SalesBook, subject: Subject) -> Market | Unknown:
    if book.sales.origin is None:
        return Unknown("The sales have no longitude and latitude, so none can be placed near this lot.")
    market = book.market(subject.kind, subject.day, frozenset(subject.facts))
    if market is None:
        held = ", ".join(f"{count:,} {kind}" for kind, count in book.counts.items())
        return Unknown(
            f"Fewer than {FEWEST_SALES} {subject.kind} sales with a known place were made by {day_text(subject.day)}, "
            f"too few to fit adjustments. The dataset has {held}."
        )
    size = "lot_area" if subject.kind == PropertyKind.LAND else "building_area"
    if size not in market.sales.names:
        unknown = f"The {size.replace('_', ' ')} of {{}} is not known, so sizes cannot be compared."
        if size not in subject.facts:
            return Unknown(unknown.format("this property"), (to_set(f"existing.{size}"),))
        return Unknown(unknown.format(f"the {subject.kind} sales"), (to_load("sales"),))
    return market


def comps_grid(book: SalesBook, subject: Subject, limits: Limits) -> CompsGrid | Unknown:
    return comps_grids(book, [subject], limits)[0]


def comps_grids(book: SalesBook, subjects: Sequence[Subject], limits: Limits) -> list[CompsGrid | Unknown]:
    """Subjects of one market go through its model together, which is most of a grid's cost."""
    grids: dict[int, CompsGrid | Unknown] = {}
    alike: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for n, subject in enumerate(subjects):
        alike[subject.kind, subject.day, *sorted(subject.facts)].append(n)
    for members in alike.values():
        market = market_for(book, subjects[members[0]])
        if isinstance(market, Unknown):
            grids |= dict.fromkeys(members, market)
        else:
            grids |= zip(members, _grids_in(book, market, [subjects[n] for n in members], limits), strict=True)
    return [grids[n] for n in range(len(subjects))]


def _grids_in(
    book: SalesBook, market: Market, subjects: Sequence[Subject], limits: Limits
) -> Iterator[CompsGrid | Unknown]:
    rows = np.array([market.sales.subject(subject.day, subject.point, subject.facts) for subject in subjects])
    found = market.estimate(rows, limits)
    adjustments = _adjustments(market, found.chosen.places, found.described)
    for n, subject in enumerate(subjects):
        count = int(found.chosen.found[n])
        if count < FEWEST_COMPARABLES:
            yield _too_few(subject, count, limits)
            continue
        order = np.argsort(-found.chosen.weights[n, :count].round(9), kind="stable")
        own = {element: amounts[n, order].tolist() for element, amounts in adjustments.items()}
        weights = printed_weights(found.chosen.weights[n, order])
        comparables = _comparables(book, market, rows[n], found.chosen.places[n, order], weights, own)
        value = float(round(sum(each.weight * each.adjusted_price for each in comparables)))
        low, high = market.interval(np.array([value]), found.scatter[[n]])
        yield CompsGrid(
            kind=subject.kind,
            subject=_facts(market, rows[n]),
            elements=tuple(adjustments),
            comparables=tuple(comparables),
            value=value,
            low=float(low[0].round()),
            high=float(high[0].round()),
            fitted_to=len(market.sales),
        )


def _too_few(subject: Subject, count: int, limits: Limits) -> Unknown:
    return Unknown(
        f"Too few comparables: {count} of the {FEWEST_COMPARABLES} needed. A comparable is a {subject.kind} sale within "
        f"{limits.radius_miles:g} miles, in the {limits.age_months:g} months to {day_text(subject.day)}, and within "
        f"{SIZE_FACTOR:g} times the size.",
        (to_set("valuation.radius"), to_set("valuation.months")),
    )


def _comparables(
    book: SalesBook,
    market: Market,
    row: Floats,
    places: Places,
    weights: Floats,
    adjustments: Mapping[Element, list[float]],
) -> list[Comparable]:
    sales = market.sales
    miles = (np.hypot(*(sales.table[places] - row)[:, [EAST, NORTH]].T) / FEET_PER_MILE).tolist()
    comparables = []
    for n, place in enumerate(places):
        sale, price = sales.table[place], float(sales.prices[place])
        dollars = {element: amounts[n] for element, amounts in adjustments.items()}
        comparables.append(
            Comparable(
                name=book.name(int(sales.places[place])),
                date=day_text(sale[DAY]),
                price=price,
                distance_miles=round(miles[n], 2),
                facts=_facts(market, sale),
                adjustments=dollars,
                adjusted_price=price + sum(dollars.values()),
                net_adjustment=round(sum(dollars.values()) / price, 4) + 0.0,
                gross_adjustment=round(sum(map(abs, dollars.values())) / price, 4),
                weight=float(weights[n]),
            )
        )
    return comparables


def _facts(market: Market, row: Floats) -> dict[str, float]:
    described = zip(market.sales.names[NORTH + 1 :], row[NORTH + 1 :].tolist(), strict=True)
    return {name: round(value, 2) for name, value in described if math.isfinite(value)}


def _adjustments(market: Market, places: Places, subjects: Floats) -> dict[Element, Floats]:
    """Make each comparable like its subject one element at a time, and price every step, in whole dollars."""
    # The columns that the model adds all describe the neighbours.
    added = subjects.shape[1] - len(market.sales.names)
    elements = [*map(element_of, market.sales.names), *[Element.LOCATION] * added]
    steps = [element for element in Element if element in elements]
    stages = [market.model.described[places]]
    for step in steps:
        stages.append(np.where([element is step for element in elements], subjects[:, None], stages[-1]))
    changed = market.model.predict(np.reshape(stages[1:], (-1, len(elements)))).reshape(len(steps), *places.shape)
    prices = market.sales.prices[places]
    running = [prices, *(prices * np.exp(changed - market.model.fitted[places]))]
    return dict(zip(steps, np.diff(running, axis=0).round() + 0.0, strict=True))


def printed_weights(weights: Floats) -> Floats:
    """Rounded as they are printed, and still summing to one."""
    return np.diff((np.cumsum(weights) * _WEIGHT_STEPS).round(), prepend=0) / _WEIGHT_STEPS
