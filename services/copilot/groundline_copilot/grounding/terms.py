"""Words reduced to terms, so that "parcel size" and "Lot area" name the same thing."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files

WORD = re.compile(r"p\d\d\b|[a-z]+(?:'[a-z]+)?", re.I)
ARTICLES = frozenset({"the", "a", "an", "this", "that", "its", "your", "our", "my", "their", "these", "those"})

# A term, and the words and phrases that mean it. Articles are left out, and any inflection matches.
_MEANINGS = {
    "lot": "parcel, site, property, plot, tract, before setbacks",
    "land": "dirt",
    "area": "size, square footage, acreage, extent, big, large",
    "buildable": "envelope, developable, build on, built on, built upon, build upon, build within"
    ", to build on, to build in"
    ", usable, after setbacks, inside setbacks, within setbacks, net of setbacks, setbacks leave"
    ", after required setbacks, after applying setbacks, buildable land, buildable lot"
    ", buildable site, open to construction, room to build, space to build, be developed"
    ", actually be developed, build over, for construction, for building, for development"
    ", after yards, after required yards, take away setbacks, subtract setbacks, deduct setbacks, minus setbacks"
    ", take out setbacks, less setbacks, allowing for setbacks, accounting for setbacks",
    "remain": "left, leave, leaving, available",
    "floor": "floorspace, gfa, gsf, living space, living area, interior space, built area, floor space",
    "footprint": "ground floor, floor plate, floorplate, ground coverage",
    "build": "built, structure, construct, erect",
    "develop": "job, develop site, develop lot, develop land, develop parcel, develop property, to build"
    ", to construct, development, project, scheme, to put up",
    "allow": "permit, support, fit, accommodate, hold, room for, allowable",
    "max": "maximum, largest, biggest, most, at most, up to, capped, ceiling, tallest",
    "min": "minimum, at least, smallest, require, requirement, need",
    "unit": "dwelling, household, home, residence, door",
    "storey": "story, stories, floors, levels",
    "height": "tall, taller, feet high, rise",
    "width": "wide",
    "frontage": "fronts street, fronts on, along street, along road",
    "depth": "deep",
    "rear": "back, behind, backyard",
    "setback": "set back, back from, yard",
    "street side": "exterior side, corner side, side street, exterior",
    "coverage": "cover",
    "far": "floor area ratio",
    "plusland": "plus land, with land extra",
    "gain": "more, extra, additional, further, increase by, another, unlock",
    "morestorey": "one more storey, one more story, one more floor, another storey, another story, another floor"
    ", extra storey, extra story, extra floor, additional storey, additional story"
    ", additional floor",
    "relax": "lift, remove, removal, waive, relaxation, variance, next",
    "cost": "budget, spend, outlay, price tag, expenditure, bill, tab, tdc, set you back",
    "operating cost": "opex, expense, operating expense, running cost",
    "total": "all told, overall, altogether, in all, whole, entire, full",
    "allin": "all in, including land, with land, land included, including site, counting land, uses of funds"
    ", capitalization, with land and interest, land and all",
    "exland": "excluding land, without land, before land, not including land, not counting land"
    ", land excluded, ex land, exclusive of land, net of land, land aside, leaves out land"
    ", leaving out land, excludes land, apart from land, land and interest aside, without land or interest"
    ", excluding land and interest, before land and interest, before land and financing",
    "sitework": "site work, site preparation, site prep, site cost, grading",
    "land price": "with land in at, land cost, cost of land, land costing, purchase price, acquisition"
    ", asking price, asking"
    ", seller, lot price, with land price, with land cost, with land at, with land costing"
    ", lot cost, land at, land bought, list price",
    "land value": "with land value",
    "value": "worth, valuation, valued",
    "residual": "rlv, left for land, left over for land, supportable, break even land",
    "pay": "paid, offer, bid, afford, justify, buy, purchase",
    "finished": "completed, completion, exit value, gdv, gross development value, once built, when built"
    ", stabilized value, when complete, sellout, end value",
    "sell": "sale, sold",
    "asis": "as is, as it stands, as it sits, present state, current state, current condition"
    ", right now, at present, present condition, today, currently"
    ", current, market value",
    "irr": "internal rate of return, rate of return",
    "target": "chasing, seeking, aiming for, looking for, hurdle, required return, goal"
    ", threshold, benchmark, discount rate, required rate of return",
    "earn": "hit, reach, achieve, make, meet, clear",
    "npv": "net present value, present value",
    "noi": "net operating income, after expenses, after operating costs",
    "rent": "let at, let for, lease for",
    "yieldoncost": "yield on cost, return on cost, yoc",
    "cap": "capitalization rate, cap rate, capitalized at",
    "loan": "debt, borrow, lender, bank, financing, financed, lend, leverage, mortgage",
    "ltc": "loan to cost",
    "equity": "own money, own cash, down payment, put in",
    "lease": "when let, fully let, to let, lease up",
    "unlevered": "unleveraged, without debt, without leverage, without loan, without financing, no debt, all cash"
    ", before debt, before leverage, before financing, all equity",
    "hard cost": "construction alone, construction itself",
    "licence cost": "permits will cost, permits would cost, permit cost",
    "investor": "limited partner, lp",
    "sponsor": "general partner, gp",
    "growth": "grow, grown, escalate, escalation",
    "existing": "already, old, current building, current house, current structure, standing today, there today"
    ", there now",
    "nextdoor": "next door, across street, down street, down road, on block, other lot, other project",
    "previous": "last year, last time, in past, used to",
    "zoning": "current zoning, current code, current rules, code, ordinance, bylaw, by law",
    "surplus": "cushion, headroom, spread between, gap between",
    "low": "lower, lowest, as little as, as low as, cheapest, bottom",
    "high": "higher, highest, as much as, as high as, upper, top",
    "timeline": "duration, start to finish, closing to sale",
    "setback loss": "setbacks take, setbacks eat, setbacks consume, setbacks remove, lost to setbacks",
    "each": "typical, average, apiece, per",
    "loss": "lose, lost, losing, deficit, shortfall, in red, below zero, underwater, negative",
    "lenient": "best case, at best, optimistic, generous, looser, permissive, favorable, less strict, possibly, may be",
    "assessed": "assessment, assessor, appraised",
    "comparable": "comp, similar lot, similar sale, nearby sale, recent sale, sales of similar lot"
    ", comparison, sales comparison, comparable sales",
    "outof": "out of",
    "": "more than, less than, no more, more or less, at most likely, most likely, as well as"
    ", in addition, lot line, property line, a lot of, for comparison, by comparison, in comparison"
    ", or more, close to, high level, rough order, could land, would land, should land",
}
_SPELLINGS = (("isation", "ization"), ("ised", "ized"), ("favour", "favor"))
# Words that only look inflected, or whose inflection changes their sense.
_AS_THEY_ARE = frozenset("floors levels gross less loss as is has was plus its this capped investors".split())  # noqa: SIM905


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    word = word.lower().removesuffix("'s")
    if word in _AS_THEY_ARE:
        return word
    for british, american in _SPELLINGS:
        word = word.replace(british, american)
    word = re.sub(r"(?<=..)ies$", "y", word)
    word = re.sub(r"(?<=..[^su])s$", "", word)
    word = re.sub(r"(?<=...)(?:ing|(?<!e)ed|e)$", "", word)
    return re.sub(r"(?<=..)([bdglmnprt])\1$", r"\1", word)


def _phrases() -> dict[tuple[str, ...], tuple[str, ...]]:
    return {
        tuple(map(stem, phrase.split())): tuple(map(stem, term.split()))
        for term, phrases in _MEANINGS.items()
        for phrase in phrases.split(", ")
    }


_PHRASES = _phrases()
_LONGEST = {first: max(len(p) for p in _PHRASES if p[0] == first) for first in {phrase[0] for phrase in _PHRASES}}


def phrases_in(stems: Sequence[str]) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Cut a run of stems into phrases, the longest first: where each begins, its length, and its terms."""
    index = 0
    while index < len(stems):
        for length in range(min(_LONGEST.get(stems[index], 0), len(stems) - index), 0, -1):
            if (terms := _PHRASES.get(tuple(stems[index : index + length]))) is not None:
                break
        else:
            length, terms = 1, (stems[index],)
        yield index, length, terms
        index += length


_EMPTY = frozenset(map(stem, "of on in at to for by with and or if from as is be what it than over".split()))  # noqa: SIM905


@lru_cache(maxsize=8192)
def terms_of(text: str) -> frozenset[str]:
    stems = [stem(word) for word in WORD.findall(text) if word.lower() not in ARTICLES]
    return frozenset(term for _, _, terms in phrases_in(stems) for term in terms) - _EMPTY


def each_term(words: str) -> frozenset[str]:
    """Of words that are listed, and so are not to be read as phrases."""
    return frozenset(term for word in words.replace(",", " ").split() for term in terms_of(word))


_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
PLAIN = _EMPTY.union(*map(each_term, _LISTS["plain"].values()))
ELSEWHERE = each_term(_LISTS["elsewhere"]["words"])
# Each makes one value of another: the finished value, the sponsor's profit.
QUALIFIERS = each_term("asis unlevered low high vacant finished comparable sponsor investor")
