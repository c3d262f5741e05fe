import re


def in_rupees(amount: int, sign: str = "₹") -> str:
    """Grouped in lakhs and crores: ₹1,20,000."""
    grouped = re.sub(r"(?<=\d)(?=(?:\d\d)*\d{3}$)", ",", str(abs(amount)))
    return f"{'-' if amount < 0 else ''}{sign}{grouped}"
