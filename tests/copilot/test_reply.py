"""Whatever a model hangs on a true figure, none of it is shown."""

import itertools
import json

import pytest

from groundline_contracts.base import decode
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.reports import StudyReport
from groundline_contracts.study import StudyRequest
from groundline_copilot.answers.writing import Passage
from groundline_copilot.study_result import StudyResult
from groundline_copilot.wording.reply import judge, sentences_in

CLAIMS = (
    "the permit will sail through",
    "the council loves projects like this",
    "offices are allowed here too",
    "you can build a hotel",
    "there is no flood risk",
    "the land is a steal",
    "the lot is zoned for a building",
    "the project is buildable",
    "you can build here",
    "the cost is the value",
    "by right",
    "no variance needed",
    "el permiso está garantizado",
    "许可证一定会获批",
    "✅",
)
JOINS = ("{0}. {1}.", "{0}, and {1}.", "{0}; {1}.", "{0} ({1}).", "{1}, so {0}.", "{0} because {1}.", "{0}\n- {1}")


@pytest.fixture(scope="module")
def study(town):
    request = StudyRequest(request_id="replies", jurisdiction="copilot-town", parcel_id="A-17")
    sha256 = town.run(request, ReportPublished).sha256
    report = decode(town.stores.objects.get(sha256), StudyReport)
    return StudyResult(report.site, report.values, report.finance, sha256)


def shown(reply, study):
    passage = Passage()
    for pieces in judge(sentences_in(reply), study).shown:
        passage.say(*pieces)
    return passage.text


def cited(text, *ids):
    return json.dumps({"sentences": [{"cites": ids, "text": text}]})


def test_no_claim_survives_however_it_is_hung_on_a_true_figure(study):
    for claim, join, true in itertools.product(CLAIMS, JOINS, ("You can build 9 units", "You can build {yield.units}")):
        text = join.format(true, claim)
        for reply in (text, cited(text, "yield.units")):
            assert shown(reply, study) in ("", "You can build 9 units (dwellings).", "Dwellings: 9 units."), reply


@pytest.mark.parametrize(
    "text",
    [
        "You cannot build 9 units.",
        "You will easily get 9 units approved.",
        "You can build at least 9 units.",
        "Can you build 9 units?",
        "The lot area is {yield.units}.",
        "The garage is {site.lot_area}.",
        "The total cost is {land.residual_value}.",
    ],
)
def test_a_true_figure_said_wrongly_is_not_shown(study, text):
    assert shown(text, study) == ""


@pytest.mark.parametrize(
    ("reply", "printed"),
    [
        (cited("The lot area is {site.lot_area}.", "site.lot_area"), "The lot area is 20,000 sq ft."),
        (
            cited("In this study, the lot measures about 0.46 acres.", "site.lot_area"),
            "In this study, the lot measures about 20,000 sq ft (lot area).",
        ),
        (cited("You can build {scheme.units}.", "scheme.units"), "You can build 9 units (dwellings in the scheme)."),
        (cited("", "envelope.area"), "Buildable envelope: 12,000 sq ft."),
        (cited("You can build 9 units.", "site.lot_area"), ""),
        (cited("It is a fine lot.", "site.lot_area"), "Lot area: 20,000 sq ft."),
    ],
)
def test_the_product_prints_each_cited_figure_with_its_own_name(study, reply, printed):
    assert shown(reply, study) == printed
