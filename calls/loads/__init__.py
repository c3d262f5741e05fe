"""Loads, the rounds of calls that price them, and their awards."""
