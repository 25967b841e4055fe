"""The Storyteller's desk: odds, reference, house rules, clocks and notes, statistics, experience and creation."""
