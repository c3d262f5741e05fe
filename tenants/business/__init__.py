"""A business's set-up: its trades, address list, lessons, accounts and budget.

`profile` turns all of it into what a dialogue sees.
"""
