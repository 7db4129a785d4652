"""Compiled kernels that lay rectangles out in a lot's own frame. They make no shapes and read no rules."""
