"""One number's texts with a business: who answers them, and the lead that they make.

Start at `handover`.
"""
