"""The commands that work in every rule system."""
