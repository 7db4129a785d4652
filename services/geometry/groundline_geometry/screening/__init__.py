"""The study's engines over a batch of parcels, keeping each figure but not its evidence graph."""
