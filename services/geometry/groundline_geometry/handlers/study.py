"""`cmd.study` in, `evt.site.analysed` out."""

import numpy
import shapely

from groundline_contracts.assumptions import CATALOGUE, Choices
from groundline_contracts.jobs import Job
from groundline_contracts.study import Findings, SiteAnalysed, StudyRequest
from groundline_geometry.engines import ENVELOPE, YIELD, ZONING
from groundline_geometry.jurisdictions import load_jurisdiction
from groundline_geometry.study import analyse_site
from groundline_runtime.handlers import stage
from groundline_runtime.parcels import read_parcel
from groundline_runtime.stores import Stores

LIBRARIES = {"numpy": numpy.__version__, "shapely": shapely.__version__, "geos": shapely.geos_version_string}


@stage(StudyRequest, concurrency=2)
def study_site(request: StudyRequest, job: Job, stores: Stores) -> SiteAnalysed:
    name = f"jurisdiction/{request.jurisdiction}"
    stored = stores.datasets.pinned(job, name)
    parcel = read_parcel(stores.pool, stored.id, request.parcel_id)
    jurisdiction = load_jurisdiction(stores, stored.dataset.sha256)
    site, values = analyse_site(parcel, jurisdiction, Choices(CATALOGUE, request.assumptions))
    engines = {engine.name: engine.version for engine in (ZONING, ENVELOPE, YIELD)}
    findings = Findings(values=values, datasets={name: stored.dataset}, engines=engines, libraries=LIBRARIES)
    return SiteAnalysed(job=job, request=request, site=site, findings=findings)
