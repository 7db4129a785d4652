"""Removing datasets, reports and conversations, and pruning, while the stack works."""
