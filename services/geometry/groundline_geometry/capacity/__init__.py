"""What the rules allow on a lot, and which rule binds."""
