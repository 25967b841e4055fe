"""The interface that a rule system fills in, and the mechanisms that all systems share."""
