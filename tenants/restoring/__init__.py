"""Keeping a restore from undoing what people asked for, or repeating what Ori has done.

Start at `recovery`. Each app adds its own steps from its `hooks/restoring.py`.
"""
