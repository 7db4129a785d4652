"""A service as a process, and the path of one message through it."""
