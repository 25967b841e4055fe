"""Rounds, turn order, action budgets and durations."""
