"""Ties the engines to subjects. The worker serves every handler in these modules."""
