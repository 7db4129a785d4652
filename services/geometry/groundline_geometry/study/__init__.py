"""One lot's result, put on record as evidence."""
