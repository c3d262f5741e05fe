"""A site's prices, and its call-out fee."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from knowledge.ingestion.web import Page
from knowledge.reading.draft import Draft, Paragraph, Row
from knowledge.reading.formats import read
from knowledge.reading.lists import found_in
from knowledge.reading.money import AMOUNT, SIGNS, is_price
from knowledge.reading.segments import segments
from knowledge.website.findings import Found, Price
from knowledge.website.meaning import LONGEST_LABEL
from knowledge.website.outline import Line, Outline
from ori.dialogue.readers.classifier import likeness

MOST_PRICES, LONGEST_PRICE = 100, 300
FEES = (
    *("call-out fee", "call-out charge", "service call fee", "service call"),
    *("trip charge", "trip fee", "diagnostic fee", "dispatch fee"),
)
LIKE_A_FEE = 0.85

# A coupon's sum is not what anything costs.
_SAVING = re.compile(r"\b(?:save|discounts?|rebates?|coupon)\b|\d off\b|\b(?:over|to):", re.I)
# Every caller is told the fee, so one that holds only at times is left for the owner to enter.
_AT_TIMES = re.compile(r"emergenc|(?:after|of).hours|weekend|night|evening|holiday|from", re.I)


def prices_of(pages: Sequence[tuple[Page, Outline]]) -> list[Found[Price]]:
    """The rows that a collection would hold, from pages and from a linked price list."""
    kept: dict[tuple[str, str], Found[Price]] = {}
    for page, outline in pages:
        cards = list(_cards(outline))
        # A collection's reader takes the description in a card for its item.
        described = {line.text for card in cards for line in card[1:]}
        rows = [each for each in _rows(page) if each[0].item not in described]
        listed = {row.item for row, _ in rows}
        for item, *others in (card for card in cards if card[0].text not in listed):
            amounts = [("", line.text) for line in others if _is_only_a_price(line.text)]
            rows.append((Row(item.text, amounts), " · ".join(x.text for x in (item, *others))))
        for row, words in rows:
            if price := _price(row):
                found = Found.at(price, words, page.url)
                kept.setdefault((price.item.casefold(), price.price), found)
    return list(kept.values())[:MOST_PRICES]


def _rows(page: Page) -> Iterator[tuple[Row, str]]:
    drafts = [each for each in read("page", page.body, page.suffix) if isinstance(each, Draft)]
    for block in (block for draft in drafts for block in found_in(draft.blocks)):
        if isinstance(block, Paragraph) and block.row:
            yield block.row, block.text


def _cards(page: Outline) -> Iterator[list[Line]]:
    """Elements that hold a name, a line about it and one price."""
    inside: dict[tuple[int, ...], list[Line]] = defaultdict(list)
    for line in page.lines:
        if "table" not in line.tags:
            inside[line.path[:-1]].append(line)
    for item, *others in inside.values():
        is_a_name = len(item.text.split()) <= LONGEST_LABEL and not item.text.endswith((".", "?"))
        has_one_price = len(others) == 2 and sum(_is_only_a_price(x.text) for x in others) == 1
        if is_a_name and has_one_price and not AMOUNT.search(item.text):
            yield [item, *others]


def _is_only_a_price(text: str) -> bool:
    is_short = len(text.split()) <= (4 if AMOUNT.search(text) else 2)
    return is_short and is_price(text) and bool(AMOUNT.search(text) or not text.startswith("Free "))


def _price(row: Row) -> Price | None:
    amounts = _labelled(row.prices if len(row.prices) > 1 else [("", x) for _, x in row.prices])
    note = _labelled(row.details)
    is_a_price = row.item and amounts and not _SAVING.search(f"{row.item}: {amounts}")
    if not is_a_price or max(len(row.item), len(amounts), len(note)) > LONGEST_PRICE:
        return None
    return Price(row.item, amounts, note)


def _labelled(values: Sequence[tuple[str, str]]) -> str:
    return "; ".join(f"{label}: {text}" if label else text for label, text in values)


def row_of(price: Price) -> Row:
    """The row that `price` was written from, or that an owner has typed in the same way."""
    prices, details = (
        [(label, text) for label, _, text in (x.strip().rpartition(": ") for x in written) if text]
        for written in (price.price.split(";"), price.note.split(";"))
    )
    return Row(price.item, prices, details)


def fee_of(pages: Sequence[Outline], prices: Sequence[Found[Price]]) -> Found[str] | None:
    """From a price list or a sentence. Only a plain sum, since every caller is to accept it."""
    for each in prices:
        if _is_a_fee(each.value.item, each.value.price):
            return Found(each.value.price, each.quotes)
    for line in (line for page in pages for line in page.lines):
        for sentence in segments(line.text):
            sums = AMOUNT.findall(sentence)
            if len(sums) == 1 and not (_AT_TIMES.search(sentence) or _SAVING.search(sentence)):
                before, _, after = (x.split() for x in sentence.partition(sums[0]))
                # "Our trip charge is $49", or "a $49 service call fee".
                beside = [before[-3:-1], before[-4:-1], after[:2], after[:3]]
                if any(_is_a_fee(" ".join(words), sums[0]) for words in beside if words):
                    return Found.at(sums[0], sentence.strip(), line.url)
    return None


def _is_a_fee(item: str, price: str) -> bool:
    is_plain = AMOUNT.fullmatch(price) and price[0] in SIGNS and not _AT_TIMES.search(item)
    return bool(is_plain) and max(likeness(item, fee) for fee in FEES) >= LIKE_A_FEE
