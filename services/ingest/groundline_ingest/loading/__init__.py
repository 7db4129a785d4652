"""What every format shares: what its reader is given, and how its dataset is published."""
