"""Negotiating a freight rate in Hindi, as a pure dialogue."""
