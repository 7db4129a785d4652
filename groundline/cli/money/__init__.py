"""Commands about assumptions, returns and values."""

COMMANDS = ("assumptions", "valuation", "irr", "ingest_rents")
