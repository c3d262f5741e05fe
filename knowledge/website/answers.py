"""A site's questions with their answers, and its prices."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from knowledge.ingestion.web import Page
from knowledge.reading.draft import MAX_HEADING, Draft, Paragraph, Row
from knowledge.reading.formats import read
from knowledge.reading.lists import QUESTION, found_in
from knowledge.reading.money import AMOUNT
from knowledge.reading.segments import segments
from knowledge.retrieval.terms import words
from knowledge.website import structured
from knowledge.website.findings import Answer, Found, Price
from knowledge.website.meaning import Topic, is_label, odds
from knowledge.website.outline import Line, Outline
from ori.dialogue.readers.classifier import likeness

MOST_ANSWERS, MOST_PRICES = 60, 100
LONGEST_ANSWER, LONGEST_PRICE = 1000, 300
# The chance that a customer is asking: under an FAQ's heading, and anywhere else.
AMONG_QUESTIONS, ALONE = 0.25, 0.75
FEES = ("call-out fee", "call-out charge", "service call fee", "service call", "trip charge")
FEES += ("diagnostic fee", "dispatch fee")
LIKE_A_FEE = 0.85

_ANSWER_MARK = re.compile(r"^A\d*[:.]\s+")
# A coupon's sum is not what anything costs.
_SAVING = re.compile(r"\b(?:save|discounts?|rebates?|coupon)\b|\d off\b|\b(?:over|to):", re.I)


def answers_of(pages: Sequence[Outline]) -> list[Found[Answer]]:
    kept: dict[tuple[str, ...], Found[Answer]] = {}
    for each in [*(x for page in pages for x in _shown(page)), *_declared(pages)]:
        if words(each.value.answer) and len(each.value.question) < MAX_HEADING:
            kept.setdefault(tuple(words(each.value.question)), each)
    return list(kept.values())[:MOST_ANSWERS]


def _shown(page: Outline) -> Iterator[Found[Answer]]:
    lines = [each for each in page.lines if not each.is_chrome]
    for index, line in enumerate(lines):
        asked = QUESTION.fullmatch(line.text)
        if asked is None or ". " in asked[1]:
            continue
        is_announced = any(is_label(each, "questions") for each in (*line.above, page.title))
        if odds(Topic.QUESTIONS, asked[1])["asked"] >= (AMONG_QUESTIONS if is_announced else ALONE):
            said = [asked[2]] if asked[2] else _answer(line, lines[index + 1 :])
            text = _brief(_ANSWER_MARK.sub("", _run_together(said)))
            yield Found.at(Answer(asked[1], text), " ".join([asked[1], *said]), page.url)


def _answer(question: Line, after: Sequence[Line]) -> list[str]:
    """What follows it inside the smallest element that holds them both."""
    if not after:
        return []
    pairs = zip(question.path, after[0].path, strict=False)
    shared = tuple(one for one, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    def belongs(line: Line) -> bool:
        is_heading = 0 < line.level <= (question.level or 6) and not line.text.endswith(":")
        is_next = is_heading or QUESTION.fullmatch(line.text)
        return line.path[: len(shared)] == shared and not is_next

    return [line.text for line in takewhile(belongs, after) if not line.link]


def _run_together(lines: Sequence[str]) -> str:
    """A list's items have no full stops, and are read aloud."""
    ended = [each if re.search(r"[.!?:,;]\W*$", each) else f"{each}," for each in lines]
    return re.sub(r",$", ".", " ".join(ended))


def _brief(text: str) -> str:
    kept = ""
    for sentence in segments(text):
        if len(kept + sentence) > LONGEST_ANSWER:
            break
        kept += sentence
    return kept.strip()


def _declared(pages: Sequence[Outline]) -> Iterator[Found[Answer]]:
    for node, url in structured.nodes(pages):
        accepted = next(iter(structured.listed(node.get("acceptedAnswer"))), None)
        if (question := structured.text(node.get("name"))) and isinstance(accepted, dict):
            text = _brief(structured.text(accepted.get("text")))
            yield Found.at(Answer(question, text), f"{question} {text}", url, is_markup=True)


def prices_of(pages: Sequence[Page]) -> list[Found[Price]]:
    """The rows that a collection would hold, from pages and from a linked price list."""
    kept: dict[tuple[str, str], Found[Price]] = {}
    for page in pages:
        drafts = [x for x in read("page", page.body, page.suffix) if isinstance(x, Draft)]
        for block in (block for draft in drafts for block in found_in(draft.blocks)):
            if isinstance(block, Paragraph) and block.row and (price := _price(block.row)):
                found = Found.at(price, block.text, page.url)
                kept.setdefault((price.item.casefold(), price.price), found)
    return list(kept.values())[:MOST_PRICES]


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


def fee_among(prices: Sequence[Found[Price]]) -> Found[str] | None:
    """Only a plain sum, since Ori would have every caller accept it."""
    for each in prices:
        is_plain = AMOUNT.fullmatch(each.value.price) and not each.value.price[0].isalnum()
        if is_plain and max(likeness(each.value.item, fee) for fee in FEES) >= LIKE_A_FEE:
            return Found(each.value.price, each.quotes)
    return None
