"""Commands about one lot: studies, plans and envelopes."""

COMMANDS = ("study", "assemble", "plans", "parcel", "envelope")
