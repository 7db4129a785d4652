"""Runs the real servers and every service on this machine, with no Docker."""
