"""What a sum of money looks like in a business's documents."""

import re

SIGNS = "$£€₹"
_NUMBER = r"\d+(?:[,.]\d+)*"
_CODES = r"(?:USD|CAD|AUD|NZD|GBP|EUR|INR)"
AMOUNT = re.compile(
    rf"(?:\b(?:US|CA|AU|NZ|C|A))?[{SIGNS}] ?{_NUMBER}|\b(?:{_CODES}|Rs\.?) ?{_NUMBER}"
    rf"|(?<![\d,.]){_NUMBER} ?(?:[{SIGNS}¢]|(?:{_CODES}|dollars?|pounds sterling|euros?|rupees)\b)"
)
# What price lists put where there is no figure.
NO_FIGURE = re.compile(
    r"(?:free|no (?:extra )?(?:charge|cost|fee)|included|complimentary|waived|poa|varies$|tb[acd]"
    r"|(?:by|on) (?:quot|request|application|estimate)\w*|quoted?|call (?:us|for)|ask us)\b",
    re.I,
)
PRICE_LABEL = re.compile(
    rf"\b(?:prices?|costs?|fees?|rates?|charges?|amount|tariff|total|{_CODES})\b|[{SIGNS}]", re.I
)
BARE_NUMBER = re.compile(
    rf"(?:from )?{_NUMBER}(?: \d{{3}}(?:,\d\d)?)*(?: ?[-–] ?{_NUMBER})?\+?", re.I
)


def is_price(text: str) -> bool:
    """Whether a cell is a price, as opposed to something that mentions one."""
    found = AMOUNT.search(text)
    leads = found is not None and len(text[: found.start()].split()) <= 2
    return leads or (len(text.split()) <= 4 and bool(NO_FIGURE.match(text)))


def in_english(price: str) -> str:
    """Read aloud as it stands, "1 450,50 €" would begin with one euro."""
    price = re.sub(r"(?<![\d,.])\d{1,3}(?: \d{3})+\b", lambda n: n[0].replace(" ", ","), price)
    price = re.sub(r"(\d[\d.,]*),(\d\d)(?!\d)", lambda n: f"{n[1].replace('.', ',')}.{n[2]}", price)
    return re.sub(rf"(?<![\d,.{SIGNS}])({_NUMBER}) ?([{SIGNS}])(?! ?\d)", r"\2\1", price)


def with_cents(before: str, raised: str) -> str:
    """Superscript text as it reads after `before`: the 99 of $89⁹⁹ is cents, and a 1 a footnote."""
    amount = re.search(rf"[{SIGNS}]\s*\d[\d,]*(\.\d*)?\s*$", before[-40:])
    if amount is None or not re.fullmatch(r"\.?\d{1,2}", raised.strip()):
        return before + raised
    cents = raised.strip(" .")
    if len(cents) == 1 or (amount[1] or ".") != ".":
        return before
    return f"{before.rstrip().removesuffix('.')}.{cents}"
