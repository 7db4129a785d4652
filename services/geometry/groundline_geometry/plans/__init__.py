"""Plan match: whether a given building may stand on a lot."""
