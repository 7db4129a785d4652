"""Reading jurisdictions and parcels from the database."""
