"""A home's own stack: its launcher, its client, and what an operator does to it."""
