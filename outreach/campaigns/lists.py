"""A spreadsheet of prospects, as entries that are ready to save."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

import phonenumbers

from ori.language.words import phrases, spaced
from ori.phone_numbers import as_e164, valid_number
from ori.spreadsheets import Unreadable, days_come_first, read_date, read_table


def _named(headings: str) -> list[str]:
    return headings.split(", ")


COLUMNS = {
    "number": _named(
        "mobile, cell, phone, mobile phone, mobile number, cell phone, cell number, phone number, "
        "phone no, telephone, telephone number, tel, business phone, work phone, contact number, "
        "phone 1, cellulaire, number"
    ),
    "name": _named("contact, contact name, full name, owner, owner name, name, nom"),
    "first_name": _named("first name, given name, prénom"),
    "last_name": _named("last name, surname, family name"),
    "business": _named(
        "business, company, business name, company name, organization, organisation, entreprise"
    ),
    "trade": _named("trade, category, industry, business type"),
    "city": _named("city, town, ville"),
    "website": _named("website, url, web, site, site web"),
    "about": _named("about, description, profile"),
    "rating": _named("rating, stars, star rating, average rating"),
    "reviews": _named("reviews, review count, number of reviews, reviews count"),
    "consent": _named("consent, consent basis, consent type, opt in, opted in"),
    "evidence": _named("consent evidence, evidence, consent source, proof"),
    "consented_on": _named("consent date, consented on, date of consent, opt in date"),
    "opted_out": _named("opted out, opt out, unsubscribed, do not contact, do not text, dnc"),
}
LONGEST = {"name": 100, "business": 200, "trade": 100, "city": 100, "website": 200, "about": 2000}
YES = {"yes", "y", "true", "1", "1.0", "x", "oui", "vrai", "✓"}
NO = {"", "no", "n", "false", "0", "0.0", "non", "faux", "none", "unknown"}
BASES = {
    "express": phrases("^(express|explicit|written|opt(ed)? ?in)( consent)?$"),
    "purchase": phrases("^(implied )?(purchase|(existing )?(customer|client)|contract)$"),
    "inquiry": phrases("^(implied )?[ie]nquiry$"),
    "published": phrases("^(implied )?(published|(conspicuous )?publication|website)$"),
}
WITHDRAWN = phrases("^(opt(ed)? ?out|unsubscribed|withdrawn|revoked|stop|do not (contact|text))$")
SCIENTIFIC = re.compile(r"\d(?:[.,](\d+))?e\+?(\d{1,2})", re.I)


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


def read_list(data: bytes, *, region: str, today: date) -> ProspectList:
    """A row with a doubtful value is left out and reported. Raises Unreadable for a whole file."""
    table = read_table(data, COLUMNS, required=["number"])
    found = ProspectList([], table.problems, table.unused_columns)
    day_first = days_come_first(row.cells["consented_on"] for row in table.rows)
    for row in table.rows:
        cells = row.cells
        try:
            number = read_number(cells["number"], region)
            # An opt-out counts whatever else is wrong with its row.
            if cells["opted_out"].casefold() not in NO or WITHDRAWN.search(
                spaced(cells["consent"])
            ):
                found.entries.append(Entry(row.line, number, {}, None, opted_out=True))
            else:
                claim = _claim(cells, day_first, today)
                found.entries.append(Entry(row.line, number, _details(cells), claim, False))
        except Unreadable as problem:
            found.problems.append(f"line {row.line}: {problem}")
    return found


def read_number(cell: str, region: str) -> str:
    if not cell:
        raise Unreadable("it has no phone number")
    typed = cell
    if scientific := SCIENTIFIC.fullmatch(cell):
        if len(scientific[1] or "") < int(scientific[2]):
            raise Unreadable(
                f'a spreadsheet rounded the number to "{cell}": save that column as text'
            )
        typed = _plain(cell)
    # What a spreadsheet does to a number that it takes for a quantity.
    elif re.fullmatch(r"\d{1,3}(?:[,.' ]\d{3}){3,}(?:[.,]00?)?|\d{7,}[.,]00?", cell):
        typed = re.sub(r"\D", "", re.sub(r"[.,]00?$", "", cell))
    among_words = [match.raw_string for match in phonenumbers.PhoneNumberMatcher(typed, region)]
    if len(among_words) > 1:
        raise Unreadable(f'"{cell[:60]}" holds more than one number')
    typed = among_words[0] if among_words else typed
    # It may also have dropped the plus.
    number = valid_number(typed, region) or (
        len(typed) > 10 and typed.isdigit() and valid_number(f"+{typed}")
    )
    if not number:
        raise Unreadable(f'"{cell[:60]}" is not a full phone number')
    if number.extension:
        raise Unreadable(f'"{cell[:60]}" has an extension, which cannot be texted')
    return as_e164(number)


def _plain(cell: str) -> str:
    """A number with its exponent, if it has one, written out."""
    return (
        f"{Decimal(cell.replace(',', '.')).normalize():f}" if SCIENTIFIC.fullmatch(cell) else cell
    )


def _details(cells: Mapping[str, str]) -> dict[str, Any]:
    text = {name: cells[name] for name in LONGEST}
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
        "rating": _rating(_plain(cells["rating"])),
        "reviews": _count(_plain(cells["reviews"])),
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
    if stated in NO:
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
