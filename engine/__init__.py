"""The rules engine. It imports no Textual, Rich or SSH code."""

__version__ = "0.1.0"
