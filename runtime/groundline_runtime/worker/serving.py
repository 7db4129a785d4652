"""The entry point that every service shares: `python -m groundline_<service> [--host H] [--port N]`."""

import argparse
import sys
from collections.abc import Callable
from typing import Any

import uvicorn

from groundline_contracts.errors import GroundlineError
from groundline_runtime.settings import Settings, load_settings
from groundline_runtime.telemetry.logs import configure_logs
from groundline_runtime.telemetry.tracing import configure_tracing, traced
from groundline_runtime.worker.handlers import discover
from groundline_runtime.worker.process import Worker
from groundline_runtime.worker.scratch import own_scratch_folder


def serve(service: str, make_app: Callable[[Settings], Any]) -> None:
    parser = argparse.ArgumentParser(prog=f"python -m groundline_{service}")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=0)
    arguments = parser.parse_args()
    try:
        settings = load_settings()
        configure_logs(service, settings.log_level)
        app = traced(make_app(settings)) if configure_tracing(service) else make_app(settings)
    except GroundlineError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    with own_scratch_folder():
        uvicorn.run(
            app,
            host=arguments.host,
            port=arguments.port,
            lifespan="on",
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=5,
        )


def run_worker(service: str) -> None:
    """Serve every handler in the service's `handlers` package."""
    serve(service, lambda settings: Worker(service, discover(f"groundline_{service}.handlers"), settings).app())
