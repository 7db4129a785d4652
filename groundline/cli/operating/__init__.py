"""Commands that run and look after a stack."""

COMMANDS = (
    "demo",
    "up",
    "status",
    "job",
    "dead_letters",
    "key",
    "backup",
    "removal",
    "projects",
    "provision",
    "workbench",
)
