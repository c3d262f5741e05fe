"""Who may sign in, what each role may do, and the record of who changed what.

Start at `access`.
"""
