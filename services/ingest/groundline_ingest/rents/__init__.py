"""Rents: HUD's tables by ZIP and by county, and a user's own comparables."""
