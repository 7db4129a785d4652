"""The comps engine: a value from comparable sales, adjusted by what the local sales show."""
