"""What each worker needs: settings, the bus, the job ledger, the database, the object store, logs and metrics."""
