"""Commands that write, load and check jurisdictions."""

COMMANDS = ("ingest_bundle", "ingest_ozfs", "jurisdiction", "from_table", "audit", "review")
