"""Who else is here: figures over a table of business locations."""
