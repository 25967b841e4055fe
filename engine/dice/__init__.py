"""Dice sources, the roll line's parser and exact odds."""
