"""Keeps the import paths of earlier releases working. It lives here because every package imports the contracts."""
