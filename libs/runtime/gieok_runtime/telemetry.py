"""Sets up traces, logs and the export of metrics. None of them ever holds chat text."""

import json
import logging
import os
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Literal

from opentelemetry import context, metrics, trace
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.sampling import ALWAYS_OFF
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
lazy from opentelemetry.exporter.otlp.proto.http.metric_exporter import OTLPMetricExporter
lazy from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
lazy from opentelemetry.sdk.metrics import MeterProvider
lazy from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader

from gieok_contracts.base import Service

EXPORT_SECONDS = 3  # A collector that is down must not delay a shutdown.

tracer = trace.get_tracer("gieok")
_propagator = TraceContextTextMapPropagator()  # Baggage is left out, because a caller can put any text in it.


def exported(signal: Literal["TRACES", "METRICS"]) -> bool:
    named = any(os.environ.get(f"OTEL_EXPORTER_OTLP_{name}") for name in ("ENDPOINT", f"{signal}_ENDPOINT"))
    return named and os.environ.get(f"OTEL_{signal}_EXPORTER") != "none"


def start(service: Service) -> None:
    """Set up traces, metrics and logs for this process.

    Without a collector nothing is recorded, but trace ids still tie log lines together.
    The providers send what is left when the process exits.
    """
    resource = Resource.create({"service.name": service.value, "service.version": version("gieok")})
    provider = TracerProvider(sampler=None if exported("TRACES") else ALWAYS_OFF, resource=resource)
    if exported("TRACES"):
        provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(timeout=EXPORT_SECONDS)))
    trace.set_tracer_provider(provider)
    if exported("METRICS"):
        reader = PeriodicExportingMetricReader(OTLPMetricExporter(timeout=EXPORT_SECONDS))
        metrics.set_meter_provider(MeterProvider([reader], resource))

    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(service))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for package in ("runtime", "models", service.schema):
        logging.getLogger(f"gieok_{package}").setLevel(logging.INFO)


def current_trace() -> dict[str, str]:
    carrier: dict[str, str] = {}
    _propagator.inject(carrier)
    return carrier


@contextmanager
def continue_trace(carrier: Mapping[str, str]) -> Iterator[None]:
    token = context.attach(_propagator.extract(carrier))
    try:
        yield
    finally:
        context.detach(token)


@contextmanager
def span(name: str, kind: trace.SpanKind = trace.SpanKind.INTERNAL) -> Iterator[trace.Span]:
    """Start a span that records only an exception's type, because its message may quote a chat."""
    with tracer.start_as_current_span(
        name, kind=kind, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield current
        except Exception as error:
            current.set_status(trace.StatusCode.ERROR, type(error).__name__)
            raise


class JsonFormatter(logging.Formatter):
    def __init__(self, service: Service) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "logger": record.name,
            "message": record.getMessage(),
        }
        if trace_id := trace.get_current_span().get_span_context().trace_id:
            line["trace_id"] = trace.format_trace_id(trace_id)
        if record.exc_info and record.exc_info[1]:
            line["errors"] = list(_causes(record.exc_info[1]))
        return json.dumps(line, ensure_ascii=False)


def _causes(error: BaseException | None) -> Iterator[dict[str, object]]:
    """Yield each cause's type and stack. Leave out its message, where drivers and validators quote input."""
    for _ in range(5):
        if error is None:
            return
        frames = traceback.extract_tb(error.__traceback__)[-8:]
        yield {
            "type": type(error).__name__,
            "stack": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames],
        }
        error = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__
