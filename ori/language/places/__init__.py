"""Addresses, streets and towns, as said or typed. Start at `addresses`."""
