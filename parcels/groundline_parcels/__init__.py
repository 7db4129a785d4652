"""What ingest and geometry both need to know of a parcel: the tangent plane, addresses and lot lines. It does no I/O."""
