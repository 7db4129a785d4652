"""The Model Context Protocol server, through which a user's own assistant reaches the engines."""
