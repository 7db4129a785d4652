"""One JSON object a line on standard error, with the ids of the request in hand."""

import json
import logging
import re
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, datetime
from types import MappingProxyType

log_context: ContextVar[Mapping[str, object]] = ContextVar("log_context", default=MappingProxyType({}))


def without_secrets(text: str) -> str:
    """Libraries quote the URLs and connection strings that they were given."""
    return re.sub(r"(?<=://)[^/\s@\":]*(?::[^\s\",]*)?(?=@)|(?<=password=)[^\s&\"]+", "***", text)


class JsonFormatter(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self.service = service

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "service": self.service,
            "message": without_secrets(record.getMessage()),
            **log_context.get(),
        }
        if record.exc_info:
            line["exception"] = without_secrets(self.formatException(record.exc_info))
        return json.dumps(line)


def configure_logs(service: str, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(service))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("groundline").setLevel(level)
