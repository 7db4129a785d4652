"""Bring the market, the requirements and a parcel's zoning together for one report."""

import msgspec
import numpy
import pyproj
import shapely

from groundline_analytics.engines import ANALYTICS, REQUIREMENTS
from groundline_analytics.market.analysis import Market, analyse
from groundline_analytics.market.places import BoundaryMap
from groundline_analytics.requirements.assessment import CONFIRM_CITY_LIMITS, assess
from groundline_analytics.requirements.bundle import CATEGORY, OTHER, Bundle
from groundline_analytics.requirements.evidence import record_requirements
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Evidence
from groundline_contracts.hints import Hinted, hints_of
from groundline_contracts.jobs import Job
from groundline_contracts.market import Circle
from groundline_contracts.requirements import Requirements
from groundline_contracts.research import MarketAnalysed, MarketRequest, ParcelUseFound
from groundline_contracts.study import Findings
from groundline_jurisdictions.trades.categories import find_category, require_category

_LIBRARIES = {"numpy": numpy.__version__, "pyproj": pyproj.__version__, "shapely": shapely.__version__}


def parcel_category(request: MarketRequest) -> str:
    """The category whose zoning is asked about."""
    if (text := request.filters.category or request.answers.get(CATEGORY)) is None:
        raise InputError("missing_category", "Zoning depends on the kind of business: give a category with the parcel.")
    if request.filters.near:
        raise InputError(
            "bad_option", "A parcel is itself the centre of the search: give a parcel or a point, not both."
        )
    return require_category(str(text)).id


def boundary_hint(city_limits: BoundaryMap, place: Circle) -> str:
    town = city_limits.name_at(place.longitude, place.latitude)
    return Hinted(
        f"The boundaries loaded put this place {f'inside {town}' if town else 'outside every municipality'}. That is only "
        "a hint, since limits change and maps lag. It switches no rule on: confirm it with the city.",
        CONFIRM_CITY_LIMITS,
    )


def _requirements(request: MarketRequest, bundle: Bundle, notices: list[str]) -> Requirements:
    answers = dict(request.answers)
    if request.filters.category and not any(name.strip().casefold() == CATEGORY for name in answers):
        answers[CATEGORY] = category.id if (category := find_category(request.filters.category)) else OTHER
    found = assess(bundle, answers)
    first = tuple(map(str, notices))
    return msgspec.structs.replace(
        found, notices=first + found.notices, cautions=first + found.cautions, hints=hints_of(notices) | found.hints
    )


def research(
    request: MarketRequest,
    job: Job,
    market: Market,
    bundle: Bundle | None,
    city_limits: BoundaryMap | None,
    zoned: ParcelUseFound | None,
) -> MarketAnalysed:
    filters = request.filters
    before = Findings(values={}, datasets={}, engines={}, libraries={})
    if zoned:
        longitude, latitude = zoned.parcel.centroid
        near = Circle(longitude=longitude, latitude=latitude, radius=request.radius)
        filters = msgspec.structs.replace(filters, category=parcel_category(request), near=near)
        before = zoned.findings
    if (request.answers or city_limits) and not bundle:
        raise InputError("bad_option", "Answers and city limits need requirements to apply to, such as savannah-ga.")
    if city_limits and not filters.near:
        raise InputError("bad_option", "City limits give a hint for one place: give a parcel or a point as well.")
    analysis = analyse(market, filters, with_geography=True)
    assert analysis.geography is not None
    values = before.values | analysis.values
    datasets = before.datasets | analysis.datasets
    engines, requirements = before.engines | {ANALYTICS.name: ANALYTICS.version}, None
    if bundle:
        notices = [boundary_hint(city_limits, filters.near)] if city_limits and filters.near else []
        if zoned and bundle.city.casefold() not in (place := zoned.parcel.jurisdiction_name).casefold():
            notices.insert(0, f"These requirements are for {bundle.name}, but the parcel is in {place}.")
        requirements = _requirements(request, bundle, notices)
        record_requirements(Evidence(REQUIREMENTS, values), bundle, requirements)
        # The bundle ships with the platform, so it is recorded as a version and not pinned as a dataset.
        engines |= {REQUIREMENTS.name: REQUIREMENTS.version, f"{bundle.id} rules": bundle.sha256[:12]}
    if city_limits:
        datasets[f"boundaries/{request.city_limits}"] = city_limits.dataset
    return MarketAnalysed(
        job=job,
        request=request,
        metrics=analysis.metrics,
        geography=analysis.geography,
        requirements=requirements,
        parcel=zoned.parcel if zoned else None,
        findings=Findings(values=values, datasets=datasets, engines=engines, libraries=before.libraries | _LIBRARIES),
    )
