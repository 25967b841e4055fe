"""One playable chronicle for each rule system."""
