"""What the loaded rents and sales say of a place."""
