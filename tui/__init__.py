"""The terminal app, the command line and the SSH server."""
