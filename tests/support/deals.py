"""Studies of one lot with candidates that a test makes up, so that their money can be worked by hand."""

from msgspec.structs import replace

from groundline_contracts.assumptions import Choices
from groundline_contracts.base import encode
from groundline_contracts.evidence import Engine, Evidence
from groundline_contracts.jobs import Job
from groundline_contracts.products import Product
from groundline_contracts.schemes import Candidate, Construction, Option
from groundline_contracts.study import FinanceAnalysed, Findings, StudyRequest
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.study.analysis import analyse_finance
from groundline_geometry.study.analysis import analyse_site
from groundline_report.study import study_report
from tests.support.feeds import at_most, district, write_feed
from tests.support.screens import load_feed


def candidate(id, **fields):
    use, product = ("house", Product.HOUSE) if fields.pop("house", False) else ("flats", Product.APARTMENT)
    return Candidate(**{"id": id, "type": id, "name": id.capitalize(), "use": use, "product": product} | fields)


FLATS = candidate(
    "flats",
    construction=Construction.VA,
    storeys=3,
    units=12,
    dwellings={"one_bed": 4, "two_bed": 8},
    floor_area=12_000.0,
    net_area=9900.0,
    footprint=4000.0,
    surface_stalls=10,
)
HOUSE = candidate("house", house=True, storeys=2, units=1, floor_area=2400.0, net_area=2400.0, footprint=1200.0)
COTTAGE = replace(
    HOUSE, id="cottage", name="Cottage", option=Option.ACCESSORY, floor_area=600.0, net_area=600.0, footprint=300.0
)
KEEP = candidate("keep", house=True, option=Option.KEEP)


class Lot:
    """100 by 200 feet, where a house and flats are permitted."""

    def __init__(self, folder, point=None, **facts):
        feed = write_feed(folder, [district({"stories": at_most(3)}, allowed=["house", "flats"])])
        jurisdiction, (parcel,) = load_feed(feed)
        site, values = analyse_site(
            replace(parcel, facts=parcel.facts | facts), jurisdiction, Choices(catalogue_with(), {})
        )
        self.site = replace(site, centroid=point or site.centroid)
        self.values = {id: value for id, value in values.items() if not id.startswith("candidate.")}

    def study(self, assumptions=None, candidates=(FLATS,), catalogue=None, **datasets):
        """With `candidates=None`, the yield is priced by its area."""
        evidence = Evidence(Engine("layout", "0", "yield"), dict(self.values))
        for each in candidates or ():
            evidence.derive(each.value_id, each.name, "units", "made up", [evidence["site.lot_area"]], each.units)
        site = replace(self.site, candidates=candidates)
        choices = Choices(catalogue or catalogue_with(), assumptions or {})
        return Study(site, analyse_finance(site, evidence.values, choices, **datasets), evidence.values)


class Study:
    def __init__(self, site, finance, values):
        self.site, self.finance, self.values = site, finance, values
        self.flags = {flag.code: flag.message for flag in finance.flags}

    def __getitem__(self, id):
        return self.values[id].value

    def behind(self, id):
        """The ids that a figure rests on."""
        found = [id]
        for each in found:
            found += [name for name in self.values[each].inputs if name not in found]
        return set(found)

    def report(self):
        request = StudyRequest(request_id="r", jurisdiction="test", parcel_id="1")
        findings = Findings(values=self.values, datasets={}, engines={}, libraries={})
        job = Job(job_id="j", request_id="r")
        return encode(
            study_report(
                FinanceAnalysed(job=job, request=request, site=self.site, finance=self.finance, findings=findings)
            )
        )
