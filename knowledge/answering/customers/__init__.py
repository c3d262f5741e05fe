"""Answering a customer from an FAQ or a price list. Start at `replies`."""
