"""Game commands that every rule system starts with. A system replaces one by declaring its name."""
