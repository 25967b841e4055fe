"""Notes on scenes and characters."""
