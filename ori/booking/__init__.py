"""What a booking needs, and which open times to offer. Pure.

Start at `business`, which is all that a dialogue knows of a business.
"""
