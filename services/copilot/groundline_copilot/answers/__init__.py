"""From a question that has been read to its answer."""
