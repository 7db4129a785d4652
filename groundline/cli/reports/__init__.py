"""Commands about stored reports."""

COMMANDS = ("listing", "export", "verify", "diff")
