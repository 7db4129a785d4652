"""Commands about businesses, and what it takes to open one."""

COMMANDS = ("market", "requirements", "research")
