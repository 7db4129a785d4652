"""Commands about one lot: studies, plans and envelopes."""

COMMANDS = ("study", "assemble", "building_types", "plans", "parcel", "envelope")
