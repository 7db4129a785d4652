"""Kinds of business: the taxonomy that zoning uses, start-up requirements and markets share, and its wording."""
