"""Bundles: a jurisdiction as a folder of YAML, read into the rule model."""
