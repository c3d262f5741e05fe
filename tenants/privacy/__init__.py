"""Export, erasure and retention.

Start at `registry`, through which each app declares what it holds, from its `hooks/privacy.py`.
"""
