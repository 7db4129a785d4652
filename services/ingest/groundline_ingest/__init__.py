"""Files and feeds in, immutable datasets out."""
