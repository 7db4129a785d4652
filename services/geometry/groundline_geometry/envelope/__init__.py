"""The buildable envelope: the part of a lot that its setbacks leave."""
