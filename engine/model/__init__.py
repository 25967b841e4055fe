"""The values that every other package speaks of.

Modules of named tuples do without postponed annotations, each of which would be compiled at every start.
"""
