"""A district's standards as they bear on one use. Most cases turn on the use alone, so they are settled once."""

from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from groundline_contracts.base import Scalar
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.model import Case, Standard


@lru_cache(maxsize=8192)
def narrowed(standard: Standard, known: tuple[tuple[str, Scalar], ...]) -> Standard:
    """The same limit wherever the variables in `known` hold, without the cases and conditions that they decide."""
    return replace(standard, cases=narrowed_cases(standard.cases, known))


@lru_cache(maxsize=8192)
def narrowed_cases(whole: tuple[Case, ...], known: tuple[tuple[str, Scalar], ...]) -> tuple[Case, ...]:
    facts, amendments = dict(known), []
    for _, branches in groupby(whole, _amendment):
        kept = []
        for case in branches:
            decided = {text: parse(text).decide(facts) for text in case.when}
            if False not in decided.values():
                kept.append(replace(case, when=tuple(text for text, holds in decided.items() if holds is None)))
                if not (kept[-1].when or case.doubt):
                    break
        if kept:
            amendments.append(kept)
    cases = tuple(case for kept in amendments for case in kept)
    # Two amendments that have become neighbours would be read as the branches of one.
    return cases if len(list(groupby(cases, _amendment))) == len(amendments) else whole


def _amendment(case: Case) -> tuple[str | None, str | None]:
    return case.effect, case.by
