"""Businesses, their people and their diaries, and the frame of the console and the API.

Start at `scope`, which keeps one business from seeing another's rows.
"""
