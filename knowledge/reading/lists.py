"""Price lists and FAQs that were typed as ordinary lines, with nothing to mark them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from knowledge.reading.draft import QUESTION_LEVEL, Block, Heading, Paragraph, Row
from knowledge.reading.money import AMOUNT, NO_FIGURE, PRICE_LABEL, in_english, is_price
from ori.files.plaintext import tidy

LONGEST_ITEM, LONGEST_PRICE = 14, 16  # words
BULLET = re.compile(r"(?:[-*•·▪●]|\d{1,2}[.)])\s+")
SEPARATOR = re.compile(r"\s*(?:(?:[.…_·] ?){3,}|…|-{2,}|[:=|—]| [-–] |,(?= [$£€₹]))\s*")
LEAD_IN = re.compile(r"(?:\b(?:from|starting (?:at|from)|starts at|only|about|up to) |[+(])$", re.I)
QUESTION = re.compile(r"(?:Q\d*[:.]\s*|\d{1,2}[.)] )?([^?]{5,160}\?)\s*(?:A\d*[:.]\s+)?(.*)", re.S)
ANSWER_MARK = re.compile(r"^A\d*:\s+")
# The line under a large price: "per month, or $198 a year".
GOES_ON = re.compile(r"(?:per |a |an |each\b|plus |/).{0,60}$")
FEWEST_QUESTIONS = 3


def price_line(line: str) -> Row | None:
    """An item and its price, as in "Drain cleaning ..... $160", but not a sentence."""
    text = BULLET.sub("", line, count=1) if BULLET.match(line) else line
    if len(text) > 300:
        return None
    for gap in SEPARATOR.finditer(text):
        item, price = text[: gap.start()], text[gap.end() :]
        is_a_clause = gap[0].strip() == "," and text.endswith(".")
        if is_price(price) and not (AMOUNT.search(item) or is_a_clause):
            break
    else:
        amount = AMOUNT.search(text)
        if amount is None or (text.endswith((".", "!")) and len(text.split()) > 3):
            return None
        lead_in = LEAD_IN.search(text[: amount.start()])
        start = lead_in.start() if lead_in else amount.start()
        item, price = text[:start].strip(" ,"), text[start:]
        if len(price.split()) > 5 or re.search(r"\b(?:is|are|costs?|for|of|at|a|to)$", item):
            return None
    price = in_english(price)
    is_short = len(item.split()) <= LONGEST_ITEM and len(price.split()) <= LONGEST_PRICE
    is_cut_off = re.match(r"(?:per|a|each) ", item) or item.endswith((" or", " and"))
    if (
        is_cut_off
        or not is_short
        or not any(map(str.isalpha, item))
        or re.search(r"[.!?] |\?$", item)
    ):
        return None
    return Row(
        item, [("", price.rstrip(".").removeprefix("(").removesuffix(")" * price.startswith("(")))]
    )


def split_at_prices(lines: list[str]) -> list[str]:
    """Lines, with their endings, joined as a paragraph's are, unless they are a list of prices."""
    listed = [not line[:1].islower() and bool(price_line(tidy(line))) for line in lines]
    if sum(listed) < 2 or 3 * sum(listed) < len(lines):
        return ["".join(lines)]
    parts = [""]
    for line, is_listed, follows_one in zip(lines, listed, [False, *listed], strict=False):
        if is_listed or (follows_one and not line.lstrip()[:1].islower()):
            parts.append("")
        parts[-1] += line
    return list(filter(None, parts))


def found_in(blocks: list[Block]) -> list[Block]:
    return list(_with_prices(list(_with_questions(blocks))))


def _with_questions(blocks: list[Block]) -> Iterator[Block]:
    """A question opens a section only among many, since an essay may ask one too."""
    prose = [each for each in blocks if isinstance(each, Paragraph) and not each.is_fact]
    asked = {
        each: match
        for each in prose
        if (match := QUESTION.fullmatch(each.text)) and (not match[2] or ". " not in match[1])
    }
    is_faq = len(asked) >= FEWEST_QUESTIONS and 5 * len(asked) >= len(prose)
    for block in blocks:
        if not (is_faq and isinstance(block, Paragraph)):
            yield block
        elif match := asked.get(block):
            yield Heading(QUESTION_LEVEL, match[1])
            if match[2]:
                yield replace(block, text=match[2])
        else:
            yield replace(block, text=ANSWER_MARK.sub("", block.text))


def _with_prices(blocks: list[Block]) -> Iterator[Block]:
    held: list[Block] = []
    heading = ""
    for block in blocks:
        last = held[-1] if held else None
        if isinstance(block, Heading):
            heading = block.text
            if row := price_line(block.text):
                held += [block, Paragraph(block.text, is_fact=True, row=row)]
                continue
        elif block.row or (heading.endswith("?") and not price_line(block.text)):
            pass
        elif isinstance(last, Paragraph) and last.row and GOES_ON.match(block.text):
            *others, (label, price) = last.row.prices or [("", "")]
            row = replace(last.row, prices=[*others, (label, f"{price} {block.text}".strip())])
            held[-1] = replace(last, text=f"{last.text} {block.text}", row=row)
            continue
        elif _is_only_a_price(block.text) and isinstance(last, Paragraph) and _is_a_name(last):
            item, _, remark = last.text.partition(": ")
            row = Row(item.rstrip(":"), [("", block.text)], [("", remark)] if remark else [])
            text = "; ".join(filter(None, [f"{row.item}: {block.text}", remark]))
            held[-1] = replace(block, text=text, is_fact=True, row=row)
            continue
        elif _is_only_a_price(block.text) and heading:
            block = replace(block, is_fact=True, row=Row(heading, [("", block.text)]))
        elif row := price_line(block.text):
            # "Price: $160" is about whatever its heading names.
            if heading and PRICE_LABEL.fullmatch(row.item):
                row = replace(row, item=heading)
            if isinstance(last, Paragraph) and last.row and last.row.item == heading != row.item:
                # Under a heading's own price, "Weekends: $120" is a condition and no item.
                prices = [*last.row.prices, (row.item, row.prices[0][1])]
                text = f"{last.text}; {block.text}"
                held[-1] = replace(last, text=text, row=replace(last.row, prices=prices))
                continue
            block = replace(block, is_fact=True, row=row)
        held.append(block)
    yield from held


def _is_only_a_price(text: str) -> bool:
    amount = AMOUNT.search(text)
    if amount is None:
        return bool(NO_FIGURE.fullmatch(text))
    return not LEAD_IN.sub("", text[: amount.start()]) and len(text.split()) <= 6


def _is_a_name(paragraph: Paragraph) -> bool:
    name = paragraph.text.partition(": ")[0]
    is_short = len(name.split()) <= 8 and not name.endswith((".", "!", "?"))
    return is_short and not (paragraph.is_fact or AMOUNT.search(paragraph.text))
