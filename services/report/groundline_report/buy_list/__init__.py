"""Which lots to buy: a finished screen filtered and ranked, written out, and searched for lots to join."""
