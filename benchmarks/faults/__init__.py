"""Faults on the real servers under load, and an audit of what survived: `python -m benchmarks.faults`."""
