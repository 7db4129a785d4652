"""`cmd.study` in, `evt.site.analysed` out."""

import numpy
import shapely
from msgspec.structs import replace

from groundline_contracts.assumptions import CATALOGUE, Choices
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError
from groundline_contracts.jobs import Job
from groundline_contracts.parcels import Parcel
from groundline_contracts.study import Findings, HeavyStudy, SiteAnalysed, StudyRequest
from groundline_geometry.engines import ENVELOPE, LAYOUT, PLAN_MATCH, YIELD, ZONING
from groundline_geometry.layout.brief import Brief
from groundline_geometry.lots.drawn import drawn_parcel
from groundline_geometry.plans.study import with_plans
from groundline_geometry.store.jurisdictions import load_jurisdiction, shipped_rules
from groundline_geometry.store.lots import resolve_lot
from groundline_geometry.store.surroundings import read_surroundings
from groundline_geometry.study.analysis import analyse_site
from groundline_geometry.study.assemblage import MOST_PARCELS, assemble, with_parts
from groundline_geometry.study.typed_study import typed_jurisdiction
from groundline_geometry.zoning.jurisdiction import Jurisdiction
from groundline_jurisdictions.facts import stated_facts
from groundline_jurisdictions.shipped import shipped_bundles
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import stage

LIBRARIES = {"numpy": numpy.__version__, "shapely": shapely.__version__, "geos": shapely.geos_version_string}


@stage(StudyRequest, concurrency=2, deadline=True)
def study_site(request: StudyRequest, job: Job, stores: Stores) -> SiteAnalysed | HeavyStudy:
    if "plans" in request.extras or request.with_parcels or request.assumptions.get("envelope.method") == "grid":
        return HeavyStudy(job=job, request=request)
    return _analyse(request, job, stores)


@stage(HeavyStudy, deadline=True)
def study_heavy_site(step: HeavyStudy, job: Job, stores: Stores) -> SiteAnalysed:
    return _analyse(step.request, job, stores)


def _analyse(request: StudyRequest, job: Job, stores: Stores) -> SiteAnalysed:
    parcel, jurisdiction, datasets = _subject(request, job, stores)
    stated = stated_facts(jurisdiction.rules, request.assumptions)
    choices = Choices(CATALOGUE, request.assumptions)
    parts = [parcel, *_neighbours(request, job, stores)]
    parcel = assemble(parts) if request.with_parcels else parcel
    brief = Brief.of(choices, request.building_types, request.use)
    site, values = analyse_site(parcel, jurisdiction, choices, stated, brief)
    engines = {engine.name: engine.version for engine in (ZONING, ENVELOPE, YIELD, LAYOUT)}
    if request.with_parcels:
        site = with_parts(site, values, [*parts, parcel], jurisdiction, choices, stated)
    if "plans" in request.extras:
        site = with_plans(site, values, parcel, jurisdiction, choices, stated)
        engines[PLAN_MATCH.name] = PLAN_MATCH.version
    if not request.typed:
        dataset_id = stores.datasets.pinned(job, f"jurisdiction/{request.jurisdiction}").id
        site = replace(site, surroundings=read_surroundings(stores.pool, dataset_id, site, parts))
    findings = Findings(values=values, datasets=datasets, engines=engines, libraries=LIBRARIES)
    return SiteAnalysed(job=job, request=request, site=site, findings=findings)


def _neighbours(request: StudyRequest, job: Job, stores: Stores) -> list[Parcel]:
    if len(request.with_parcels) >= MOST_PARCELS:
        raise InputError("bad_assemblage", f"At most {MOST_PARCELS} parcels can be assembled.")
    name = f"jurisdiction/{request.jurisdiction}"
    return [resolve_lot(stores.pool, stores.datasets.pinned(job, name).id, id) for id in request.with_parcels]


def _subject(request: StudyRequest, job: Job, stores: Stores) -> tuple[Parcel, Jurisdiction, dict[str, Dataset]]:
    name, typed = f"jurisdiction/{request.jurisdiction}", request.typed
    if typed and (request.boundary or request.sides or request.with_parcels or request.sales):
        raise InputError(
            "malformed_request", "A typed-in lot lies on no map, so it takes no sales, boundary, sides or neighbours."
        )
    if typed and typed.district is None:
        return drawn_parcel(request.parcel_id, typed), typed_jurisdiction(typed), {}
    if typed and name not in job.pins and request.jurisdiction in shipped_bundles():
        return (
            drawn_parcel(request.parcel_id, typed),
            typed_jurisdiction(typed, shipped_rules(request.jurisdiction)),
            {},
        )
    stored = stores.datasets.pinned(job, name)
    jurisdiction = load_jurisdiction(stores, stored.dataset.sha256)
    datasets = {name: stored.dataset}
    if typed:
        return drawn_parcel(request.parcel_id, typed), typed_jurisdiction(typed, jurisdiction), datasets
    return (
        resolve_lot(stores.pool, stored.id, request.parcel_id, request.boundary, request.sides),
        jurisdiction,
        datasets,
    )
