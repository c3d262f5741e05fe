"""Where Ori keeps its state, and how settings and each app's hooks are read.

The settings themselves are in `ori/settings.py`.
"""
