"""Business records in any layout, normalised to one row a location."""
