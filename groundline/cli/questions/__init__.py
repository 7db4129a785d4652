"""Commands that take plain words."""

COMMANDS = ("ask", "check_answer", "mcp")
