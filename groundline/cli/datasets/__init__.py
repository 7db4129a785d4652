"""Commands that load a user's tables as datasets."""

COMMANDS = ("ingest_sales", "ingest_businesses", "editions")
