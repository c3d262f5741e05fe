"""Figures outside these are slips of the hand, in a form or in a file."""

FEWEST_RUPEES, MOST_RUPEES = 500, 10_000_000
MOST_TONNES = 200
