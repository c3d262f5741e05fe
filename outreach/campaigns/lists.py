"""A spreadsheet of prospects, as entries that are ready to save."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

from ori.files.spreadsheets import (
    Row,
    Table,
    Unreadable,
    days_come_first,
    read_date,
    read_table,
    written_out,
)
from ori.language.words import phrases, spaced
from outreach.customer_lists.columns import Layout
from outreach.customer_lists.numbers import SEVERAL, numbers_in, read_number, typed_numbers
from outreach.customer_lists.refusals import (
    YES,
    Answers,
    Marks,
    answer,
    is_no,
    questions_about,
    unheeded,
)


def _named(headings: str) -> list[str]:
    return headings.split(", ")


COLUMNS = {
    "number": _named(
        "mobile, cell, phone, mobile phone, mobile number, cell phone, cell number, phone number, "
        "phone no, telephone, telephone number, tel, business phone, work phone, contact number, "
        "phone 1, cellulaire, number, mobile phone number, sms phone number, sms number, "
        "primary phone, main phone, phone numbers, home phone, phone 1 value, phone 2 value"
    ),
    "name": _named("contact, contact name, full name, owner, owner name, name, nom"),
    "first_name": _named("first name, given name, prénom"),
    "last_name": _named("last name, surname, family name"),
    "business": _named(
        "business, company, business name, company name, organization, organisation, entreprise, "
        "organization name, organization 1 name, account name"
    ),
    "trade": _named("trade, category, industry, business type"),
    "city": _named("city, town, ville, business city, address 1 city"),
    "website": _named("website, url, web, site, site web, website url, web page, website 1 value"),
    "about": _named("about, description, profile"),
    "rating": _named("rating, stars, star rating, average rating"),
    "reviews": _named("reviews, review count, number of reviews, reviews count"),
    "consent": _named("consent, consent basis, consent type, opt in, opted in"),
    "evidence": _named("consent evidence, evidence, consent source, proof"),
    "consented_on": _named("consent date, consented on, date of consent, opt in date"),
    "opted_out": _named("opted out, opt out, unsubscribed, do not contact, do not text, dnc"),
}
LONGEST = {"name": 100, "business": 200, "trade": 100, "city": 100, "website": 200, "about": 2000}
BASES = {
    "express": phrases("^(express|explicit|written|opt(ed)? ?in)( consent)?$"),
    "purchase": phrases("^(implied )?(purchase|(existing )?(customer|client)|contract)$"),
    "inquiry": phrases("^(implied )?[ie]nquiry$"),
    "published": phrases("^(implied )?(published|(conspicuous )?publication|website)$"),
}


@dataclass(frozen=True)
class Claim:
    """Consent as the list states it."""

    basis: str
    evidence: str
    given_on: date | None


@dataclass(frozen=True)
class Entry:
    line: int
    number: str
    # A prospect's fields, less those left empty.
    details: dict[str, Any]
    consent: Claim | None
    opted_out: bool


@dataclass
class ProspectList:
    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)
    # Every number in a row that is opted out, and the columns that may mean so.
    opted_out: set[str] = field(default_factory=set)
    questions: dict[str, list[Marks]] = field(default_factory=dict)


def read_list(
    data: bytes, *, region: str, today: date, answers: Answers | None = None
) -> ProspectList:
    """A row with a doubtful value is left out and reported. Raises Unreadable for a whole file."""
    table = read_table(data, COLUMNS, required=["number"], whole=True)
    layout, answers = Layout.of(table.header), answers or {}
    rows = [(row, _marks(row, table)) for row in table.rows]
    marked = [marks for _, marks in rows]
    labels = {table.header[i] for i in layout.phones.values() if i is not None}
    unused = unheeded((x for x in table.unused_columns if x not in labels), marked)
    found = ProspectList([], table.problems, unused, questions=questions_about(marked))
    day_first = days_come_first(row.cells["consented_on"] for row in table.rows)
    in_question: dict[str, int] = {}
    for row, marks in rows:
        cells, typed = row.cells, list(typed_numbers(row, table.header, layout))
        # Google says in each row which number is the mobile, and may put two in one cell.
        chosen = next(iter(typed), "") if labels else cells["number"]
        try:
            # An opt-out counts whatever else is wrong with its row.
            if marks.obeyed(answers):
                numbers = _all_numbers([chosen, *typed], region) or [read_number(chosen, region)]
                found.opted_out.update(numbers)
                found.entries.append(Entry(row.line, numbers[0], {}, None, opted_out=True))
            elif asked := [each for each in marks.doubts if answer(answers, each) is None]:
                in_question |= dict.fromkeys(_all_numbers([chosen, *typed], region), row.line)
                said = marks.doubts[asked[0]]
                raise Unreadable(f'"{said}" under "{asked[0]}" may mean "do not contact"')
            elif any(cells.values()) or typed:
                number, claim = read_number(chosen, region), _claim(cells, day_first, today)
                found.entries.append(Entry(row.line, number, _details(cells), claim, False))
        except Unreadable as problem:
            found.problems.append(f"line {row.line}: {problem}")
    _hold_back(found, in_question)
    return found


def _marks(row: Row, table: Table) -> Marks:
    cells = row.cells
    marks = Marks(row.line, cells["name"] or cells["first_name"] or cells["business"])
    marks.read(row, table.header, for_marketing=True)
    for place, cell in row.whole.items():
        heading = table.header[place]
        if heading in table.headings["opted_out"] and not is_no(cell):
            marks.refusals[heading] = cell[:100]
        # The claim is read from this cell, and a second no adds nothing to a first.
        elif heading in table.headings["consent"] and (
            cell == cells["consent"] or (is_no(cell) and is_no(cells["consent"]))
        ):
            marks.doubts.pop(heading, None)
    return marks


def _all_numbers(typed: list[str], region: str) -> list[str]:
    numbers = []
    for each in typed:
        with suppress(Unreadable):
            numbers += numbers_in(each, region)
    return numbers


def _hold_back(found: ProspectList, in_question: Mapping[str, int]) -> None:
    """Another row must not give consent for a number that may have refused."""
    entries, found.entries = found.entries, []
    for entry in entries:
        if entry.number in in_question and not entry.opted_out:
            line = in_question[entry.number]
            found.problems.append(f"line {entry.line}: its number is in question on line {line}")
        else:
            found.entries.append(entry)


def _details(cells: Mapping[str, str]) -> dict[str, Any]:
    text = {name: cells[name].split(SEVERAL)[0].strip() for name in LONGEST}
    if cells["first_name"]:
        text["name"] = f"{cells['first_name']} {cells['last_name']}".strip()
        # Beside a first name, a column called "name" is often the business's.
        if cells["first_name"] not in cells["name"] and not cells["business"]:
            text["business"] = cells["name"]
    for name, value in text.items():
        if len(value) > LONGEST[name]:
            raise Unreadable(f"its {name} is longer than {LONGEST[name]:,} characters")
    details = {
        **text,
        "rating": _rating(written_out(cells["rating"])),
        "reviews": _count(written_out(cells["reviews"])),
    }
    return {name: value for name, value in details.items() if value not in {"", None}}


def _rating(cell: str) -> Decimal | None:
    if not cell:
        return None
    match = re.fullmatch(r"(\d(?:[.,]\d+)?) ?(?:/ ?5|stars?|★)?", cell, re.I)
    rating = Decimal(match[1].replace(",", ".")[:4]) if match else None
    if rating is None or rating > 5:
        raise Unreadable(f'the rating "{cell[:40]}" is not a number from 0 to 5')
    return rating


def _count(cell: str) -> int | None:
    if not cell:
        return None
    match = re.fullmatch(r"(\d{1,3}(?:[,.' ]\d{3}){1,2}|\d{1,9})(?:[.,]00?)?(?: reviews?)?", cell)
    if not match:
        raise Unreadable(f'the review count "{cell[:40]}" is not a whole number')
    return int(re.sub(r"\D", "", match[1]))


def _claim(cells: Mapping[str, str], day_first: bool | None, today: date) -> Claim | None:
    stated = cells["consent"].casefold()
    if is_no(stated):
        return None
    named = (basis for basis, pattern in BASES.items() if pattern.search(spaced(stated)))
    basis = "express" if stated in YES else next(named, "")
    if not basis:
        raise Unreadable(f'the consent "{stated[:40]}" is not one of: {", ".join(BASES)}')
    dated = cells["consented_on"]
    given_on = read_date(dated, day_first=day_first) if dated else None
    if given_on is None and basis in {"purchase", "inquiry"}:
        raise Unreadable(f"consent by {basis} runs out, so it needs a consent date")
    if given_on and not date(1990, 1, 1) <= given_on <= today:
        raise Unreadable(f'the consent date "{dated[:40]}" is not in the recent past')
    evidence = cells["evidence"] or (cells["website"] if basis == "published" else "")
    return Claim(basis, evidence, given_on)
