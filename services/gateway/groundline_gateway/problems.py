"""Every failure as an RFC 9457 problem, under the status that tells a client what to do next."""

import logging
import math
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Response

from groundline_contracts.api import Problem
from groundline_contracts.base import encode
from groundline_contracts.errors import GroundlineError, InputError, Question
from groundline_runtime.outages import server_behind, unstorable

log = logging.getLogger("groundline.gateway")

MEDIA_TYPE = "application/problem+json"

_STATUSES = {
    "malformed_json": 400,
    "unauthorised": 401,
    "forbidden": 403,
    "slow_body": 408,
    "request_id_reused": 409,
    "too_large": 413,
    "internal_error": 500,
    "altered_object": 500,
    "service_unavailable": 503,
    "server_unavailable": 503,
}


class Busy(GroundlineError):
    """Nothing was done, and the same request may be sent again after `seconds`."""

    def __init__(self, code: str, message: str, seconds: float) -> None:
        super().__init__(code, message)
        self.seconds = math.ceil(seconds)


def problem(
    status: int, code: str, detail: str, headers: Mapping[str, str] | None = None, question: Question | None = None
) -> Response:
    body = Problem(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        detail=detail[:2000],
        code=code,
        question=question,
    )
    advice = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}.get(status, {})
    return Response(encode(body), status, advice | dict(headers or {}), MEDIA_TYPE)


def problem_of(error: Exception, names_a_resource: bool) -> Response:
    """`names_a_resource` is whether the path holds a name, so that an unknown one is a 404."""
    error = unstorable(error) or error
    if isinstance(error, Busy):
        return problem(429, error.code, error.message, {"Retry-After": str(error.seconds)})
    if isinstance(error, GroundlineError):
        if names_a_resource and error.code.startswith("unknown_"):
            usual = 404
        elif isinstance(error, InputError):
            usual = 422
        else:
            # Work that cannot be done in the present state of the data is neither the request's fault nor a server fault.
            usual = 409
        return problem(_STATUSES.get(error.code, usual), error.code, error.message, question=error.question)
    if server := server_behind(error):
        log.warning("%s did not answer: %s", server, type(error).__name__)
        return problem(
            503, "server_unavailable", f"The gateway could not use {server}. Send the request again shortly."
        )
    log.error("the request failed", exc_info=error)
    return problem(500, "internal_error", "The request failed. The gateway's log has the cause.")
