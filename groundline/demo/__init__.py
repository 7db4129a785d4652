"""The demo: an invented town, with invented sales and businesses."""
