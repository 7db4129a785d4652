"""The job ledger, in PostgreSQL."""
