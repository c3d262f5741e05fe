"""Negotiating a freight rate in Hindi, as a pure dialogue.

Start at `dialogue.step`. `rules` picks each response, and `ladder` bounds what Ori may offer.
"""
