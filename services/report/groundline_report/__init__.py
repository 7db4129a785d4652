"""Hashed artifacts in object storage."""
