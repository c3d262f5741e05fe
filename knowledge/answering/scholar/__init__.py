"""Comparisons, definitions and objections, from a library. Start at `kinds`."""
