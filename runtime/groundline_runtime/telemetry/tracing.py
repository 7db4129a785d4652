"""OpenTelemetry spans, carried from hop to hop in `traceparent` headers. Off unless an OTLP endpoint is set."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from groundline_contracts.errors import InputError

_provider: Any = None


def configure_tracing(service: str) -> bool:
    """Whether tracing is on. The exporter reads the standard `OTEL_*` variables."""
    global _provider
    if not (os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT") or os.environ.get("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")):
        return False
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError:
        message = "An OTLP endpoint is set, but the exporter is missing: install Groundline with its `tracing` extra."
        raise InputError("bad_setting", message) from None
    _provider = TracerProvider(resource=Resource.create({"service.name": f"groundline-{service}"}))
    _provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    return True


@contextmanager
def span(name: str, headers: Mapping[str, str] | None) -> Iterator[None]:
    """Handle a message as a child of the span that sent it."""
    if _provider is None:
        yield
        return
    from opentelemetry.propagate import extract
    from opentelemetry.trace import SpanKind

    with _provider.get_tracer("groundline").start_as_current_span(name, extract(headers or {}), SpanKind.CONSUMER):
        yield


def label_span(**attributes: str) -> None:
    if _provider is not None:
        from opentelemetry.trace import get_current_span

        get_current_span().set_attributes({f"groundline.{name}": value for name, value in attributes.items()})


def trace_headers() -> dict[str, str]:
    headers: dict[str, str] = {}
    if _provider is not None:
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        TraceContextTextMapPropagator().inject(headers)
    return headers


def traced(app: Any) -> Any:
    """Wrap an ASGI application: a span for each request to the API, and a last export as it stops."""

    async def call(scope: Any, receive: Any, send: Any) -> None:
        async def send_after_export(message: Any) -> None:
            if message["type"] == "lifespan.shutdown.complete":
                _provider.force_flush(2000)
            await send(message)

        if scope["type"] == "http" and scope["path"].startswith("/v1/"):
            headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
            with span(f"{scope['method']} /v1/{scope['path'].split('/')[2]}", headers):
                await app(scope, receive, send)
        else:
            await app(scope, receive, send_after_export)

    return call
