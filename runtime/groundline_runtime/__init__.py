"""What each worker needs: settings, the bus, the job ledger, the database, the object store, logs and metrics."""

import groundline_contracts  # noqa: F401  (keeps released import paths working)
