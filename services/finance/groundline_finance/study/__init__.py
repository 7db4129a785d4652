"""One lot's deal, put on record as evidence."""
