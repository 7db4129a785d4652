"""The HTTP API, and the workbench that is built on it."""
