"""A chronicle's TOML files and its log. This package knows no rules."""
