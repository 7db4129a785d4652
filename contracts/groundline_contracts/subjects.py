"""Every NATS subject. No part of one ever comes from a user."""

PREFIX = "groundline.v1."

CMD_INGEST = PREFIX + "cmd.ingest"
CMD_STUDY = PREFIX + "cmd.study"
CMD_SCREEN = PREFIX + "cmd.screen"
CMD_MARKET = PREFIX + "cmd.market"

SITE_ANALYSED = PREFIX + "evt.site.analysed"
FINANCE_ANALYSED = PREFIX + "evt.finance.analysed"
MARKET_ANALYSED = PREFIX + "evt.market.analysed"

JOB_ACCEPTED = PREFIX + "evt.job.accepted"
JOB_FAILED = PREFIX + "evt.job.failed"
REQUEST_REJECTED = PREFIX + "evt.request.rejected"
REPORT_PUBLISHED = PREFIX + "evt.report.published"
DATASET_PUBLISHED = PREFIX + "evt.dataset.published"

# An accepted job ends in exactly one of these.
OUTCOMES = (REPORT_PUBLISHED, DATASET_PUBLISHED, JOB_FAILED)

# What an outside client may hear.
PUBLIC_EVENTS = (*OUTCOMES, JOB_ACCEPTED, REQUEST_REJECTED)


def query(name: str) -> str:
    """The request-reply subject of a named query, such as `geometry.parcels`."""
    return f"{PREFIX}query.{name}"


def work(name: str) -> str:
    """The subject of an internal step that is no event in its own right, such as one chunk of a screen."""
    return f"{PREFIX}work.{name}"
