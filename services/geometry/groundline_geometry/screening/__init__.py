"""A batch of parcels as rows, which keep each figure but not its evidence."""
