"""Rupees as they are written, and the bounds outside which a figure is a slip of the hand."""

import re

FEWEST_RUPEES, MOST_RUPEES = 500, 10_000_000
MOST_TONNES = 200


def in_rupees(amount: int, sign: str = "₹") -> str:
    """Grouped in lakhs and crores: ₹1,20,000."""
    grouped = re.sub(r"(?<=\d)(?=(?:\d\d)*\d{3}$)", ",", str(abs(amount)))
    return f"{'-' if amount < 0 else ''}{sign}{grouped}"
