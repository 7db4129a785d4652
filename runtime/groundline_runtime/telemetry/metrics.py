"""The Prometheus series that every worker serves on `/metrics`."""

from prometheus_client import Counter, Gauge, Histogram

STAGE_SECONDS = Histogram(
    "groundline_stage_seconds",
    "Time to handle one message",
    ["subject"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 300),
)
QUEUE_LAG = Gauge("groundline_queue_lag", "Messages waiting or in hand, across all workers", ["subject"])
OUTCOMES = Counter("groundline_outcomes", "Outcomes published", ["subject"])
REJECTIONS = Counter("groundline_rejections", "Requests that made no job", ["subject"])
RETRIES = Counter("groundline_retries", "Messages handed back to be tried again", ["subject"])
DEAD_LETTERS = Counter("groundline_dead_letters", "Messages given up on", ["subject"])
BLOCKED_ANSWERS = Counter("groundline_blocked_answers", "Answers of a language model that the grounding check refused")
SWEPT = Counter("groundline_swept", "Stalled messages published again from the ledger", ["subject"])
