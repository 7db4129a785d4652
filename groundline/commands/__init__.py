"""One module for each command or family of commands, each with a `register` function."""
