"""Lots as shapes in feet, with a label on each line."""
