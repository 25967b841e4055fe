"""Shared play: one process serves the table, and each SSH connection gets its own app on it."""
