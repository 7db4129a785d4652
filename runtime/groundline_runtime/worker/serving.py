"""The entry point that every service shares: `python -m groundline_<service> [OPTIONS]`."""

import argparse
import gc
import json
import os
import sys
from collections.abc import Callable
from typing import Any

import uvicorn

from groundline_contracts.errors import GroundlineError
from groundline_runtime.settings import Settings, load_settings
from groundline_runtime.telemetry.logs import configure_logs
from groundline_runtime.telemetry.tracing import configure_tracing, traced
from groundline_runtime.worker.handlers import WarmUp, discover
from groundline_runtime.worker.process import OBJECTS_BETWEEN_COLLECTIONS, Worker
from groundline_runtime.worker.scratch import own_scratch_folder


def serve(
    service: str,
    make_app: Callable[[Settings], Any],
    prepare: Callable[[], None] = lambda: None,
    prepare_more: Callable[[], None] = lambda: None,
) -> None:
    """`prepare` is slow work that needs no server, so that the launcher can start the servers meanwhile.

    `--quick` skips `prepare_more`.
    """
    parser = argparse.ArgumentParser(prog=f"python -m groundline_{service}")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument(
        "--hold", action="store_true", help="get ready, then read more settings as JSON from standard input"
    )
    parser.add_argument("--quick", action="store_true", help="leave what few requests need until one needs it")
    arguments = parser.parse_args()
    prepare()
    if not arguments.quick:
        prepare_more()
    if arguments.hold:
        os.environ.update(json.load(sys.stdin))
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
            ws="none",
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=5,
        )


def run_worker(service: str) -> None:
    """Serve every handler in the service's `handlers` package."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    handlers = discover(f"groundline_{service}.handlers")
    on_the_bus = [handler for handler in handlers if not isinstance(handler, WarmUp)]

    def warm_up(optional: bool) -> None:
        for handler in handlers:
            if isinstance(handler, WarmUp) and handler.optional == optional:
                handler.run()

    serve(
        service,
        lambda settings: Worker(service, on_the_bus, settings).app(),
        prepare=lambda: warm_up(optional=False),
        prepare_more=lambda: warm_up(optional=True),
    )
