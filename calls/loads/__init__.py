"""Freight loads: who is to be rung about each, their quotes, and the award.

Start at `rounds`.
"""
