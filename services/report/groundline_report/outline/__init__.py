"""What each report says, in order, whatever its format."""
