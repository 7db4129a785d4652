"""A screen of a whole jurisdiction: its rows on record, its files, its report, and questions about it."""
