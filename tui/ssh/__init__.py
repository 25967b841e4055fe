"""Serves the app to players over SSH."""
