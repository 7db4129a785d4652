"""What an operator does to a stack: check it, back it up, and mend it."""
