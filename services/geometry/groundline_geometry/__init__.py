"""Zoning, envelope and yield."""
