import pytest

from groundline_contracts.errors import InputError
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.study import StudyRequest
from groundline_runtime.outages import Unavailable
from groundline_runtime.verification import verify


def test_a_request_that_now_fails_does_not_verify_and_an_outage_gives_no_verdict(paradise):
    def raising(error):
        def run(command):
            raise error

        return run

    request = StudyRequest(
        request_id="to-verify", jurisdiction="paradise", parcel_id="Wise_County_combined_parcel_9384"
    )
    with paradise.client() as client:
        report = client.run(request, ReportPublished).sha256
        refused = verify(client.stores, report, raising(InputError("unknown_assumption", "No such assumption.")))
        assert (refused.ok, refused.status) == (False, "intact, but its request now fails")
        with pytest.raises(Unavailable):
            verify(client.stores, report, raising(Unavailable("service_unavailable", "No service answered.")))
